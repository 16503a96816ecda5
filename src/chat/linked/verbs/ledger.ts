// Verbs for the GM's ledger: statements, upkeep, debts, counters and notes.

import * as z from "zod";
import { entryField } from "../../../campaign/log/find.ts";
import type { Call } from "../../../campaign/operation.ts";
import * as operations from "../../../campaign/operations.ts";
import { STASH } from "../../../campaign/parties/stash.ts";
import { characterKey, PURSE, partyKey } from "../../../campaign/state.ts";
import { name } from "../../../engine/input/fields.ts";
import { formatMoney } from "../../../engine/sheet/money.ts";
import { counted } from "../../../engine/words.ts";
import { dateOf } from "../../../present/date.ts";
import { badCommand, typedValue } from "../../command/terms.ts";
import { addingCounter } from "../activities.ts";
import { intent, perform } from "../chat.ts";
import { characterOf } from "../names.ts";
import { listing, verb } from "../verb.ts";

const PAGE = 12;
const PAYER = "(<party>|<character>)";
const ofPayer = operations.settleDebt.input.pick({ character: true, party: true });

/** The name of a character or a party. */
function nameWith({ store: { state } }: Call, id: string): string | undefined {
  return state.get(characterKey(id))?.sheet.name ?? state.get(partyKey(id))?.name;
}

export const statement = verb({
  id: "statement",
  summary: "See where your coins, XP, banked time or a counter came from and went.",
  patterns: ["statement [<stash:party>|<character>] [<name:amount>]"],
  options: ofPayer.extend(operations.statement.input.pick({ amount: true, before: true }).shape),
  run({ call }, { character, party, amount, before }) {
    const page = { amount: amount.replace(/^banked\b.*/i, "allowance"), before, latest: true, limit: PAGE };
    const stash = party === STASH ? (characterOf(call, character).party ?? PURSE) : party;
    const id = stash ?? characterOf(call, character).id;
    const { isMoney, lines, previous, ...account } = perform(call, "statement", { ...page, characterId: id });
    const worded = (sum: number): string => (isMoney ? formatMoney(sum) : `${sum}`);
    const told = lines.map(({ date, text, change, balance }, at) =>
      at === 0
        ? `${text}: ${worded(balance)}`
        : `${date}: ${change > 0 ? "+" : ""}${worded(change)}, now ${worded(balance)}. ${text}`,
    );
    const older = `statement ${id} ${typedValue(amount)} before=${previous}`;
    return {
      title: account.name,
      sections: [{ heading: account.amount, lines: told }],
      buttons: previous === undefined ? [] : [{ label: "Earlier", command: older }],
      aside: true,
    };
  },
});

const DUE = `${PAYER} <name> <money:coins> every (<days:every>|<number:every> days)`;

export const upkeep = verb({
  id: "upkeep",
  summary: "See the recurring costs and incomes. The GM can add or end one.",
  patterns: [[`upkeep drop ${PAYER} <name>`, { drop: true }], `upkeep [${DUE}]`, [`income ${DUE}`, { income: true }]],
  example: "upkeep Mira Rent 5 gp every 7 days",
  options: operations.setUpkeep.input.partial().extend({ drop: z.boolean().optional().meta({ title: "End it" }) }),
  gm: true,
  run({ call }, { drop, name: called, coins, every, income, ...payer }) {
    if (called === undefined) {
      const { calendar } = call.store.state.get("policy");
      const lines = perform(call, "upkeep", {}).upkeep.map(
        (each) =>
          `${each.name}: ${nameWith(call, each.payer)} ${each.isIncome ? "gets" : "pays"} ${formatMoney(each.cp)} every ${counted(each.every, "day")}, next on ${dateOf(each.nextDay, calendar)}`,
      );
      return listing("Upkeep", lines, "Nobody has upkeep.");
    }
    if (drop) return intent("dropUpkeep", { ...payer, name: called });
    if (coins === undefined || every === undefined)
      throw badCommand('Say how much and how often, as in "5 gp every 7 days".');
    return intent("setUpkeep", { ...payer, name: called, coins, every, income });
  },
});

export const debt = verb({
  id: "pay-debt",
  summary: "Pay what you owe, as far as your coins go. The GM can forgive a debt.",
  patterns: [`pay debt [for ${PAYER}]`, [`forgive debt [for|of] ${PAYER}`, { forgive: true }]],
  example: "pay debt",
  options: operations.settleDebt.input,
  run: (_, options) => intent("settleDebt", options),
});

export const counter = verb({
  id: "counter",
  summary: "Add a counter, such as Renown, to every sheet. It then works wherever XP does.",
  patterns: ["counter add <name>"],
  example: "counter add Renown",
  options: z.strictObject({ name: name.meta({ title: "Name" }) }),
  gm: true,
  run: ({ call }, options) => addingCounter(call, options.name),
});

export const notes = verb({
  id: "notes",
  summary: "Read the GM's notes and reminders. Players get only those that are shared.",
  patterns: ["notes [[on] <character>]"],
  options: operations.notes.input,
  run({ secretCall: call }, options) {
    const { calendar } = call.store.state.get("policy");
    const lines = perform(call, "notes", options).notes.map(({ id, text, character, day, shared }) => {
      const labels = [
        character && nameWith(call, character),
        day !== undefined && dateOf(day, calendar),
        shared ? "shared" : "secret",
      ];
      return `${typeof id === "number" ? `#${id}` : "From the roster"} (${labels.filter(Boolean).join(", ")}) ${text}`;
    });
    return listing("Newest first", lines.reverse(), "There are no notes.");
  },
});

const NOTE = "[(on|about) <character>] (: <text>|<quoted:text>)";

export const note = verb({
  id: "note",
  summary: "Write a secret note or a reminder, share one with the players, or remove one.",
  patterns: [
    `note ${NOTE}`,
    `remind [me] (in <days:inDays>|on day <number:day>|on <name:date>) ${NOTE}`,
    ["note share <entry>", { shared: true }],
    ["note drop (<entry>|roster <character>)", { drop: true }],
  ],
  example: "note on Mira: She owes the duke a favour",
  options: operations.addNote.input.partial().extend({
    entry: entryField.optional().meta({ description: "The number of a note that is already written." }),
    drop: z.boolean().optional().meta({ title: "Remove it" }),
  }),
  gm: true,
  run(_, { entry, drop, text, shared = false, ...about }) {
    const noteId = entry ?? (text === undefined ? about.character : undefined);
    if (noteId !== undefined && drop) return { ...intent("dropNote", { noteId }), isPrivate: true };
    if (entry !== undefined) return { ...intent("shareNote", { noteId: entry, shared }), isPrivate: !shared };
    if (text === undefined)
      throw badCommand("Put the note after a colon, as in: note on Mira: She owes the duke a favour");
    return { ...intent("addNote", { ...about, text, shared }), isPrivate: !shared };
  },
});
