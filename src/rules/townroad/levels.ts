import { LIMITS } from "../../engine/limits.ts";
import type { Scene } from "../../engine/run/activity.ts";
import { COPPER_IN, type Copper, copper, wholeCopper } from "../../engine/sheet/money.ts";
import type { House, TownOptions } from "./kit.ts";
import type { TownRoad } from "./sheet.ts";

export type Dcs = Readonly<Record<"easy" | "moderate" | "hard", number>>;

function stepsUp(level: number, house: House): number {
  return Math.max(1, Math.min(level, house.topLevel)) - 1;
}

/** `times` the wealth value W of a level. */
export function wealth(level: number, house: House, times = 1): Copper {
  const steps = stepsUp(level, house);
  const first = house.wealth;
  const value = copper(first[steps % first.length] ?? 0) * house.wealthFactor ** Math.floor(steps / first.length);
  return wholeCopper(Math.min(value, LIMITS.amount * COPPER_IN.gp) * times);
}

export function dcsAt(level: number, house: House): Dcs {
  const steps = stepsUp(level, house);
  const dc = ({ base, rise, levels }: House["easyDc"]): number => base + Math.floor((rise * steps) / levels);
  return { easy: dc(house.easyDc), moderate: dc(house.moderateDc), hard: dc(house.hardDc) };
}

/** The town's level, else the character's. */
export function localLevel({ actor, options }: Scene<TownRoad, TownOptions, House>): number {
  return options.townLevel ?? Math.max(actor.level, 1);
}

/** `times` the town's W. */
export function localWealth(scene: Scene<TownRoad, TownOptions, House>, times = 1): Copper {
  return wealth(localLevel(scene), scene.house, times);
}
