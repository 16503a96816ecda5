import * as z from "zod";
import { characterField } from "../../../campaign/characters/find.ts";
import type { Life } from "../../../campaign/contract/views.ts";
import * as operations from "../../../campaign/operations.ts";
import { name } from "../../../engine/input/fields.ts";
import { findNamed } from "../../../engine/names.ts";
import { addressOf, nameIn } from "../../delivery.ts";
import type { Chat } from "../channel-campaign.ts";
import { posted } from "../posting.ts";
import type { Verb } from "../verb.ts";
import { NO_OPTIONS, verb } from "../verb.ts";
import { pendingIn } from "./approvals.ts";

export function joining({ delivery }: Chat, called?: string): { joinAs: string } {
  return { joinAs: called ?? nameIn(delivery) ?? "Player" };
}

export const join = verb({
  id: "join",
  summary: "Join this channel's campaign, a party or, by its number, a group activity.",
  example: "join 12",
  options: operations.joinAction.input.partial().extend({
    name: name.optional().meta({ title: "Name", description: "Yours, as a player. Default: your name in chat." }),
  }),
  main: "name",
  phrase(words) {
    words.take("as");
    return {};
  },
  async run(chat, { entry, character, name: called }) {
    if (entry !== undefined)
      return posted(chat, await chat.call("joinAction", { entry, character: character ?? called }));
    if (chat.you && called !== undefined) {
      const party = findNamed(chat.parties, chat.names.plain(called));
      const { id } = party ? await chat.call("sheetOf", { character }) : { id: "" };
      if (party) return posted(chat, await chat.call("changeParty", { partyId: party.id, add: [id] }));
    }
    // For someone who plays already, the word can only mean an open activity.
    const [proposal, another] =
      chat.own.length > 0 ? (await pendingIn(chat)).filter(({ waiting }) => waiting?.open) : [];
    if (proposal && !another) return posted(chat, await chat.call("joinAction", { entry: proposal.id, character }));

    const member = await chat.call("enrolled", {}, joining(chat, called));
    const lines = ["create Mira thief level 2 80gp", claim.example].map((example) => chat.delivery.prefix + example);
    return {
      text: `${member.name} is in the campaign.`,
      sections: [{ heading: "Make a character, or take one on", lines }],
    };
  },
});

export const claim = verb({
  id: "claim",
  synonyms: ["play"],
  summary: "Ask to play a character that the campaign already has.",
  example: "claim Torvald",
  options: z.strictObject({ character: characterField }),
  main: "character",
  fits: ({ text }, { names }, word) => word === "claim" || names.isName(text),
  run: async (chat, { character }) =>
    posted(chat, await chat.call("assignCharacter", { characterId: character }, joining(chat))),
});

export const unlink = verb({
  id: "unlink",
  summary: "Part this channel from its campaign.",
  example: "unlink",
  options: NO_OPTIONS,
  gm: true,
  async run(chat) {
    const { name: campaign } = await chat.call("unlink", { address: addressOf(chat.delivery) });
    return { text: `This channel is no longer linked to ${campaign}.` };
  },
});

function lifeVerb(life: Life, words: Pick<Verb, "id" | "synonyms" | "summary">): Verb {
  return verb({
    ...words,
    example: `${words.id} Wren`,
    options: z.strictObject({ character: characterField, note: operations.setLife.input.shape.note }),
    main: "character",
    gm: true,
    phrase(typed, { names }) {
      const character = typed.takeName(names.isName);
      return { character, note: character && typed.takeText() };
    },
    run: async (chat, { character, note }) =>
      posted(chat, await chat.call("setLife", { characterId: character, life, note })),
  });
}

export const dead = lifeVerb("dead", {
  id: "dead",
  synonyms: ["kill", "dies", "died", "rip"],
  summary: "Mark a character as dead.",
});
export const retire = lifeVerb("retired", { id: "retire", synonyms: ["retired"], summary: "Retire a character." });
export const revive = lifeVerb("active", {
  id: "revive",
  synonyms: ["resurrect", "unretire", "bring back"],
  summary: "Bring back a character who is dead or retired.",
});
