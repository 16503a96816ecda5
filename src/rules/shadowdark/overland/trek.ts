import { type Hex, neighbour } from "../../../engine/hex/hex.ts";
import type { Play } from "../../../engine/run/activity.ts";
import { onceKey } from "../../../engine/run/quote.ts";
import type { Effect } from "../../../engine/sheet/effects.ts";
import { Checks } from "../checks.ts";
import type { Shadowdark } from "../sheet.ts";
import { HOURS_PER_DAY } from "./country.ts";
import type { Course } from "./course.ts";
import { checkForEncounter, hoursBetweenChecks } from "./encounter-checks.ts";
import { tableAt } from "./encounter-tables.ts";
import { FORAGED, forageCheck } from "./forage.ts";
import { type Hunger, Larder } from "./larder.ts";
import { navigationCheck } from "./navigate.ts";
import { type Progress, STEPS } from "./resume.ts";
import type { JourneyHouse } from "./rulings.ts";

export type JourneyOutcome = "arrived" | "encounter" | "stopped" | "dead" | "travelling";

/** What happened on one day, or on the part of it that fell in this leg. */
export interface Day {
  readonly day: number;
  /** Where the party began it, as an index into the path. */
  readonly firstStep: number;
  hours: number;
  rationsEaten: number;
  /** Those who could not push on. */
  exhausted?: readonly Shadowdark[];
  /** Those who found food. */
  finders?: readonly Shadowdark[];
  hunger?: Hunger;
}

/** The hex that the party is in, and how they mean to leave it. */
interface Crossing {
  readonly heading: number;
  readonly hours: number;
  readonly needsNavigation: boolean;
  /** Hours between encounter checks, or 0 for none. */
  readonly checkEvery: number;
}

/** Plays one leg of a journey, hour by hour. Everything that the next leg needs is in `now` or on the sheets. */
export class Trek {
  readonly now: Progress;
  /** The hex that the party is in. */
  at: Hex;
  readonly days: Day[] = [];
  readonly larder: Larder;
  /** The rations that the days so far called for, whether or not there were any. */
  rationsNeeded = 0;
  private readonly path: Hex[];
  private crossing: Crossing;
  private readonly checks: Checks;
  private readonly house: JourneyHouse;

  constructor(
    private readonly play: Play<Shadowdark, unknown, JourneyHouse>,
    readonly course: Course,
    readonly navigator: Shadowdark,
  ) {
    const { dice, house, party, gmOptions } = play;
    this.house = house;
    this.now = { ...course.progress, encounters: [...course.progress.encounters] };
    this.path = [...course.path];
    this.at = course.here;
    this.larder = new Larder(party, house);
    this.checks = new Checks({ dice, house, gmOptions, options: course.way });
    this.crossing = this.planCrossing();
    // Earlier moves on the same day count toward the next encounter check.
    if (this.now.hours === 0 && this.crossing.checkEvery > 0)
      this.now.unchecked = this.now.hour % this.crossing.checkEvery;
  }

  get party(): readonly Shadowdark[] {
    return this.play.party;
  }

  get arrived(): boolean {
    return this.at === this.course.goal;
  }

  /** A move of one hex has arrived with hours of the day to spare. */
  get dayGoesOn(): boolean {
    return this.arrived && this.now.oneHex === true && this.now.hour > 0 && this.now.hour < HOURS_PER_DAY;
  }

  /** The journey has gone on for as many days as one request may cover. */
  get pausing(): boolean {
    return (this.now.day - 1) % this.house.journeyMostDays === 0;
  }

  get effects(): Effect[] {
    return [...this.checks.effects, ...this.larder.effects];
  }

  travel(): JourneyOutcome {
    for (;;) {
      const day: Day = { day: this.now.day, firstStep: this.path.length - 1, hours: 0, rationsEaten: 0 };
      this.days.push(day);
      const halt = this.march(day) ?? this.camp();
      if (halt) return halt;
      if (this.dayGoesOn) return "arrived";
      this.endDay(day);
      if (this.larder.dead.length > 0) return "dead";
      if (this.arrived) return "arrived";
      if (this.pausing || this.play.dice.isAtLimit) return "travelling";
    }
  }

  private planCrossing(): Crossing {
    const { country, routes } = this.course;
    const { danger } = country.reader.groundAt(this.at);
    const heading = routes.heading(this.at);
    const next = neighbour(this.at, heading, country.layout);
    return {
      heading,
      hours: country.hoursToCross(this.at, next),
      needsNavigation: country.needsNavigation(this.at, next),
      checkEvery: hoursBetweenChecks(danger, this.house),
    };
  }

