import type { Hex } from "../../../engine/hex/hex.ts";
import { neighbour, neighbours } from "../../../engine/hex/hex.ts";
import type { Play } from "../../../engine/run/activity.ts";
import { onceKey } from "../../../engine/run/quote.ts";
import type { Effect } from "../../../engine/sheet/effects.ts";
import { Checks } from "../checks.ts";
import type { Shadowdark } from "../sheet.ts";
import { HOURS_PER_DAY } from "./country.ts";
import type { Course } from "./course.ts";
import { tableAt } from "./encounter-tables.ts";
import { FORAGED, forageCheck } from "./forage.ts";
import type { Supper } from "./larder.ts";
import { Larder } from "./larder.ts";
import { navigationCheck } from "./navigate.ts";
import type { Progress } from "./resume.ts";
import { STEPS } from "./resume.ts";
import type { JourneyHouse } from "./rulings.ts";
import { Watch } from "./watch.ts";

export type Ending = "arrived" | "encounter" | "stopped" | "dead" | "travelling";

/** What happened on one day, or on the part of it that fell in this leg. */
export interface Day {
  readonly day: number;
  /** Where the party began it, as an index into the path. */
  readonly firstStep: number;
  hours: number;
  rationsEaten: number;
  /** Those who could not push on. */
  spent?: readonly Shadowdark[];
  /** Those who found food. */
  finders?: readonly Shadowdark[];
  supper?: Supper;
}

/** The hex that the party is in, and how they mean to leave it. */
interface Crossing {
  readonly heading: number;
  readonly hours: number;
  readonly needsNavigation: boolean;
  /** Hours between encounter checks, or 0 for none. */
  readonly checkEvery: number;
}

/** Walks a course hour by hour. All that lasts from one hour to the next is in `now` or on the sheets. */
export class Trek {
  readonly now: Progress;
  readonly days: Day[] = [];
  readonly larder: Larder;
  /** The rations that the days so far called for, whether or not there were any. */
  rationsNeeded = 0;
  private readonly path: Hex[];
  private crossing: Crossing;
  private readonly checks: Checks;
  private readonly watch: Watch;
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
    this.larder = new Larder(party, house);
    this.checks = new Checks({ dice, house, gmOptions, options: course.way });
    this.watch = new Watch(dice, house, { aside: !course.way.halt });
    this.crossing = this.survey();
    // Earlier moves on the same day count toward the next encounter check.
    if (this.now.hours === 0 && this.crossing.checkEvery > 0)
      this.now.unchecked = this.now.hour % this.crossing.checkEvery;
  }

  get at(): Hex {
    return this.path.at(-1) as Hex;
  }

  get arrived(): boolean {
    return this.at === this.course.goal;
  }

  /** A move of one hex has arrived with hours of the day to spare. */
  get dayGoesOn(): boolean {
    return this.arrived && this.now.oneHex === true && this.now.hour > 0 && this.now.hour < HOURS_PER_DAY;
  }

  /** The last day that ended was one after which a journey pauses. */
  get pausing(): boolean {
    return (this.now.day - 1) % this.house.journeyMostDays === 0;
  }

  get effects(): Effect[] {
    return [...this.checks.effects, ...this.larder.effects];
  }

  travel(): Ending {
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

  private survey(): Crossing {
    const { country, routes } = this.course;
    const { danger } = country.reader.groundAt(this.at);
    const heading = routes.heading(this.at);
    const next = neighbour(this.at, heading, country.layout);
    return {
      heading,
      hours: country.hoursToCross(this.at, next),
      needsNavigation: country.needsNavigation(this.at, next),
      checkEvery: this.watch.hoursBetween(danger),
    };
  }

  /** Returns what halted the party, if anything did. */
  private march(day: Day): Ending | undefined {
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

  private camp(): Ending | undefined {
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

  /** Makes an encounter check. */
  private haltsForEncounter(): boolean {
    const sighting = this.watch.check(tableAt(this.course.country.reader, this.at, this.house));
    if (!sighting) return false;
    const { day, hour, encounters } = this.now;
    encounters.push({ day, hour, step: this.path.length - 1, rolled: sighting.rolled });
    return this.course.way.halt;
  }

  private pushOn(day: Day): boolean {
    const pushed = this.now.hour - HOURS_PER_DAY;
    if (pushed >= this.course.way.push) return false;
    const dc = this.house.pushDc + pushed * this.house.pushDcStep;
    const spent = this.larder.mouths.filter(({ who, conDamage }) => {
      const score = who.stats.con - conDamage;
      return !this.checks.make({ by: who, ability: "con", dc, score, label: "Pushing on" }).success;
    });
    if (spent.length < Math.min(this.house.pushFailures, this.larder.mouths.length)) return true;
    day.spent = spent.map(({ who }) => who);
    return false;
  }

  private leaveHex(): void {
    const { now } = this;
    const { heading, needsNavigation } = this.crossing;
    const keepsToRoute = !needsNavigation || navigationCheck(this.checks, this.navigator, this.house).success;
    const direction = keepsToRoute ? heading : this.stray(heading);
    this.path.push(neighbour(this.at, direction, this.course.country.layout));
    this.crossing = this.survey();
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
    const sides = neighbours(this.at, country.layout);
    const clockwise = sides.map((_, turn) => (rolled + turn) % sides.length);
    return clockwise.find((direction) => country.canEnter(sides[direction] as Hex)) ?? heading;
  }

  /** Only a campaign knows what was done earlier on the day of setting out. */
  private hasForaged(who: Shadowdark): boolean {
    return this.days.length === 1 && this.play.dice.todayOf?.(who)?.[onceKey(FORAGED)] !== undefined;
  }

  private endDay(day: Day): void {
    const { now, larder, house } = this;
    if (this.course.way.forage) {
      const finders = larder.mouths.filter(
        ({ who }) => !this.hasForaged(who) && forageCheck(this.checks, who, house).success,
      );
      for (const finder of finders) finder.rations++;
      day.finders = finders.map(({ who }) => who);
    }
    const eatenBefore = larder.eaten;
    if (house.eatOnLastDay || !this.arrived) {
      day.supper = larder.sup();
      this.rationsNeeded += larder.mouths.length;
    }
    day.rationsEaten = larder.eaten - eatenBefore;
    now.steps += STEPS.camp;
    now.day++;
    now.hour = 0;
    now.camped = undefined;
    if (!house.checkHoursCarry) now.unchecked = 0;
  }
}
