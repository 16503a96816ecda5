import * as z from "zod";
import { characterField, ownCharacters } from "../../../campaign/characters/find.ts";
import { ALREADY_LINKED } from "../../../campaign/chat-links/codes.ts";
import { channelId } from "../../../campaign/chat-links/links.ts";
import type { Life } from "../../../campaign/contract/views.ts";
import { entryField } from "../../../campaign/log/find.ts";
import * as operations from "../../../campaign/operations.ts";
import { name } from "../../../engine/input/fields.ts";
import { findNamed } from "../../../engine/names.ts";
import { RULESETS } from "../../../rules/index.ts";
import { blank } from "../../command/blanks.ts";
import { badCommand } from "../../command/terms.ts";
import { spelt } from "../../command/tokens.ts";
import { menuMessage } from "../../flow/flow.ts";
import { intent, perform } from "../chat.ts";
import { characterOf } from "../names.ts";
import { characterOption, type Verb, verb } from "../verb.ts";
import { pendingIn } from "./approvals.ts";

export const menu = verb({
  id: "menu",
  summary: "See what you can do now, as buttons.",
  patterns: ["menu [<character>|<entry>]"],
  options: characterOption.extend({ entry: entryField.optional() }),
  run: (chat, about) => menuMessage(chat, about),
});

export const board = verb({
  id: "board",
  summary: "Get your own link to the campaign's board, in private.",
  actsItself: true,
  run({ call: { store, member, origin }, sender }) {
    if (!sender.repliesInPrivate) {
      return {
        text: "The link signs you in, so only you may see it.",
        buttons: [{ label: "Show it to me", command: "board" }],
        aside: true,
      };
    }
    const url = `${origin}/#/campaign/${store.id}/key/${store.members.issueFurtherKey(member.id)}`;
    return {
      text: `This link signs you in as ${member.name}, so keep it to yourself.`,
      link: { label: "Open the board", url },
      aside: true,
    };
  },
});

export const newCampaignOptions = z.strictObject({
  ruleset: z
    .enum(RULESETS.map(({ id }) => id))
    .optional()
    .meta({ title: "Rule set" }),
  name: name.optional().meta({ title: "Campaign name" }),
});

/** In a channel that has no campaign, the Worker carries it out. */
export const newCampaign = verb({
  id: "new",
  summary: "Start a campaign in this channel, with you as its GM.",
  patterns: ["new <rules:ruleset> [<text:name>]"],
  blanks: {
    rules: blank(4, (tokens) => {
      const typed = spelt(tokens).replace(/ and /i, " & ");
      return RULESETS.find(({ id, title }) => findNamed([id, title], typed))?.id;
    }),
  },
  example: "new shadowdark The Weir Marches",
  options: newCampaignOptions,
  gm: true,
  run() {
    throw ALREADY_LINKED;
  },
});

export const join = verb({
  id: "join",
  summary: "Join this channel's campaign, a party or, by its number, a group activity.",
  patterns: ["join <entry> [[as] <character>]", "join <party> [as <character>]", "join [as <name>|<Name:name>]"],
  options: operations.joinAction.input.partial().extend({
    party: name.optional().meta({ title: "Party" }),
    name: name.optional().meta({ title: "Name", description: "Yours, as a player. Default: your name in chat." }),
  }),
  joins: true,
  run({ call, sender }, { entry, party, character, name: called }) {
    if (entry !== undefined) return intent("joinAction", { entry, character });
    if (party !== undefined) return intent("changeParty", { partyId: party, add: [characterOf(call, character).id] });
    // For someone who plays already, the word alone can only mean an open activity.
    const playsAlready = ownCharacters(call, 1).length > 0;
    const [proposal, another] = playsAlready && !called ? pendingIn(call).filter(({ waiting }) => waiting?.open) : [];
    if (proposal && !another) return intent("joinAction", { entry: proposal.id, character });
    return {
      text: `${call.member.name} is in the campaign.`,
      footer: playsAlready
        ? undefined
        : `Make or claim a character from the menu, or type: ${sender.prefix}create Mira thief level 2 80gp`,
      buttons: [{ label: "Menu", command: "menu" }],
    };
  },
});

export const claim = verb({
  id: "claim",
  summary: "Ask to play a character that the campaign already has.",
  patterns: ["claim [<character>]"],
  example: "claim Torvald",
  options: z.strictObject({ character: characterField.optional() }),
  joins: true,
  run: (chat, { character }) =>
    character ? intent("assignCharacter", { characterId: character }) : menuMessage(chat, { near: ["claim", "play"] }),
});

export const unlink = verb({
  id: "unlink",
  summary: "Unlink this channel from its campaign.",
  gm: true,
  actsItself: true,
  run({ call, sender: { address } }) {
    if (!address) throw badCommand("That can only be typed in the channel itself.");
    perform(call, "dropChannel", { channelId: channelId(address) });
    return { text: `This channel is no longer linked to ${call.store.state.get("policy").name}.` };
  },
});

function lifeVerb(id: string, life: Life, summary: string): Verb {
  return verb({
    id,
    summary,
    patterns: [`${id} <character> [: <text:note>]`],
    example: `${id} Wren`,
    options: z.strictObject({ character: characterField, note: operations.setLife.input.shape.note }),
    gm: true,
    run: (_, { character, note }) => intent("setLife", { characterId: character, life, note }),
  });
}

export const dead = lifeVerb("dead", "dead", "Mark a character as dead.");
export const retire = lifeVerb("retire", "retired", "Retire a character.");
export const revive = lifeVerb("revive", "active", "Bring back a character who is dead or retired.");
