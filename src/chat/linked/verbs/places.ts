import * as z from "zod";
import { groupFields } from "../../../campaign/characters/groups.ts";
import { NO_JOURNEY } from "../../../campaign/chat-links/codes.ts";
import type { ChatContext } from "../../../campaign/chat-links/context.ts";
import { entryField } from "../../../campaign/log/ledger.ts";
import * as operations from "../../../campaign/operations.ts";
import { conflict } from "../../../campaign/refusals.ts";
import { placeField } from "../../../campaign/travel/places.ts";
import { metaOf } from "../../../engine/input/schemas.ts";
import { beginningWith, findNamed } from "../../../engine/names.ts";
import { namesOf } from "../../../engine/words.ts";
import { directionIn, takeRoute } from "../../command/routes.ts";
import { badCommand } from "../../command/terms.ts";
import { pairsFor } from "../../command/words.ts";
import { act, activityIn } from "../acting.ts";
import type { Chat } from "../channel-campaign.ts";
import { posted } from "../posting.ts";
import { NO_OPTIONS, OF_CHARACTER, verb } from "../verb.ts";

const { townLevel, hex, at } = placeField.shape;

/** One traveller from each journey that the caller could mean. */
function journeysFor(
  { you, own, characters, parties, names }: Chat,
  typed: string | undefined,
): ChatContext["characters"] {
  const party = typed === undefined ? undefined : findNamed(parties, names.plain(typed));
  const candidates =
    typed === undefined
      ? you?.role === "gm"
        ? characters
        : own
      : characters.filter(
          (each) => each.id === typed || (party ? each.party === party.id : beginningWith(typed, [each]).length > 0),
        );
  const travellers = candidates.filter(({ journeyId }) => journeyId);
  return travellers.filter((each) => travellers.find(({ journeyId }) => journeyId === each.journeyId) === each);
}

export const goOn = verb({
  id: "continue",
  synonyms: ["continue journey", "resume", "go on", "carry on", "keep going", "onward"],
  summary: "Go on with a journey that has halted. You can give it a new goal.",
  example: "continue",
  options: OF_CHARACTER,
  takes: "options",
  phrase: (words, chat) => ({
    character:
      words.takeName(chat.names.isName) ??
      words.takeClause(["for", "with"], { accepts: chat.names.startWithName })?.text,
    ...takeRoute(
      words,
      activityIn(chat, "journeys", ({ journey }) => journey),
    ),
  }),
  run(chat, { character }, rest) {
    const [traveller, another] = journeysFor(chat, character);
    if (!traveller) throw conflict(NO_JOURNEY, "There is no halted journey to go on with.");
    if (another) throw badCommand(`Say whose journey, as in: continue ${traveller.name}`);
    // The button names one traveller, and whichever of the players presses it asks through their own.
    const leader = chat.own.find(({ journeyId }) => journeyId === traveller.journeyId) ?? traveller;
    return act(
      chat,
      activityIn(chat, "journeys", ({ journey }) => journey),
      [...pairsFor({ character: leader.id }), ...rest],
    );
  },
});

export const where = verb({
  id: "where",
  synonyms: ["where am i", "where are we", "where is", "location"],
  summary: "See where everyone is.",
  example: "where",
  options: OF_CHARACTER,
  main: "character",
  async run(chat, { character }) {
    const view = await chat.call("view", {});
    const party = character === undefined ? undefined : findNamed(chat.parties, chat.names.plain(character));
    const one =
      character !== undefined && !party && !chat.names.isWhole(character)
        ? character
        : findNamed(chat.characters, character ?? "")?.id;
    const shown = one
      ? [await chat.call("sheetOf", { character: one })]
      : view.characters.filter((each) => each.life === "active" && (!party || each.party === party.id));
    const lines = [...new Set(shown.map(({ whereabouts }) => whereabouts))].map(
      (place) =>
        `${namesOf(shown.filter(({ whereabouts }) => whereabouts === place).map((each) => each.character))}: ${place}`,
    );
    return {
      text: lines.length === 0 ? "Nobody is in play." : undefined,
      sections: [{ heading: view.date, lines }],
      aside: true,
    };
  },
});

export const map = verb({
  id: "map",
  synonyms: ["show map"],
  summary: "Get a link to the map, as the players know it.",
  example: "map",
  options: NO_OPTIONS,
  async run(chat) {
    const { link } = await chat.call("mapLink", {});
    return {
      text: "This map shows what the players know, and stays up to date.",
      link: { label: "See the map", url: link },
    };
  },
});

export const move = verb({
  id: "move",
  synonyms: ["teleport"],
  summary: "Put characters in a town or a hex, with no journey.",
  example: "move Wolves to Fallow",
  options: z.strictObject({ to: at.unwrap().meta(metaOf(at)), characters: groupFields.characters, townLevel, hex }),
  main: "characters",
  gm: true,
  // A player who moves somewhere, or anyone who moves north, is travelling.
  fits: ({ text }, { you, subjects }) =>
    !subjects.some(({ activity }) => activity.journey) || (you?.role === "gm" && !directionIn(text)),
  phrase(words, { names }) {
    const level = words.takeLabelled("level");
    const place = words.takeClause(["to"], { until: [] });
    const characters = place ? names.takeAll(words) : names.takeAtEitherEnd(words);
    return { townLevel: level, characters, to: (place ?? words).takeText()?.replace(/^hex /i, "") };
  },
  run: async (chat, { characters, to, ...more }) =>
    posted(chat, await chat.call("move", { characters, place: { at: to, ...more } })),
});

export const reveal = verb({
  id: "reveal",
  synonyms: ["hide"],
  summary: "Show players the secret part of an entry, or hexes of the map.",
  example: "reveal 12",
  options: operations.revealHexes.input.extend({ entry: entryField.optional() }),
  gm: true,
  phrase(words, { hasMap, head }, word) {
    const trail = words.takeLabelled("trail");
    const saysHex = words.takeFirst("hex", "hexes") !== undefined || word === "hide";
    const { text } = words;
    if (!saysHex && /^(?:entry |#)?[1-9]\d*$/i.test(text)) {
      if (!hasMap || !/^\d{4}$/.test(text)) return {};
      if (Number(text) <= head)
        throw badCommand(`That could be an entry or a hex. Write "reveal #${text}" or "reveal hex ${text}".`);
    }
    const places = words
      .takeList()
      .flatMap((place) => (/^(?:[a-z]{0,2}\d+[ ,]*)+$/i.test(place.text) ? place.text.split(/[ ,]+/) : place.text));
    return { trail, [word === "hide" ? "hide" : "hexes"]: places.length > 0 ? places : undefined };
  },
  async run(chat, { entry, ...hexes }) {
    return posted(chat, await (entry === undefined ? chat.call("revealHexes", hexes) : chat.call("reveal", { entry })));
  },
});
