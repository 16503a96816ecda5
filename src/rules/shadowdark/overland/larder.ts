import { DEAD } from "../../../engine/sheet/character.ts";
import { type Effect, heal, put, set } from "../../../engine/sheet/effects.ts";
import { namesOf } from "../../../engine/words.ts";
import type { Shadowdark } from "../sheet.ts";
import type { FoodHouse } from "./rulings.ts";

const HARMLESS_DAYS = 3;

/** One character's food and health, as the days go by. */
interface Eater {
  readonly who: Shadowdark;
  rations: number;
  daysWithoutFood: number;
  conDamage: number;
  rested: boolean;
  dead: boolean;
}

/** Who went without food on one day, by how badly it hurt them. */
export interface Hunger {
  readonly hungry: Shadowdark[];
  readonly weakened: Shadowdark[];
  readonly died: Shadowdark[];
}

export const FOOD_RULE =
  "Each character eats one ration a day, from a companion's pack if their own is empty†. Three days without food do no harm. The fourth day and each later one costs 1 CON, and a character dies at CON 0. A meal resets the count. A meal and a night's sleep restore HP and CON‡.";

/** A party's food, day by day. */
export class Larder {
  readonly eaters: readonly Eater[];
  readonly dead: Shadowdark[] = [];
  eaten = 0;

  constructor(
    party: readonly Shadowdark[],
    private readonly house: FoodHouse,
  ) {
    this.eaters = party.map((who) => {
      const { rations, daysWithoutFood, conDamage } = who;
      return { who, rations, daysWithoutFood, conDamage, rested: false, dead: false };
    });
  }

  eatForADay(): Hunger {
    // All eat their own first, so that nobody goes hungry for having shared.
    const living = this.eaters.filter(({ dead }) => !dead);
    const short = living.filter(({ rations }) => rations < 1);
    for (const eater of living.filter(({ rations }) => rations >= 1)) {
      eater.rations--;
      this.feed(eater);
    }
    const hunger: Hunger = { hungry: [], weakened: [], died: [] };
    for (const eater of short) {
      if (this.house.shareRations && this.borrow(eater)) this.feed(eater);
      else this.starve(eater, hunger);
    }
    return hunger;
  }

  get effects(): Effect[] {
    const effects: Effect[] = [];
    for (const eater of this.eaters) {
      const { who } = eater;
      if (eater.rations !== who.rations) effects.push(set(who, "rations", eater.rations));
      if (eater.daysWithoutFood !== who.daysWithoutFood) {
        effects.push(set(who, "daysWithoutFood", eater.daysWithoutFood));
      }
      if (eater.conDamage !== who.conDamage) effects.push(set(who, "conDamage", eater.conDamage));
      if (eater.rested && who.hp.current < who.hp.max) effects.push(heal(who));
      if (eater.dead) effects.push(put(who, "conditions", DEAD));
    }
    return effects;
  }

  /** Takes one ration from the companions' packs, if they hold one. Two halves will do. */
  private borrow(eater: Eater): boolean {
    if (this.eaters.reduce((sum, { rations }) => sum + rations, 0) < 1) return false;
    let wanted = 1;
    for (const pack of [eater, ...this.eaters]) {
      const taken = Math.min(wanted, pack.rations);
      pack.rations -= taken;
      wanted -= taken;
    }
    return true;
  }

  private feed(eater: Eater): void {
    this.eaten++;
    eater.daysWithoutFood = 0;
    if (!this.house.restRestores) return;
    eater.conDamage = 0;
    eater.rested = true;
  }

  private starve(eater: Eater, hunger: Hunger): void {
    const { who } = eater;
    if (++eater.daysWithoutFood <= HARMLESS_DAYS) {
      hunger.hungry.push(who);
      return;
    }
    eater.conDamage = Math.min(eater.conDamage + 1, who.stats.con);
    eater.dead = eater.conDamage === who.stats.con;
    (eater.dead ? hunger.died : hunger.weakened).push(who);
    if (eater.dead) this.dead.push(who);
  }
}

/** "Mira goes" or "Mira and Torvald go". The list is empty if there is nobody. */
export function sentenceAbout(who: readonly Shadowdark[], one: string, many: string): string[] {
  return who.length === 0 ? [] : [`${namesOf(who)} ${who.length === 1 ? one : many}`];
}

export function tellDeaths(dead: readonly Shadowdark[]): string[] {
  return sentenceAbout(dead, "dies of hunger.", "die of hunger.");
}

export function tellHunger(hunger: Hunger | undefined): string[] {
  if (!hunger) return [];
  return [
    ...sentenceAbout(hunger.hungry, "goes hungry.", "go hungry."),
    ...sentenceAbout(hunger.weakened, "starves and loses 1 CON.", "starve and lose 1 CON each."),
    ...tellDeaths(hunger.died),
  ];
}
