import { addAt, type Effect } from "../../engine/sheet/effects.ts";
import type { TownRoad } from "./sheet.ts";

export function surgesHeld({ surges }: TownRoad): number {
  return surges.current + surges.temporary;
}

export function surgesMissing({ surges }: TownRoad): number {
  return Math.max(surges.max - surges.current, 0);
}

/** Never past the maximum, and never a temporary one. */
export function regainSurges(who: TownRoad, count: number): Effect[] {
  const back = Math.min(count, surgesMissing(who));
  return back > 0 ? [addAt(who, "surges", "current", back)] : [];
}

/** Temporary ones go first. It stops at none. */
export function spendSurges(who: TownRoad, count: number): Effect[] {
  const temporary = Math.min(count, who.surges.temporary);
  const own = Math.min(count - temporary, who.surges.current);
  const effects: Effect[] = [];
  if (temporary > 0) effects.push(addAt(who, "surges", "temporary", -temporary));
  if (own > 0) effects.push(addAt(who, "surges", "current", -own));
  return effects;
}
