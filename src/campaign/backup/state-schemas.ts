import * as z from "zod";
import { mapField } from "../../engine/hex/schema.ts";
import { count, integer, listOf } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { malformed, orThrow } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { purse } from "../../engine/sheet/character.ts";
import { quoted } from "../../engine/words.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { readProject } from "../projects/operations.ts";
import { stop } from "../refusals.ts";
import { calendar, characterKey, fields, idField, policy, projectKey, ref, type Singles, towns } from "../state.ts";
import { placeField } from "../travel/places.ts";

const character = z.compile(
  z.strictObject({
    id: idField,
    owner: idField,
    sheet: fields,
    place: placeField,
    downtime: z.boolean(),
    left: count,
    granted: count,
    until: count,
    accruedAt: integer(0, Date.UTC(9999, 0)),
    today: z.strictObject({ day: count, rolls: z.record(z.string(), listOf(count)) }).optional(),
    // The activity that takes it back checks it.
    journey: z.unknown().optional(),
    retired: z.boolean(),
  }),
);

const project = z.strictObject({
  project: fields,
  contributors: listOf(ref.extend({ amount: z.number() }), CAMPAIGN_LIMITS.characters),
  finished: z.boolean(),
});

const map = mapField.nullable();

export function singleSchemas(ruleset: Ruleset): Record<keyof Singles, z.ZodType> {
  return { policy, calendar, towns, houseRules: ruleset.houseRules, standing: fields, map, purse };
}

/** Checks a value of the state that came from outside. */
export function readState(ruleset: Ruleset, key: string, value: unknown): unknown {
  const root = `state.${key}`;
  const singles = singleSchemas(ruleset);
  if (Object.hasOwn(singles, key)) return orThrow(read(singles[key as keyof Singles], value, root));
  if (value === null && /^(?:character|project):/.test(key)) return null;
  if (key.startsWith("character:")) {
    const held = orThrow(read(character, value, root));
    const sheet = orThrow(read(ruleset.sheet, held.sheet, `${root}.sheet`));
    if (characterKey(held.id) === key) return { ...held, sheet };
  } else if (key.startsWith("project:")) {
    const held = orThrow(read(project, value, root));
    const work = readProject(ruleset, held.project, root);
    if (projectKey(work.name) === key) return { ...held, project: work };
  }
  stop(malformed("bad-export", `The state under ${quoted(key)} does not belong there.`, "state"));
}
