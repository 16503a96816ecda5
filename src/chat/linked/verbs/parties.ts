import * as z from "zod";
import { partyMeantBy } from "../../../campaign/characters/groups.ts";
import { entryField } from "../../../campaign/log/find.ts";
import * as operations from "../../../campaign/operations.ts";
import { overviewFor } from "../../../campaign/overview/view.ts";
import { formatMoney, worth } from "../../../engine/sheet/money.ts";
import { quoted } from "../../../engine/words.ts";
import type { Message } from "../../../present/messages/message.ts";
import { badCommand } from "../../command/terms.ts";
import { type Chat, intent } from "../chat.ts";
import { isUnmarked } from "../doubts.ts";
import { characterOf } from "../names.ts";
import { characterOption, verb } from "../verb.ts";
import { pendingIn } from "./approvals.ts";
import { briefOf, cutShort, inPlay } from "./sheets.ts";

const { partyId, add, remove } = operations.changeParty.input.shape;

function overview(chat: Chat, only: string | undefined): Message {
  const { name, date, purse, members, parties, projects } = overviewFor(chat.call);
  const players = new Map(members.map((member) => [member.id, member.name]));
  const shown = inPlay(chat.call, only);
  const linesOf = (party: string | undefined): string[] =>
    shown
      .filter((view) => view.party === party)
      .map(
        (view) =>
          `${view.character.name} (${view.player ?? players.get(view.owner) ?? "nobody's"}): ${briefOf(chat, view)}`,
      );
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
    sections: only ? groups.filter(({ id }) => id === only) : [...groups, ...others],
    footer: cutShort(shown),
    aside: true,
  };
}

export const party = verb({
  id: "party",
  summary: "See every character, or make a party and change who is in it.",
  patterns: [
    "party [<party:name>]",
    "party <party:name> ([add] <who:add>|remove <who:remove>)",
    "party <name> [:|with] <who:add>",
    "add <who:add> to <party:name>",
    "remove <who:remove> from <party:name>",
  ],
  example: "party Crows Mira, Wren",
  options: z.strictObject({
    name: partyId.optional().meta({ description: "A party, or the name of a new one." }),
    add,
    remove,
  }),
  run(chat, { name, ...changes }, { unquoted }) {
    const known = name === undefined ? undefined : partyMeantBy(chat.call, name);
    if (changes.add.length + changes.remove.length === 0) {
      if (name === undefined || known) return overview(chat, known?.id);
      throw badCommand(`There is no party ${quoted(name)}. To make one, list its members after its name.`);
    }
    if (name === undefined) throw badCommand("Name the party first, as in: party Crows Mira, Wren");
    if (known || changes.remove.length > 0) return intent("changeParty", { partyId: known?.id ?? name, ...changes });
    // "party hard Wren" reads like "party Crows Wren".
    const doubt = isUnmarked(name, unquoted)
      ? `There is no party ${quoted(name)} yet, so this would make one.`
      : undefined;
    return { ...intent("createParty", { name, characters: changes.add }), doubt };
  },
});

export const leave = verb({
  id: "leave",
  summary: "Leave a group activity, or your party.",
  patterns: ["leave [<entry>|<party>] [as <character>]"],
  example: "leave 12",
  options: characterOption.extend({ entry: entryField.optional(), party: partyId.optional() }),
  run({ call }, { entry, party: left, character }) {
    if (entry !== undefined) return intent("decline", { entry });
    const { id } = characterOf(call, character);
    if (left !== undefined) return intent("changeParty", { partyId: left, remove: [id] });
    const [proposal, another] = pendingIn(call).filter(
      ({ waiting, characters }) => waiting?.open && characters.some((member) => member.id === id),
    );
    if (!proposal || another) throw badCommand("Say what to leave: the number of a group activity, or a party's name.");
    return intent("decline", { entry: proposal.id });
  },
});

export const disband = verb({
  id: "disband",
  summary: "Disband a party. Its stash goes to the campaign's.",
  patterns: ["disband <party>"],
  example: "disband Wolves",
  options: z.strictObject({ party: partyId }),
  gm: true,
  run: (_, options) => intent("disbandParty", { partyId: options.party }),
});
