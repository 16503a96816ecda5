import * as z from "zod";
import { hexField, mapField } from "../../engine/hex/schema.ts";
import { integer, listOf } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { malformed, orThrow } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { stashFields } from "../../engine/sheet/amounts.ts";
import { quoted } from "../../engine/words.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { readProject } from "../projects/operations.ts";
import type { Singletons } from "../state.ts";
import {
  characterKey,
  characterState,
  clock,
  fields,
  isKeyOf,
  journeyKey,
  journeyState,
  noteKey,
  noteState,
  partyKey,
  partyState,
  policy,
  projectKey,
  projectState,
  townState,
  upkeepKey,
  upkeepState,
  withheldKey,
  withheldState,
} from "../state.ts";

/** The house rules are not here, because their schema is the rule set's. */
const SINGLETONS: Record<Exclude<keyof Singletons, "houseRules">, z.ZodType> = {
  policy,
  clock,
  towns: listOf(townState, CAMPAIGN_LIMITS.towns),
  standing: fields,
  map: mapField.nullable(),
  hexValues: z.record(hexField, fields).nullable(),
  revealed: z.record(z.string().regex(/^-?\d{1,4}$/), z.array(integer(-5_000, 5_000))).nullable(),
};

/** A stash has the fields of a sheet that can be given away. */
function stashSchema(ruleset: Ruleset): z.ZodType {
  return z.strictObject(Object.fromEntries(stashFields(ruleset).map((key) => [key, ruleset.fields[key] as z.ZodType])));
}

/** Checks a value of the state that came from outside. */
export function readState(ruleset: Ruleset, key: string, value: unknown): unknown {
  const root = `state.${key}`;
  const singleton =
    key === "houseRules" ? ruleset.houseRules : Object.entries(SINGLETONS).find(([name]) => name === key)?.[1];
  if (singleton) return orThrow(read(singleton, value, root));
  if (value === null && /^(?:character|party|stash|journey|project|withheld|upkeep|note):/.test(key)) return null;

  if (isKeyOf("character", key)) {
    const held = orThrow(read(characterState, value, root));
    const sheet = orThrow(read(ruleset.sheet, held.sheet, `${root}.sheet`));
    if (characterKey(held.id) === key) return { ...held, sheet };
  } else if (isKeyOf("party", key)) {
    const party = orThrow(read(partyState, value, root));
    if (partyKey(party.id) === key) return party;
  } else if (isKeyOf("upkeep", key)) {
    const upkeep = orThrow(read(upkeepState, value, root));
    if (upkeepKey(upkeep.payer, upkeep.name) === key) return upkeep;
  } else if (isKeyOf("note", key)) {
    const note = orThrow(read(noteState, value, root));
    if (noteKey(note.id) === key) return note;
  } else if (isKeyOf("journey", key)) {
    const journey = orThrow(read(journeyState, value, root));
    if (journeyKey(journey.id) === key) return journey;
  } else if (isKeyOf("project", key)) {
    const held = orThrow(read(projectState, value, root));
    const work = readProject(ruleset, held.project, root);
    if (projectKey(work.name) === key) return { ...held, project: work };
  } else if (isKeyOf("withheld", key)) {
    const { work, ...held } = orThrow(read(withheldState, value, root));
    const after = work?.after && readProject(ruleset, work.after, root);
    if (withheldKey(held.id) === key) return { ...held, work: work && { ...work, after } };
  } else if (isKeyOf("stash", key)) return orThrow(read(stashSchema(ruleset), value, root));
  throw malformed("bad-export", `The state under ${quoted(key)} does not belong there.`, "state");
}
