import * as z from "zod";
import { hexField, mapField } from "../../engine/hex/schema.ts";
import { count, integer, listOf, name } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { malformed, orThrow } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { amount, purse } from "../../engine/sheet/character.ts";
import { quoted } from "../../engine/words.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { readProject } from "../projects/operations.ts";
import type { Singletons } from "../state.ts";
import {
  calendar,
  characterKey,
  fields,
  idField,
  lastImportField,
  partyKey,
  policy,
  projectKey,
  ref,
  town,
  townLevel,
} from "../state.ts";

const character = z.strictObject({
  id: idField,
  owner: idField,
  sheet: fields,
  lastImport: lastImportField.optional(),
  retired: z.boolean(),
  party: idField.optional(),
  place: z.looseObject({ town: name.optional(), townLevel: townLevel.optional(), hex: hexField.optional() }),
  // The activity that goes on with a journey checks it.
  journey: z.unknown().optional(),
  journeyId: z.string().max(64).optional(),
  trueHex: hexField.optional(),
  day: z.int().min(0).optional(),
  spareDays: count.optional(),
  today: z
    .strictObject({ day: z.int().min(0), rolls: z.record(z.string(), listOf(count)), hours: count.optional() })
    .optional(),
  downtime: z.boolean(),
  left: count,
  granted: count,
  until: count,
  accruedAt: integer(0, Date.UTC(9999, 0)),
});

const project = z.strictObject({
  project: fields,
  contributors: listOf(ref.extend({ amount: z.number() }), CAMPAIGN_LIMITS.characters),
  finished: z.boolean(),
  hidden: z.boolean().optional(),
  perDay: amount.optional(),
});

function singletonSchemas(ruleset: Ruleset): Record<keyof Singletons, z.ZodType> {
  return {
    policy,
    calendar,
    towns: listOf(town, CAMPAIGN_LIMITS.towns),
    houseRules: ruleset.houseRules,
    standing: fields,
    map: mapField.nullable(),
    purse,
    goods: z.strictObject({ items: ruleset.fields.items as z.ZodType, rations: amount }).nullable(),
    hexValues: z.record(hexField, fields).nullable(),
    revealed: z.record(z.string().regex(/^-?\d{1,4}$/), z.array(integer(-5_000, 5_000))).nullable(),
  };
}

/** Checks a value of the state that came from outside. */
export function readState(ruleset: Ruleset, key: string, value: unknown): unknown {
  const root = `state.${key}`;
  const singletons = singletonSchemas(ruleset);
  if (Object.hasOwn(singletons, key)) return orThrow(read(singletons[key as keyof Singletons], value, root));
  if (value === null && /^(?:character|party|project):/.test(key)) return null;

  if (key.startsWith("character:")) {
    const held = orThrow(read(character, value, root));
    const sheet = orThrow(read(ruleset.sheet, held.sheet, `${root}.sheet`));
    if (characterKey(held.id) === key) return { ...held, sheet };
  } else if (key.startsWith("party:")) {
    const stash = z.strictObject({ coins: purse, items: ruleset.fields.items as z.ZodType, rations: amount });
    const party = orThrow(read(ref.extend({ stash }), value, root));
    if (partyKey(party.id) === key) return party;
  } else if (key.startsWith("project:")) {
    const held = orThrow(read(project, value, root));
    const work = readProject(ruleset, held.project, root);
    if (projectKey(work.name) === key) return { ...held, project: work };
  }
  throw malformed("bad-export", `The state under ${quoted(key)} does not belong there.`, "state");
}
