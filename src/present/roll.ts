import type { Roll } from "../engine/dice/dice.ts";

export interface RollStyle {
  /** Whether to say who rolled. Default: true. */
  readonly named?: boolean;
  /** Further faces are left out. Default: all are shown. */
  readonly maxFaces?: number;
}

/** It is undefined if the roll was not a check. */
export function verdictOf({ success }: Roll): "success" | "failure" | undefined {
  return success === undefined ? undefined : success ? "success" : "failure";
}

function targetOf({ dc }: Roll): string | undefined {
  return dc === undefined ? undefined : `DC ${dc}`;
}

export function describeFaces(faces: readonly number[], maxFaces = faces.length): string {
  return faces.slice(0, maxFaces).join(", ") + (faces.length > maxFaces ? ", …" : "");
}

const MARKS = { success: "✓", failure: "✗" };

/** A roll on one line, such as "Mira, Learn: 1d20+2 (14) = 16 against DC 15 ✓". */
export function describeRoll(roll: Roll, { named = true, maxFaces }: RollStyle = {}): string {
  const { label, by, notation, faces, total } = roll;
  const [target, verdict] = [targetOf(roll), verdictOf(roll)];
  const who = named && by ? `${by}, ` : "";
  const sum = `${who}${label}: ${notation} (${describeFaces(faces, maxFaces)}) = ${total}`;
  return [sum, target && `against ${target}`, roll.verdict ? `(${roll.verdict})` : verdict && MARKS[verdict]]
    .filter(Boolean)
    .join(" ");
}

/** What goes under a roll's label where its dice are drawn, such as "Mira · 1d20+2 · DC 15 · success". */
export function rollCaption(roll: Roll): string {
  return [roll.by, roll.notation, targetOf(roll), roll.verdict ?? verdictOf(roll), roll.secret && "GM's roll"]
    .filter(Boolean)
    .join(" · ");
}
