import { DIRECTIONS, type Hex, neighbour } from "../../../engine/hex/hex.ts";
import type { Land } from "../../../engine/hex/map.ts";
import type { Play } from "../../../engine/run/activity.ts";
import { onceKey } from "../../../engine/run/turn.ts";
import type { Effect } from "../../../engine/sheet/effects.ts";
import { Checks } from "../checks.ts";
import type { Shadowdark } from "../sheet.ts";
import type { Course } from "./course.ts";
import { FORAGED, forageCheck } from "./forage.ts";
import { Larder, type Supper } from "./larder.ts";
import { navigationCheck } from "./navigate.ts";
import { type Progress, STEPS } from "./resume.ts";
import type { JourneyHouse } from "./rulings.ts";
import { Watch } from "./watch.ts";
import { HOURS_PER_DAY, hoursToCross } from "./way.ts";

export type Ending = "arrived" | "encounter" | "dead" | "travelling";

/** One day, or the part of it that fell in this call. */
export interface Day {
  readonly day: number;
  /** Indexes into the path. */
  readonly firstStep: number;
  lastStep: number;
  hours: number;
  /** Those who could not push on. */
  spent?: readonly Shadowdark[];
  /** Those who found food. */
  finders?: readonly Shadowdark[];
  supper?: Supper;
}

/** What the present hex asks of the party. */
interface Ground extends Omit<Land, "danger"> {
  readonly hoursToCross: number;
  readonly checkEvery: number;
}

/** Walks a course hour by hour. All that lasts from one hour to the next is in `now` or on the sheets. */
export class Trek {
  readonly now: Progress;
  readonly days: Day[] = [];
  readonly larder: Larder;
  at: Hex;
  private ground: Ground;
  private step: number;
  private readonly checks: Checks;
  private readonly watch: Watch;
  private readonly house: JourneyHouse;

  constructor(
    private readonly play: Play<Shadowdark, unknown, JourneyHouse>,
    readonly course: Course,
    readonly navigator: Shadowdark,
  ) {
    const { dice, house, party } = play;
    this.house = house;
    this.now = { ...course.progress, encounters: [...course.progress.encounters] };
    this.step = course.path.length - 1;
    this.at = course.path[this.step] as Hex;
    this.larder = new Larder(party, house);
    this.checks = new Checks({ dice, house, options: course.way });
    this.watch = new Watch(dice, house, { aside: !course.way.halt });
    this.ground = this.survey();
  }

  get arrived(): boolean {
    return this.at === this.course.goal;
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
      const day: Day = { day: this.now.day, firstStep: this.step, lastStep: this.step, hours: 0 };
      this.days.push(day);
      if (!this.march(day) || !this.camp()) return "encounter";
      this.endDay(day);
      if (this.larder.dead.length > 0) return "dead";
      if (this.arrived) return "arrived";
      if (this.pausing || this.play.dice.spent) return "travelling";
    }
  }

  private survey(): Ground {
    const { terrain, danger, familiar } = this.course.landAt(this.at);
    const checkEvery = this.watch.hoursBetween(danger);
    return { terrain, familiar, checkEvery, hoursToCross: hoursToCross(this.course.way, terrain) };
  }

  /** False when an encounter halts it. */
  private march(day: Day): boolean {
    const { now } = this;
    while (now.camped === undefined && !this.arrived) {
      if (now.crossed >= this.ground.hoursToCross) {
        this.leaveHex();
        day.lastStep = ++this.step;
      } else if (now.hour < HOURS_PER_DAY || this.pushOn(day)) {
        day.hours++;
        now.hour++;
        now.hours++;
        now.crossed++;
        if (this.ground.checkEvery === 0 || ++now.unchecked < this.ground.checkEvery) continue;
        now.unchecked = 0;
        if (this.halted()) return false;
      } else now.camped = 0;
    }
    return true;
  }

  private camp(): boolean {
    const { now } = this;
    while (now.camped !== undefined && now.camped < this.house.campChecks && this.ground.checkEvery > 0) {
      now.camped++;
      if (this.halted()) return false;
    }
    return true;
  }

  /** Checks for an encounter. */
  private halted(): boolean {
    const sighting = this.watch.check(this.ground.terrain);
    if (!sighting) return false;
    this.now.encounters.push({ day: this.now.day, hour: this.now.hour, step: this.step, rolled: sighting.rolled });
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
    const { now, course } = this;
    const heading = course.routes.heading(this.at);
    const sure = this.ground.familiar || navigationCheck(this.checks, this.navigator, this.house).success;
    const direction = sure ? heading : this.stray(heading);
    this.at = neighbour(this.at, direction, course.lower);
    this.ground = this.survey();
    now.steps += (direction === heading ? STEPS.right : STEPS.wrong).charAt(direction);
    now.moves++;
    now.crossed = 0;
    if (!this.house.checkHoursCarry) now.unchecked = 0;
  }

  private stray(heading: number): number {
    const { lostMayGoRight, secretTravelRolls: secret } = this.house;
    const { total } = this.play.dice.roll("Direction", lostMayGoRight ? "1d6" : "1d5", { secret });
    return lostMayGoRight ? total - 1 : (heading + total) % DIRECTIONS.length;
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
    if (house.eatOnLastDay || !this.arrived) day.supper = larder.sup();
    now.steps += STEPS.camp;
    now.day++;
    now.hour = 0;
    now.camped = undefined;
    if (!house.checkHoursCarry) now.unchecked = 0;
  }
}
