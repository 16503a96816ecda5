import * as z from "zod";
import { type Hex, hexName, hexOf, type Layout, neighbour } from "../../../engine/hex/hex.ts";
import { hexField, orientationField, shiftedField } from "../../../engine/hex/schema.ts";
import { count, integer, listOf, text } from "../../../engine/input/fields.ts";
import { LIMITS } from "../../../engine/limits.ts";
import { OVERLAND_LIMITS } from "./limits.ts";
import { wayOptions } from "./way.ts";

/** `steps` has a character for each night in camp, and one for each move that gives its direction, clockwise from north. */
export const STEPS = { right: "123456", wrong: "abcdef", camp: "." } as const;

const hour = integer(0, 24);
const encounter = z.strictObject({
  day: integer(1),
  hour,
  step: count,
  /** The total on the GM's table. When a leg ends, the row's `text` replaces it, so a new table can't change it. */
  rolled: integer(-LIMITS.amount).optional(),
  text: text.optional(),
});

const shape = z.strictObject({
  version: z.literal(1),
  /** Where the journey began. */
  from: hexField,
  to: hexField,
  hexes: integer(1, OVERLAND_LIMITS.hexes).optional(),
  /** It is a move to the next hex, so arriving need not end the day. */
  oneHex: z.literal(true).optional(),
  mapped: z.boolean(),
  /** It is absent from a journey that the first release halted. */
  layout: z.strictObject({ orientation: orientationField, shifted: shiftedField }).optional(),
  way: z.strictObject(wayOptions),
  /** Where `steps` and `encounters` begin. They start anew after each pause, so that they never grow long. */
  start: hexField,
  steps: z
    .string()
    .max(OVERLAND_LIMITS.resumeEvents)
    .regex(/^[1-6a-f.]*$/),
  encounters: listOf(encounter, OVERLAND_LIMITS.resumeEvents),
  /** Earlier releases wrote this. Nothing reads it. */
  meals: listOf(count, OVERLAND_LIMITS.resumeEvents).optional(),
  day: integer(1),
  /** Hours travelled today. */
  hour,
  /** Hours spent crossing the present hex. */
  crossed: hour,
  /** Hours toward the next encounter check. */
  unchecked: count,
  /** Once the party has camped: how many of tonight's encounter checks have been made. */
  camped: count.optional(),
  /** These two count from the beginning of the journey. */
  hours: count,
  moves: count,
});

export type Resume = z.output<typeof shape>;

/** How far a journey has got. The party's place follows from `start` and `steps`, so no path can skip a hex. */
export type Progress = Resume & { layout: Layout };

function addsUp({ steps, encounters, day, moves }: Resume): boolean {
  const moved = steps.replaceAll(STEPS.camp, "").length;
  return moved <= moves && steps.length - moved < day && encounters.every((met) => met.step <= moved && met.day <= day);
}

export const resumeField = shape.refine(addsUp, {
  message: "Its days and steps don't add up. Send details.resume back as it came.",
  params: { code: "bad-resume" },
});

/** Where the party has been since `start`. */
export interface Track {
  readonly path: Hex[];
  /** The last hex of `path`. */
  readonly here: Hex;
  /** Indexes into `path`. */
  readonly wrongTurns: number[];
  readonly camps: { day: number; hex: string }[];
}

export function trackOf({ start, steps, day, layout }: Progress): Track {
  let hex = hexOf(start);
  const path = [hex];
  const wrongTurns: number[] = [];
  const nights: Hex[] = [];
  for (const step of steps) {
    if (step === STEPS.camp) nights.push(hex);
    else {
      const right = STEPS.right.indexOf(step);
      if (right < 0) wrongTurns.push(path.length);
      hex = neighbour(hex, right < 0 ? STEPS.wrong.indexOf(step) : right, layout);
      path.push(hex);
    }
  }
  const camps = nights.map((camp, night) => ({ day: day - nights.length + night, hex: hexName(camp) }));
  return { path, here: hex, wrongTurns, camps };
}
