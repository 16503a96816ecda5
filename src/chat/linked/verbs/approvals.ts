import * as z from "zod";
import { canApproveInBulk } from "../../../campaign/approvals/costs.ts";
import { ownCharacterField } from "../../../campaign/characters/find.ts";
import type { Entry } from "../../../campaign/contract/entries.ts";
import { entryField, ofEntry } from "../../../campaign/log/find.ts";
import type { Call } from "../../../campaign/operation.ts";
import * as operations from "../../../campaign/operations.ts";
import { name } from "../../../engine/input/fields.ts";
import { beginningWith, hasNamed } from "../../../engine/names.ts";
import { activitiesOf } from "../../../engine/run/request.ts";
import type { Message } from "../../../present/messages/message.ts";
import { fill } from "../../command/fill.ts";
import { slotsOf } from "../../command/slots.ts";
import { badCommand, type Term } from "../../command/terms.ts";
import { GM_FIELDS } from "../activities.ts";
import { type Intent, intent, perform } from "../chat.ts";
import { playedBy } from "../names.ts";
import { logLine } from "../results.ts";
import { listing, type VerbResult, verb } from "../verb.ts";

const PAGE = 10;

export function pendingIn(call: Call): Entry[] {
  return perform(call, "log", { status: "pending", limit: 100 }).entries;
}

function listOfWaiting(entries: readonly Entry[], isAsking = false): Message {
  const shown = entries.slice(0, PAGE);
  return {
    title: "Waiting",
    ...listing("Newest first", shown.map(logLine), "Nothing waits."),
    ...(isAsking && shown.length > 0 && { text: "Say which, by its number." }),
    footer: entries.length > PAGE ? "There are more, which the campaign's board lists." : undefined,
    buttons: shown.map(({ id }) => ({ label: `See #${id}`, command: `show ${id}` })),
  };
}

/** Settles the entry that was named, or else the only one that waits for the caller. Otherwise it asks which. */
function settle(
  call: Call,
  entry: number | undefined,
  isMeant: (entry: Entry) => boolean,
  decide: (entry: number) => Intent,
): VerbResult {
  if (entry !== undefined) return decide(entry);
  const own = call.member.role === "gm" ? [] : playedBy(call).map(({ id }) => id);
  const waitsForCaller = ({ waiting, by }: Entry): boolean =>
    call.member.role === "gm" ||
    by.id === call.member.id ||
    Boolean(waiting?.consent.some(({ id }) => own.includes(id)));
  const entries = pendingIn(call).filter((each) => waitsForCaller(each) && isMeant(each));
  const [only, another] = entries;
  // Approving a chat account's link gives it a GM's rights, so that request must be named by its number.
  return only && !another && only.kind !== "people" ? decide(only.id) : listOfWaiting(entries, true);
}

function isAbout(character: string | undefined): (entry: Entry) => boolean {
  return ({ characters, by }) => character === undefined || beginningWith(character, [...characters, by]).length > 0;
}

function approval(call: Call, entry: number, pairs: readonly Term[]): Intent {
  if (pairs.length === 0) return intent("approve", { entry });
  const { activity: id } = perform(call, "entry", { entry });
  const activity = activitiesOf(call.store.ruleset, call.store.house).find((each) => each.id === id);
  if (!activity) throw badCommand(`Entry ${entry} is not an activity, so it takes no options.`);
  const { options, request: dice } = fill({ ...slotsOf(activity), request: GM_FIELDS }, pairs);
  return intent("approve", { entry, options, ...dice });
}

const whose = ownCharacterField.meta({ description: "Whose request it is, instead of its number." });

export const approve = verb({
  id: "approve",
  summary: "Say yes to what waits for you. The GM may add options, or approve all.",
  patterns: [["approve all", { all: true }], "approve [<entry>|<entries>|<character>]"],
  example: "approve 12",
  options: operations.approveAll.input.extend({
    entry: entryField.optional(),
    character: whose,
    all: z.boolean().optional().meta({ title: "All", description: "GM only: everything that waits." }),
  }),
  takes: "options",
  run({ call }, { all, entries, entry, character }, { pairs }) {
    if (!all && !entries) return settle(call, entry, isAbout(character), (id) => approval(call, id, pairs));
    if (pairs.length > 0 || character) throw badCommand("Approve several as they are, or one with changes.");
    // The requests are named here, so that a button that asks first approves no later one.
    const named =
      entries ??
      pendingIn(call)
        .filter(canApproveInBulk)
        .map(({ id }) => id);
    return named.length > 0 ? intent("approveAll", { entries: named }) : listOfWaiting(pendingIn(call), true);
  },
});

export const overrule = verb({
  id: "overrule",
  summary: "Approve a request in place of one player who has not agreed to it.",
  patterns: ["overrule <name:player> [on] <entry>", "overrule [<entry>] <name:player>"],
  example: "overrule Bo 12",
  options: ofEntry.partial().extend({ player: name.meta({ title: "Player" }) }),
  gm: true,
  run({ call }, { entry, player }) {
    const isAwaited = ({ waiting }: Entry): boolean => hasNamed(waiting?.players ?? [], player);
    const outcome = settle(call, entry, isAwaited, (id) => intent("approve", { entry: id, overrule: player }));
    return "operation" in outcome
      ? { ...outcome, doubt: `This would overrule ${player}, who has not agreed.` }
      : outcome;
  },
});

export const start = verb({
  id: "start",
  summary: "Start the group activity that you proposed, with whoever has joined.",
  patterns: ["start [<entry>]"],
  example: "start 12",
  options: ofEntry.partial(),
  run: ({ call }, { entry }) =>
    settle(
      call,
      entry,
      ({ waiting }) => Boolean(waiting?.open),
      (id) => intent("approve", { entry: id }),
    ),
});

export const decline = verb({
  id: "decline",
  summary: "Say no to what waits for you, or call off your own request.",
  patterns: ["decline <entry> [:|,] [<text:reason>]", "decline [<character>] [: <text:reason>]"],
  example: "decline 12 not in this town",
  options: operations.decline.input.partial().extend({ character: whose }),
  run: ({ call }, { entry, character, reason }) =>
    settle(call, entry, isAbout(character), (id) => intent("decline", { entry: id, reason })),
});

export const waiting = verb({
  id: "waiting",
  summary: "See what waits for approval.",
  run: ({ call }) => listOfWaiting(pendingIn(call)),
});
