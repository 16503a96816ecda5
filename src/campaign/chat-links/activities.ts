import * as z from "zod";
import { nameOf, sameName } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { orThrow, refuse } from "../../engine/refusal.ts";
import type { Activity, Fields } from "../../engine/run/activity.ts";
import { findActivity } from "../../engine/run/request.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { listed } from "../../engine/words.ts";
import { act, odds } from "../actions/operations.ts";
import { findActive, findCharacter, onlyCharacter, ownCharacters } from "../characters/find.ts";
import { findNamedCharacters } from "../characters/groups.ts";
import type { Entry } from "../contract/entries.ts";
import type { Call } from "../operation.ts";
import { operation } from "../operation.ts";
import type { CharacterState } from "../state.ts";
import { fields } from "../state.ts";
import { controlOf, withFullNames } from "./full-names.ts";

// The other fields are checked by the operation that the request is handed on to.
const chatAction = z.looseObject({
  activity: z.string(),
  character: z.string().optional(),
  with: z.array(z.string()).optional(),
  options: fields,
});

type ChatAction = z.output<typeof chatAction>;

/** Those who take part because an option names them, such as a patient or someone who pays a share. */
function namedInOptions(activity: Activity, options: Fields): string[] {
  return Object.entries(options).flatMap(([key, value]) => {
    const control = controlOf(activity.options.shape[key]);
    if (control === "shares" && isRecord(value)) return Object.keys(value);
    const isServed = control === "member" && activity.who === "actor-for-others";
    return isServed ? [value].flat().filter((typed) => typeof typed === "string") : [];
  });
}

/** Who leads when the line names only company: the caller's character. A GM can also act for the company alone. */
function leaderOf(call: Call, activity: Activity, company: readonly CharacterState[]): CharacterState[] {
  const own = ownCharacters(call);
  if (activity.gm || (call.member.role === "gm" && own.length !== 1 && activity.who !== "actor-for-others")) return [];
  const named = own.length > 1 ? company.filter(({ owner }) => owner === call.member.id) : [];
  return named.length > 0 ? named.slice(0, 1) : [onlyCharacter(call, "character")];
}

/** It is empty if the line names nobody, and then the campaign's default holds. */
function partyOf(
  call: Call,
  activity: Activity,
  { character, with: others = [], options }: ChatAction,
): CharacterState[] {
  const find = (typed: string): CharacterState[] =>
    findNamedCharacters(call, [typed], activity.gm ? findCharacter : findActive);
  const company = [...others, ...namedInOptions(activity, options)].flatMap(find);
  if (character === undefined && company.length === 0) return [];
  const leader = character === undefined ? leaderOf(call, activity, company) : find(character);
  return [...new Map([...leader, ...company].map((member) => [member.id, member])).values()];
}

/** "learn" or "craft" alone goes on with the one piece of work that is open. */
function openWork(activity: Activity, sheet: Character | undefined, options: Fields): Fields {
  const { id, main } = activity;
  if (main === undefined || options[main] !== undefined || !sheet) return {};
  const control = controlOf(activity.options.shape[main]);
  if (control !== "sheet:projects" && control !== "sheet:learning") return {};
  const open =
    control === "sheet:learning"
      ? Object.keys(Reflect.get(sheet, "learning"))
      : sheet.projects.filter((project) => sameName(project.activity ?? id, id)).map(nameOf);
  if (open.length > 1)
    throw refuse("ambiguous-name", `${sheet.name} could go on with ${listed(open, "or")}. Which one?`);
  return open.length === 1 ? { [main]: open[0] } : {};
}

function requestOf(call: Call, action: ChatAction): Fields {
  const { character: _character, with: _company, ...rest } = action;
  const { ruleset, house } = call.store;
  const activity = orThrow(findActivity(ruleset, house, action.activity));
  const named = partyOf(call, activity, action);
  const own = ownCharacters(call);
  const party = (named.length === 0 && own.length === 1 ? own : named).map(({ sheet }) => sheet);
  const options = {
    ...withFullNames({ activity, party, house }, action.options),
    ...openWork(activity, party[0], action.options),
  };
  return { ...rest, characters: named.length > 0 ? named.map(({ id }) => id) : undefined, options };
}

export const doActivity = operation({
  who: "member",
  summary: "Do an activity, naming as little as chat does",
  input: chatAction,
  run(call, input): Entry {
    const { character: _character, party: _party, ...entry } = call.perform(act, requestOf(call, input));
    return entry;
  },
});

export const weigh = operation({
  who: "member",
  summary: "Get the odds of an activity, naming as little as chat does",
  input: chatAction,
  reads: true,
  run: (call, input) => call.perform(odds, requestOf(call, input)),
});