  /** Returns what halted the party, if anything did. */
  private march(day: Day): JourneyOutcome | undefined {
    const { now } = this;
    while (now.camped === undefined && !this.arrived) {
      if (now.crossed >= this.crossing.hours) {
        this.leaveHex();
        if (this.reachedStop()) return "stopped";
      } else if (now.hour < HOURS_PER_DAY || this.pushOn(day)) {
        now.hour++;
        now.hours++;
        day.hours++;
        now.crossed++;
        if (this.crossing.checkEvery === 0 || ++now.unchecked < this.crossing.checkEvery) continue;
        now.unchecked = 0;
        if (this.haltsForEncounter()) return "encounter";
      } else now.camped = 0;
    }
    return undefined;
  }

  private camp(): JourneyOutcome | undefined {
    const { now } = this;
    while (now.camped !== undefined && now.camped < this.house.campChecks && this.crossing.checkEvery > 0) {
      now.camped++;
      if (this.haltsForEncounter()) return "encounter";
    }
    return undefined;
  }

  private reachedStop(): boolean {
    const { way, country } = this.course;
    const marked = way.halt && !this.arrived && country.reader.listed.get(this.at)?.stop === true;
    return marked && this.path.indexOf(this.at) === this.path.length - 1;
  }

  /** Makes an encounter check, and returns whether the party halts for the result. */
  private haltsForEncounter(): boolean {
    const { country, way } = this.course;
    const encounter = checkForEncounter(this.play, tableAt(country.reader, this.at, this.house), { aside: !way.halt });
    if (!encounter) return false;
    const { day, hour, encounters } = this.now;
    encounters.push({ day, hour, step: this.path.length - 1, rolled: encounter.rolled });
    return way.halt;
  }

  private pushOn(day: Day): boolean {
    const pushed = this.now.hour - HOURS_PER_DAY;
    if (pushed >= this.course.way.push) return false;
    const dc = this.house.pushDc + pushed * this.house.pushDcStep;
    const exhausted = this.larder.eaters.filter(({ who, conDamage }) => {
      const score = who.stats.con - conDamage;
      return !this.checks.make({ by: who, ability: "con", dc, score, label: "Pushing on" }).success;
    });
    if (exhausted.length < Math.min(this.house.pushFailures, this.larder.eaters.length)) return true;
    day.exhausted = exhausted.map(({ who }) => who);
    return false;
  }

  private leaveHex(): void {
    const { now } = this;
    const { heading, needsNavigation } = this.crossing;
    const keepsToRoute = !needsNavigation || navigationCheck(this.checks, this.navigator, this.house).success;
    const direction = keepsToRoute ? heading : this.stray(heading);
    this.at = neighbour(this.at, direction, this.course.country.layout);
    this.path.push(this.at);
    this.crossing = this.planCrossing();
    now.steps += (direction === heading ? STEPS.right : STEPS.wrong).charAt(direction);
    now.moves++;
    now.crossed = 0;
    if (!this.house.checkHoursCarry) now.unchecked = 0;
  }

  /** A lost party that meets a hex which it can't enter turns clockwise to the next that it can. */
  private stray(heading: number): number {
    const { country } = this.course;
    const { lostMayGoRight, secretTravelRolls: secret } = this.house;
    const { total } = this.play.dice.roll("Direction", lostMayGoRight ? "1d6" : "1d5", { secret });
    const rolled = lostMayGoRight ? total - 1 : heading + total;
    const clockwise = [0, 1, 2, 3, 4, 5].map((turn) => (rolled + turn) % 6);
    return clockwise.find((direction) => country.canEnter(neighbour(this.at, direction, country.layout))) ?? heading;
  }

  /** Only a campaign knows what was done earlier on the day of setting out. */
  private hasForaged(who: Shadowdark): boolean {
    return this.days.length === 1 && this.play.dice.todayOf?.(who)?.[onceKey(FORAGED)] !== undefined;
  }

  private endDay(day: Day): void {
    const { now, larder, house } = this;
    if (this.course.way.forage) {
      const finders = larder.eaters.filter(
        ({ who }) => !this.hasForaged(who) && forageCheck(this.checks, who, house).success,
      );
      for (const finder of finders) finder.rations++;
      day.finders = finders.map(({ who }) => who);
    }
    const eatenBefore = larder.eaten;
    if (house.eatOnLastDay || !this.arrived) {
      day.hunger = larder.eatForADay();
      this.rationsNeeded += larder.eaters.length;
    }
    day.rationsEaten = larder.eaten - eatenBefore;
    now.steps += STEPS.camp;
    now.day++;
    now.hour = 0;
    now.camped = undefined;
    if (!house.checkHoursCarry) now.unchecked = 0;
  }
}
