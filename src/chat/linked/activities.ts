// Turns an activity's line into a request. A line names less than a request does, and the rest is filled in here.

import * as z from "zod";
import { actionFields, gmChangeFields } from "../../campaign/actions/terms.ts";
import {
  findActive,
  findCharacter,
  onlyCharacter,
  ownCharacterField,
  ownCharacters,
} from "../../campaign/characters/find.ts";
import { findNamedCharacters, groupFields } from "../../campaign/characters/groups.ts";
import { openWork } from "../../campaign/menu/activity-jobs.ts";
import type { Call } from "../../campaign/operation.ts";
import { STASH } from "../../campaign/parties/stash.ts";
import type { RequestOf } from "../../campaign/registry.ts";
import { type CharacterState, PURSE } from "../../campaign/state.ts";
import { read } from "../../engine/input/input.ts";
import { isRecord } from "../../engine/records.ts";
import { orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import type { Activity, Options } from "../../engine/run/activity.ts";
import { activitiesOf } from "../../engine/run/request.ts";
import { countersOf } from "../../engine/sheet/amounts.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { quoted } from "../../engine/words.ts";
import { oddsMessage, titleOf } from "../../present/messages/results.ts";
import type { Filled } from "../command/fill.ts";
import { controlOf, withFullNames } from "../command/full-names.ts";
import { type Slots, slotsOf } from "../command/slots.ts";
import { badCommand } from "../command/terms.ts";
import { answersUnder, type Chat, type Intent, intent, perform } from "./chat.ts";
import { type NewCounter, newCounterIn, newItemIn, newNameIn, unknownGoalIn } from "./doubts.ts";
import { runIntent } from "./results.ts";
import type { VerbResult } from "./verb.ts";

export const GM_FIELDS = { faces: gmChangeFields.faces, free: gmChangeFields.free };

const { ask, repeat, note, leave, allowance, open: group } = actionFields;
const requestFields = z.strictObject({
  character: ownCharacterField,
  with: groupFields.characters,
  ...{ group, ask, repeat, note, leave, allowance },
  fromStash: z
    .union([z.boolean(), z.enum([STASH, PURSE])])
    .transform(Boolean)
    .optional()
    .meta(actionFields.fromStash.meta() ?? {}),
  ...GM_FIELDS,
});

export function activitySlots(activity: Activity): Slots {
  return { ...slotsOf(activity), request: requestFields.shape };
}

/** The campaign's activity of some kind, such as its journey. `what` names the kind in a refusal. */
export function activityIn(
  { store: { ruleset, house } }: Call,
  what: string,
  isIt: (activity: Activity) => unknown,
): Activity {
  const found = activitiesOf(ruleset, house).find(isIt);
  if (!found) throw badCommand(`${ruleset.title} has no rules for ${what}.`);
  return found;
}

/** The names of those who take part because an option names them, such as a patient or someone who pays a share. */
function namedInOptions(activity: Activity, options: Options): string[] {
  return Object.entries(options).flatMap(([key, value]) => {
    const control = controlOf(activity.options.shape[key]);
    if (control === "shares" && isRecord(value)) return Object.keys(value);
    const isServed = control === "member" && activity.who === "actor-for-others";
    return isServed ? [value].flat().filter((typed) => typeof typed === "string") : [];
  });
}

/** If a line names only company, the caller's character leads. A GM can also act for the company alone. */
function leaderOf(call: Call, activity: Activity, company: readonly CharacterState[]): CharacterState[] {
  const own = ownCharacters(call, 2);
  if (activity.gm || (call.member.role === "gm" && own.length !== 1 && activity.who !== "actor-for-others")) return [];
  const named = own.length > 1 ? company.filter(({ owner }) => owner === call.member.id) : [];
  return named.length > 0 ? named.slice(0, 1) : [onlyCharacter(call, "character")];
}

/** Those who take part. If the line names nobody the list is empty, and the campaign chooses as it does for any request. */
function partyOf(
  call: Call,
  activity: Activity,
  character: string | undefined,
  others: readonly string[],
): CharacterState[] {
  const find = (typed: string): CharacterState[] =>
    findNamedCharacters(call, [typed], activity.gm ? findCharacter : findActive);
  const company = others.flatMap(find);
  if (character === undefined && company.length === 0) return [];
  const leader = character === undefined ? leaderOf(call, activity, company) : find(character);
  return [...new Map([...leader, ...company].map((member) => [member.id, member])).values()];
}

/** Typed without a name, "learn" or "craft" continues the character's unfinished work, if there is only one piece. */
function onlyOpenWork(activity: Activity, sheet: Character | undefined, options: Options): Options {
  const { main } = activity;
  if (main === undefined || options[main] !== undefined || !sheet) return {};
  const [only, another] = openWork(activity, sheet);
  return only && !another ? { [main]: only.name } : {};
}

function oddsReply(chat: Chat, activity: Activity, input: RequestOf<"odds">): VerbResult {
  const title = titleOf({ ruleset: chat.call.store.ruleset, activity });
  const open = orRefusal(() => perform(chat.call, "odds", input));
  if (!(open instanceof Refusal)) return oddsMessage(title, open);
  // Odds that players may not know go to the GM alone.
  return { ...oddsMessage(title, perform(chat.secretCall, "odds", input)), aside: true };
}

/** Adds a counter to the house rules. */
export function addingCounter({ store }: Call, name: string): Intent {
  return intent("changeSettings", { houseRules: { counters: [...countersOf(store.house), { name }] } });
}

/** Offers to add a counter to the house rules, and then to award it. */
function withNewCounter(
  chat: Chat,
  { name, count }: NewCounter,
  award: RequestOf<"act"> & { options: Options },
): VerbResult {
  const { store } = chat.call;
  const options = {
    ...award.options,
    items: undefined,
    counters: { ...(isRecord(award.options.counters) && award.options.counters), [name]: count },
  };
  const change = {
    ...addingCounter(chat.call, name),
    next: intent("act", { ...award, options }),
    doubt: `There is no counter ${quoted(name)} yet. This would add it, and then award ${count} ${name}. If it is an item, put its name in quotes.`,
  };
  // If the award would be refused, that is said now and not after the button.
  store.tentatively(() => runIntent(chat, change));
  return change;
}

export function activityRequest(
  chat: Chat,
  activity: Activity,
  filled: Pick<Filled, "options" | "request">,
  { odds = false, unquoted = [] }: { odds?: boolean; unquoted?: readonly string[] } = {},
): VerbResult {
  const { call } = chat;
  const { character, with: company = [], group: open, ...fields } = orThrow(read(requestFields, filled.request));
  const named = partyOf(call, activity, character, [...company, ...namedInOptions(activity, filled.options)]);
  const own = named.length === 0 ? ownCharacters(call, 2) : [];
  const party = (own.length === 1 ? own : named).map(({ sheet }) => sheet);
  const options = {
    ...withFullNames({ activity, party, house: call.store.house }, filled.options),
    ...onlyOpenWork(activity, party[0], filled.options),
  };
  const characters = named.length > 0 ? named.map(({ id }) => id) : undefined;
  const input = { activity: activity.id, options, characters, open, ...fields };
  if (odds) return oddsReply(chat, activity, input);

  const next = {
    offer: `do-${activity.shop ? "buy" : activity.id}`,
    character: named[0]?.id,
    answers: {
      ...answersUnder("options", options),
      ...fields,
      open,
      characters: named.length > 1 ? characters : undefined,
    },
  };
  const isBare = Object.keys(options).length === 0 && fields.allowance === undefined;
  if (isBare && activity.shop) return next;
  if (isBare && activity.loot) return { offer: "award-xp", answers: { characters } };
  const counter = activity.loot && newCounterIn(call, options.items, unquoted, party);
  if (counter) return withNewCounter(chat, counter, input);
  const doubt = activity.loot
    ? newItemIn(call, options.items, unquoted, party)
    : (unknownGoalIn(call, activity, options, unquoted) ?? newNameIn(call, activity, options, unquoted, party[0]));
  return { ...intent("act", input), doubt, ifIncomplete: next };
}
