import * as z from "zod";
import { actionFields, gmChangeFields } from "../../campaign/actions/terms.ts";
import { ownCharacterField } from "../../campaign/characters/find.ts";
import { groupFields } from "../../campaign/characters/groups.ts";
import { read } from "../../engine/input/input.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Activity } from "../../engine/run/activity.ts";
import type { Message } from "../../present/messages/message.ts";
import { oddsMessage, titleOf } from "../../present/messages/results.ts";
import { fill } from "../command/fill.ts";
import { withPhrasesRead } from "../command/phrases.ts";
import { formOf } from "../command/slots.ts";
import type { Term } from "../command/terms.ts";
import { badCommand } from "../command/terms.ts";
import type { Chat } from "./channel-campaign.ts";
import { posted } from "./posting.ts";

export const GM_FIELDS = { faces: gmChangeFields.faces, free: gmChangeFields.free };

const { ask, repeat, note, leave, open: group } = actionFields;
const requestFields = z.strictObject({
  character: ownCharacterField,
  with: groupFields.characters,
  ...{ group, ask, repeat, note, leave },
  ...GM_FIELDS,
});

export async function act(chat: Chat, activity: Activity, terms: readonly Term[], odds = false): Promise<Message> {
  const form = { ...formOf(activity), request: requestFields.shape };
  const { options, request } = fill(form, withPhrasesRead(activity, terms, chat.names));
  const { group: open, ...fields } = orThrow(read(requestFields, request));
  const action = { activity: activity.id, options, open, ...fields };
  if (!odds) return posted(chat, await chat.call("doActivity", action));
  return oddsMessage(titleOf({ ruleset: chat.ruleset, activity }), await chat.call("weigh", action));
}

/** The campaign's activity of some kind, such as its journey. `what` names the kind in a refusal. */
export function activityIn({ subjects, ruleset }: Chat, what: string, isIt: (activity: Activity) => unknown): Activity {
  const found = subjects.find(({ activity }) => isIt(activity));
  if (!found) throw badCommand(`${ruleset.title} has no rules for ${what}.`);
  return found.activity;
}
