import { sharedProjects } from "../../campaign/menu/activity-jobs.ts";
import { matching } from "../../campaign/menu/offers.ts";
import { type Named, nameOf, namesOnSheet } from "../../engine/names.ts";
import { activitiesOf } from "../../engine/run/request.ts";
import { MESSAGE_LIMITS, type Message } from "../../present/messages/message.ts";
import { type Chat, perform } from "./chat.ts";
import { characterOf, playedBy } from "./names.ts";
import { CORE_VERBS, VERBS } from "./verbs/index.ts";

/** A value that is still being typed, for a platform that completes values. */
export interface Unfinished {
  /** The control of its option, or "command". */
  readonly control: string;
  readonly typed: string;
  readonly character?: string;
  /** Only the sender's own characters will do. */
  readonly own?: boolean;
}

function namesFor({ call }: Chat, { control, character, own }: Unfinished): readonly Named[] {
  const { ruleset, house, state } = call.store;
  if (control === "command") {
    // The campaign's own activities come first, as no other command lists them.
    const ids = activitiesOf(ruleset, house).map(({ id }) =>
      CORE_VERBS.some((verb) => verb.id === id) ? `${ruleset.id} ${id}` : id,
    );
    return [...ids.reverse(), ...VERBS.map(({ id }) => id)];
  }
  if (control === "member") return own ? playedBy(call) : state.cards({ active: 1 });
  if (control === "for-sale") return perform(call, "prices", {}).prices;
  const shared = control === "sheet:projects" ? sharedProjects(call) : [];
  return [...namesOnSheet(characterOf(call, character).character, control), ...shared];
}

/** The names that hold what has been typed so far, as a list of choices. */
export function suggestionsFor(chat: Chat, unfinished: Unfinished): Message {
  const names = matching(namesFor(chat, unfinished).map(nameOf), unfinished.typed, (name) => name);
  const choices = names.slice(0, MESSAGE_LIMITS.choices).map((label) => ({ label, command: label }));
  return { list: { label: "Suggestions", choices }, aside: true };
}
