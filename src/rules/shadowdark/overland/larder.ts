import { DEAD } from "../../../engine/sheet/character.ts";
import { type Effect, heal, put, set } from "../../../engine/sheet/effects.ts";
import { namesOf } from "../../../engine/words.ts";
import type { Shadowdark } from "../sheet.ts";
import type { FoodHouse } from "./rulings.ts";

const HARMLESS_DAYS = 3;

/** How one character stands while days go by. */
export interface Mouth {
  readonly who: Shadowdark;
  rations: number;
  daysWithoutFood: number;
  conDamage: number;
  rested: boolean;
  dead: boolean;
}

/** Who came off badly on one day. */
export interface Supper {
  readonly hungry: Shadowdark[];
  readonly weakened: Shadowdark[];
  readonly died: Shadowdark[];
}

export const FOOD_RULE =
  "Each character eats one ration a day, from a companion's pack if their own is empty†. Three days without food do no harm; the fourth and each later one costs 1 CON, and CON 0 is death. A meal ends the count, and with a night's sleep restores HP and CON‡.";

/** A party's food, day by day. */
export class Larder {
  readonly mouths: readonly Mouth[];
  readonly dead: Shadowdark[] = [];
  eaten = 0;

  constructor(
    party: readonly Shadowdark[],
    private readonly house: FoodHouse,
  ) {
    this.mouths = party.map((who) => {
      const { rations, daysWithoutFood, conDamage } = who;
      return { who, rations, daysWithoutFood, conDamage, rested: false, dead: false };
    });
  }

  /** One day's meals. Nothing comes back when everyone ate. */
  sup(): Supper | undefined {
    // All eat their own first, so that nobody goes hungry for having shared.
    let short: Mouth[] | undefined;
    for (const mouth of this.mouths) {
      if (mouth.dead) continue;
      if (mouth.rations >= 1) {
        mouth.rations--;
        this.feed(mouth);
      } else {
        short ??= [];
        short.push(mouth);
      }
    }
    if (!short) return undefined;
    const supper: Supper = { hungry: [], weakened: [], died: [] };
    for (const mouth of short) {
      if (this.house.shareRations && this.borrow(mouth)) this.feed(mouth);
      else this.starve(mouth, supper);
    }
    return supper;
  }

  get effects(): Effect[] {
    const effects: Effect[] = [];
    for (const mouth of this.mouths) {
      const { who } = mouth;
      if (mouth.rations !== who.rations) effects.push(set(who, "rations", mouth.rations));
      if (mouth.daysWithoutFood !== who.daysWithoutFood) {
        effects.push(set(who, "daysWithoutFood", mouth.daysWithoutFood));
      }
      if (mouth.conDamage !== who.conDamage) effects.push(set(who, "conDamage", mouth.conDamage));
      if (mouth.rested && who.hp.current < who.hp.max) effects.push(heal(who));
      if (mouth.dead) effects.push(put(who, "conditions", DEAD));
    }
    return effects;
  }

  /** Halves from several packs make a meal too. */
  private borrow(mouth: Mouth): boolean {
    let held = 0;
    for (const pack of this.mouths) held += pack.rations;
    if (held < 1) return false;
    let wanted = 1;
    for (const pack of [mouth, ...this.mouths]) {
      const taken = Math.min(wanted, pack.rations);
      pack.rations -= taken;
      wanted -= taken;
    }
    return true;
  }

  private feed(mouth: Mouth): void {
    this.eaten++;
    mouth.daysWithoutFood = 0;
    if (!this.house.restRestores) return;
    mouth.conDamage = 0;
    mouth.rested = true;
  }

  private starve(mouth: Mouth, supper: Supper): void {
    const { who } = mouth;
    if (++mouth.daysWithoutFood <= HARMLESS_DAYS) {
      supper.hungry.push(who);
      return;
    }
    mouth.conDamage = Math.min(mouth.conDamage + 1, who.stats.con);
    mouth.dead = mouth.conDamage === who.stats.con;
    (mouth.dead ? supper.died : supper.weakened).push(who);
    if (mouth.dead) this.dead.push(who);
  }
}

/** "Mira goes", "Mira and Torvald go"; nothing for nobody. */
export function saying(who: readonly Shadowdark[], one: string, many: string): string[] {
  return who.length === 0 ? [] : [`${namesOf(who)} ${who.length === 1 ? one : many}`];
}

export function tellDeaths(dead: readonly Shadowdark[]): string[] {
  return saying(dead, "dies of hunger.", "die of hunger.");
}

export function tellSupper(supper: Supper | undefined): string[] {
  if (!supper) return [];
  return [
    ...saying(supper.hungry, "goes hungry.", "go hungry."),
    ...saying(supper.weakened, "starves and loses 1 CON.", "starve and lose 1 CON each."),
    ...tellDeaths(supper.died),
  ];
}
