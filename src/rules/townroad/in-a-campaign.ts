import { sameName } from "../../engine/names.ts";
import type { Downtime } from "../../engine/run/allowance.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import { gainRations } from "../../engine/sheet/effects.ts";
import { counted } from "../../engine/words.ts";
import type { House } from "./kit.ts";
import type { TownRoad } from "./sheet.ts";

export function eatOnTheRoad(
  { days, inTown, sheet }: Downtime<TownRoad>,
  house: House,
): { effects: Effect[]; note?: string } {
  const needed = inTown ? 0 : days * house.roadRations;
  const eaten = Math.min(needed, sheet.rations);
  return {
    effects: [gainRations(sheet, -eaten)],
    note: eaten < needed ? `${sheet.name} is ${counted(needed - eaten, "ration")} short.` : undefined,
  };
}

/** Trainers, strongholds and bounties stay with their town. */
export function renameTown(sheet: TownRoad, from: string, to: string): TownRoad {
  const renamed = (town: string): string => (sameName(town, from) ? to : town);
  const follow = <T extends { town?: string }>(placed: T): T =>
    placed.town === undefined ? placed : { ...placed, town: renamed(placed.town) };
  return {
    ...sheet,
    trainers: sheet.trainers.map(follow),
    strongholds: sheet.strongholds.map(follow),
    bounties: Object.fromEntries(Object.entries(sheet.bounties).map(([town, gp]) => [renamed(town), gp])),
  };
}
