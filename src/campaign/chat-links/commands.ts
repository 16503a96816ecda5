import * as z from "zod";
import { LIMITS } from "../../engine/limits.ts";
import { findNamed, fold, type Named, nameOf, sameName } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Activity, Fields } from "../../engine/run/activity.ts";
import { findActivity } from "../../engine/run/request.ts";
import { controls, findActive, findCharacter, onlyCharacter } from "../characters/find.ts";
import type { CharacterAnswer } from "../contract/entries.ts";
import { type Call, operation } from "../operation.ts";
import { characterFor } from "../overview/view.ts";
import { conflict } from "../refusals.ts";
import { type CharacterState, fields } from "../state.ts";
import type { Saved } from "./contract.ts";
import { controlOf, withFullNames } from "./full-names.ts";

const MAX_SUGGESTIONS = 25;
const character = z.string().optional();

// The rest is checked by the operation that it is handed on to.
const action = z.looseObject({
  activity: z.string(),
  character,
  with: z.array(z.string()).optional(),
  options: fields,
});

function namedOrOwn(call: Call, typed: string | undefined): CharacterState {
  return typed === undefined ? onlyCharacter(call, "character") : findCharacter(call, typed, "character");
}

/** Those for whom the actor acts, such as a patient, are named once, in the option. */
function served(activity: Activity, options: Fields): string[] {
  if (activity.who !== "actor-for-others") return [];
  const keys = Object.keys(options).filter((key) => controlOf(activity.options.shape[key]) === "member");
  return keys.flatMap((key) => options[key]).filter((typed) => typeof typed === "string");
}

/** One more than a party holds is enough to be refused. */
function everyone(call: Call): CharacterState[] {
  const cards = call.store.roster.inPlay().slice(0, LIMITS.party + 1);
  return cards.map(({ id }) => findCharacter(call, id, "with"));
}

/** The GM's own activities are for everyone unless they name someone. */
function requestOf(call: Call, { character, with: company, ...rest }: z.output<typeof action>): Fields {
  const activity = orThrow(findActivity(call.store.ruleset, call.store.house, rest.activity));
  const leader = activity.gm && character === undefined ? [] : [namedOrOwn(call, character)];
  const others = [...(company ?? (leader.length > 0 ? [] : ["everyone"])), ...served(activity, rest.options)].flatMap(
    (typed) => (sameName(typed, "everyone") ? everyone(call) : findActive(call, typed, "with")),
  );
  const party = [...new Map([...leader, ...others].map(({ id, sheet }) => [id, sheet]))];
  const sheets = party.map(([, sheet]) => sheet);
  return { ...rest, characters: party.map(([id]) => id), options: withFullNames(activity, rest.options, sheets) };
}

export const doActivity = operation({
  who: "member",
  summary: "Do an activity, naming as little as chat does",
  input: action,
  run(call, input) {
    const { character: _, party: __, ...entry } = call.perform("act", requestOf(call, input));
    return entry;
  },
});

export const weigh = operation({
  who: "member",
  summary: "Get the odds of that",
  input: action,
  reads: true,
  run: (call, input) => call.perform("odds", requestOf(call, input)),
});

export const sheetOf = operation({
  who: "member",
  summary: "Read a character: by default, the caller's own",
  input: z.strictObject({ character }),
  reads: true,
  run: (call, input) => characterFor(call, namedOrOwn(call, input.character)),
});

function saved(call: Call, { entry, warnings = [] }: CharacterAnswer): Saved {
  return { entry: call.perform("entry", { entry }), warnings };
}

export const saveSheet = operation({
  who: "member",
  summary: "Make or change a character",
  input: z.strictObject({ fields, over: character, kind: z.enum(["new", "file", "edit"]) }),
  run(call, { fields: character, over, kind }) {
    if (kind === "edit") {
      return saved(call, call.perform("editCharacter", { characterId: namedOrOwn(call, over).id, character }));
    }
    const namesake = findNamed(call.store.roster.inPlay(), `${character.name}`);
    if (!namesake) return saved(call, call.perform("addCharacter", { character }));
    if (kind === "file" && controls(call.member, namesake)) {
      return saved(call, call.perform("importCharacter", { characterId: namesake.id, character }));
    }
    // Chat goes by names, so a second of one name could not be told from the first.
    throw conflict("name-taken", `The campaign already has ${namesake.name}. Use "claim" or "edit", or another name.`);
  },
});

export const customRules = operation({
  who: "identity",
  summary: "Read the house rule that declares custom activities",
  input: z.strictObject({}),
  reads: true,
  run: ({ store }) => ({ activities: store.state.get("houseRules").activities }),
});

function namesIn(call: Call, control: string, who: string | undefined, own: boolean): readonly Named[] {
  if (control === "member") {
    return call.store.roster.inPlay().filter((card) => !own || controls(call.member, card));
  }
  const field = control.replace("sheet:", "");
  const held: unknown = Reflect.get(namedOrOwn(call, who).sheet, field);
  const shared = field === "projects" ? call.store.state.projects().filter(({ finished }) => !finished) : [];
  return [
    ...(isRecord(held) ? Object.keys(held) : Array.isArray(held) ? held : []),
    ...shared.map(({ project }) => project),
  ];
}

export const namesFor = operation({
  who: "member",
  summary: "Suggest names",
  input: z.strictObject({ control: z.string(), typed: z.string(), character, own: z.boolean().default(false) }),
  reads: true,
  run(call, { control, typed, character, own }) {
    const at = (each: string): number => fold(each).indexOf(fold(typed));
    const names = namesIn(call, control, character, own).map(nameOf);
    return names
      .filter((each) => at(each) >= 0)
      .sort((a, b) => at(a) - at(b))
      .slice(0, MAX_SUGGESTIONS);
  },
});
