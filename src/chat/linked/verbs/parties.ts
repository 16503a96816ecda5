import * as z from "zod";
import type { Ref } from "../../../campaign/contract/entries.ts";
import { entryField } from "../../../campaign/log/ledger.ts";
import * as operations from "../../../campaign/operations.ts";
import { findNamed, fold } from "../../../engine/names.ts";
import { formatMoney, worth } from "../../../engine/sheet/money.ts";
import { quoted } from "../../../engine/words.ts";
import type { Message } from "../../../present/messages/message.ts";
import { badCommand } from "../../command/terms.ts";
import { keywordOf, Words } from "../../command/words.ts";
import type { Chat } from "../channel-campaign.ts";
import { posted, postedById } from "../posting.ts";
import { OF_CHARACTER, verb } from "../verb.ts";
import { pendingIn } from "./approvals.ts";
import { standingOf } from "./sheets.ts";

const { partyId, add, remove } = operations.changeParty.input.shape;

function partyNamed({ parties, names }: Chat, text: string): Ref | undefined {
  const typed = names.plain(text);
  return parties.find(({ id }) => id === typed) ?? findNamed(parties, typed);
}

async function overview(chat: Chat, only: Ref | undefined): Promise<Message> {
  const { name, date, purse, members, characters, parties, projects } = await chat.call("view", {});
  const players = new Map(members.map((member) => [member.id, member.name]));
  const linesOf = (party: string | undefined): string[] =>
    characters
      .filter((view) => view.life === "active" && view.party === party)
      .map((view) => `${view.character.name} (${players.get(view.owner) ?? "nobody's"}): ${standingOf(chat, view)}`);
  const groups = parties.map(({ id, name: called, stash }) => ({
    id,
    heading: `${called} (stash: ${formatMoney(worth(stash.coins))})`,
    lines: linesOf(id),
  }));
  const others = [
    { heading: parties.length > 0 ? "In no party" : "Characters", lines: linesOf(undefined) },
    { heading: "Projects", lines: projects.map((project) => `${project.name}: ${project.progress}/${project.goal}`) },
  ];
  return {
    title: name,
    text: `${date}.${parties.length > 0 ? "" : ` The party's purse holds ${formatMoney(worth(purse))}.`}`,
    sections: only ? groups.filter(({ id }) => id === only.id) : [...groups, ...others],
    aside: true,
  };
}

const CHANGING_MEMBERS = ["add", "remove", "invite"];

export const party = verb({
  id: "party",
  synonyms: ["parties", "characters", "who", "new party", "create party", "form party", ...CHANGING_MEMBERS],
  summary: "See every character, or make a party and change who is in it.",
  example: "party Wolves Mira, Torvald",
  options: z.strictObject({
    name: partyId.optional().meta({ description: "A party, or the name of a new one." }),
    add,
    remove,
  }),
  main: "name",
  fits(words, chat, word) {
    if (word === "who") return words.isEmpty;
    if (!CHANGING_MEMBERS.includes(word)) return true;
    return (
      words.takeClause(["to", "from"], { accepts: ({ text }) => partyNamed(chat, text) !== undefined }) !== undefined &&
      chat.names.startWithName(words)
    );
  },
  phrase(words, chat, word) {
    const { names } = chat;
    if (CHANGING_MEMBERS.includes(word)) {
      return { name: words.takeClause(["to", "from"])?.text, [word === "remove" ? word : "add"]: names.takeAll(words) };
    }
    words.takeFirst("create", "new");
    const leavers = names.takeAll(words.takeClause(["remove", "without", "drop"], { until: ["add"] }));
    const clause = words.takeClause(["add", "with"], { until: [] });
    // A new party's name runs up to its first member.
    const end = words.terms.findIndex(
      (_, index) => index > 0 && chat.characters.some(({ name }) => beginsWithName(words, index, name)),
    );
    const name =
      words.takeName((text) => partyNamed(chat, text) !== undefined) ??
      new Words(words.terms.splice(0, end < 0 ? words.terms.length : end)).text;
    return { name: name || undefined, add: names.takeAll(clause ?? words), remove: leavers };
  },
  async run(chat, { name, ...changes }) {
    const known = name === undefined ? undefined : partyNamed(chat, name);
    if (changes.add.length + changes.remove.length === 0) {
      if (name === undefined || known) return overview(chat, known);
      throw badCommand(`There is no party ${quoted(name)}. To make one, list its members after its name.`);
    }
    if (name === undefined) throw badCommand(`Name the party first, as in: ${party.example}`);
    if (known || changes.remove.length > 0)
      return posted(chat, await chat.call("changeParty", { partyId: known?.id ?? name, ...changes }));
    return postedById(chat, (await chat.call("createParty", { name, characters: changes.add })).entry);
  },
});

function beginsWithName(words: Words, at: number, name: string): boolean {
  const [first = ""] = name.split(" ");
  return (
    fold(keywordOf(words.terms[at]).split(",")[0] ?? "") === fold(first) ||
    fold(words.terms[at]?.value ?? "") === fold(name)
  );
}

export const leave = verb({
  id: "leave",
  summary: "Leave a group activity, or your party.",
  example: "leave 12",
  options: OF_CHARACTER.extend({ entry: entryField.optional(), party: partyId.optional() }),
  main: "party",
  async run(chat, { entry, party: named, character }) {
    if (entry !== undefined) return posted(chat, await chat.call("decline", { entry }));
    const { id } = await chat.call("sheetOf", { character });
    const left = named === undefined ? undefined : partyNamed(chat, named);
    if (left) return posted(chat, await chat.call("changeParty", { partyId: left.id, remove: [id] }));
    const [proposal, another] = (await pendingIn(chat)).filter(
      ({ waiting, characters }) => waiting?.open && characters.some((member) => member.id === id),
    );
    if (!proposal || another) throw badCommand("Say what to leave: the number of a group activity, or a party's name.");
    return posted(chat, await chat.call("decline", { entry: proposal.id }));
  },
});

export const disband = verb({
  id: "disband",
  summary: "Disband a party. Its stash goes to the campaign's.",
  example: "disband Wolves",
  options: z.strictObject({ party: partyId }),
  main: "party",
  gm: true,
  run: async (chat, options) => posted(chat, await chat.call("disbandParty", { partyId: options.party })),
});
