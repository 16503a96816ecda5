import * as z from "zod";
import { listed } from "../../engine/words.ts";

const HIT_DICE = ["d4", "d6", "d8", "d10", "d12"];
const HIT_DIE = /^(?:1?d)?(4|6|8|10|12)$/i;

/** It may be typed as "d8", "1d8" or 8, and is read as "d8". */
export const hitDie = z
  .string()
  .trim()
  .regex(HIT_DIE, `Give ${listed(HIT_DICE, "or")}`)
  .overwrite((typed) => typed.replace(HIT_DIE, "d$1"))
  .optional()
  .meta({ title: "Hit die", suggestions: HIT_DICE });
