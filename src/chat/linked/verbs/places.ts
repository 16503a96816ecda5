import * as z from "zod";
import { findNamedCharacters, groupFields } from "../../../campaign/characters/groups.ts";
import { NO_JOURNEY } from "../../../campaign/chat-links/codes.ts";
import { entryField } from "../../../campaign/log/find.ts";
import type { Call } from "../../../campaign/operation.ts";
import * as operations from "../../../campaign/operations.ts";
import { charactersFor } from "../../../campaign/overview/view.ts";
import { conflict, forbidden } from "../../../campaign/refusals.ts";
import { characterKey } from "../../../campaign/state.ts";
import { type Card, cardOf } from "../../../campaign/storage/cards.ts";
import { legsOf } from "../../../campaign/travel/journey.ts";
import { placeField } from "../../../campaign/travel/places.ts";
import { findMapHex, journeyOf } from "../../../campaign/travel/whereabouts.ts";
import { hexOf, readHex } from "../../../engine/hex/hex.ts";
import { name } from "../../../engine/input/fields.ts";
import { orRefusal, Refusal } from "../../../engine/refusal.ts";
import type { Activity } from "../../../engine/run/activity.ts";
import { namesOf, withoutWikiLinks } from "../../../engine/words.ts";
import { BLANKS, blank, entriesIn } from "../../command/blanks.ts";
import { fill } from "../../command/fill.ts";
import { badCommand } from "../../command/terms.ts";
import { spelt } from "../../command/tokens.ts";
import { activityIn, activityRequest, activitySlots } from "../activities.ts";
import { intent, perform } from "../chat.ts";
import { newTownIn } from "../doubts.ts";
import { playedBy } from "../names.ts";
import { characterOption, listing, verb } from "../verb.ts";
import { cutShort, inPlay } from "./sheets.ts";

const { townLevel, hex, at } = placeField.shape;

function journeyIn(call: Call): Activity {
  return activityIn(call, "journeys", ({ journey }) => journey);
}

// A line that names a goal, such as "travel to Black Keep", is read as the rule set's own journey.
export const travel = verb({
  id: "travel",
  summary: "Choose a place to travel to.",
  patterns: ["travel [as <character>]"],
  example: "travel to Black Keep",
  options: characterOption,
  run: ({ call }, { character }) => ({ offer: `do-${journeyIn(call).id}`, character }),
});

/** The characters whom a line could mean. An entry stands for the travellers whose latest leg it is. */
function travellersIn(call: Call, entry: number | undefined, who: readonly string[] | undefined): Card[] {
  const { store } = call;
  if (who) return findNamedCharacters(call, who).map(cardOf);
  if (entry === undefined) return playedBy(call);
  return perform(call, "entry", { entry }).characters.flatMap(({ id }) => {
    const character = store.state.get(characterKey(id));
    const journey = character && journeyOf(store, character);
    return character && journey && legsOf(store, journey).at(-1) === entry ? cardOf(character) : [];
  });
}

export const goOn = verb({
  id: "continue",
  summary: "Go on with a journey that has halted. You can give it a new goal.",
  patterns: ["continue [<entry>|<who>] [<direction>|to <place:to>]"],
  options: z.strictObject({
    entry: entryField.optional(),
    who: groupFields.characters,
    to: name.optional().meta({ title: "New goal" }),
    direction: name.optional().meta({ title: "New direction" }),
    ...characterOption.shape,
  }),
  takes: "options",
  run(chat, { entry, who, character, ...goal }, { pairs, unquoted }) {
    const { call } = chat;
    const travellers = travellersIn(call, entry, character ? [character] : who).filter((card) => card.journey);
    const [first] = travellers;
    if (!first) throw conflict(NO_JOURNEY, "There is no halted journey to go on with.");
    if (travellers.some((card) => card.journey !== first.journey)) {
      throw badCommand(`Say whose journey, as in: continue ${first.name}`);
    }
    // Whichever of the players asks, they do so through their own character.
    const [leader = first] = call.store.state.cards({ journey: first.journey, owner: call.member.id }, 1);
    const journey = journeyIn(call);
    return activityRequest(chat, journey, fill(activitySlots(journey), pairs, { ...goal, character: leader.id }), {
      unquoted,
    });
  },
});

export const where = verb({
  id: "where",
  summary: "See where everyone is, with the map.",
  patterns: ["where [[is|are] <who>]"],
  options: z.strictObject({ who: groupFields.characters, ...characterOption.shape }),
  run({ secretCall }, { who, character }) {
    const named = character ? [character] : who;
    const shown = named ? charactersFor(secretCall, findNamedCharacters(secretCall, named)) : inPlay(secretCall);
    const lines = [...new Set(shown.map(({ whereabouts }) => whereabouts))].map(
      (place) =>
        `${namesOf(shown.filter(({ whereabouts }) => whereabouts === place).map((each) => each.character))}: ${place || "in no particular place"}`,
    );
    const isOnMap = secretCall.store.map && shown.some(({ place }) => place.hex);
    const near = (character ?? who) ? shown[0]?.id : undefined;
    const link =
      isOnMap && orRefusal(() => perform(secretCall, "mapLink", { character: near, secret: secretCall.seesSecrets }));
    return {
      picture: link && !(link instanceof Refusal) ? { url: link.picture, description: "The map" } : undefined,
      ...listing("Where", lines, "Nobody is in play."),
      footer: cutShort(shown),
    };
  },
});

export const map = verb({
  id: "map",
  summary: "Show the map as the players know it. The GM sees all of it, in private.",
  patterns: ["map [[for] <players>]"],
  blanks: { players: blank(1, ([{ text }]) => /^players$/i.test(text) || undefined) },
  options: z.strictObject({ players: z.boolean().optional().meta({ title: "The players' map" }) }),
  run({ call, secretCall }, { players }) {
    const secret = secretCall.seesSecrets && !players;
    const { link, picture } = perform(secret ? secretCall : call, "mapLink", { secret });
    return {
      text: secret ? "This is the whole map. Only you can see it." : "This map shows what the players know.",
      picture: { url: picture, description: "The map" },
      link: { label: "See all of it", url: link },
      buttons: secret ? [{ label: "Show the players theirs", command: "map players" }] : [],
      aside: secret,
    };
  },
});

export const place = verb({
  id: "place",
  summary: "Name a hex, make it a town, add to its secret notes, or read them in private.",
  patterns: [
    "name [hex] <hex:place> [as] <name>",
    "name <place> as <name>",
    "note (at|in) [hex] <hex:place> [:] <text:notes>",
    "note (at|in) <place> : <text:notes>",
    ["make <place> a town", { town: true }],
    "place [hex] <place>",
  ],
  blanks: { hex: blank(3, (tokens) => (readHex(spelt(tokens)) === undefined ? undefined : spelt(tokens))) },
  example: "name 0305 Old Mill",
  options: operations.describePlace.input,
  gm: true,
  run({ call: { store, member }, secretCall }, { place: typed, name: label, notes: added, ...town }) {
    if (member.role !== "gm") throw forbidden("gm-only", "Only the GM can name places and read their notes.");
    const hex = findMapHex(store, typed, "place");
    const held = store.map?.listed.get(hexOf(hex)) ?? {};
    if (label === undefined && added === undefined && !town.town) {
      if (!secretCall.seesSecrets)
        throw forbidden("secret", "Notes are secret, so they are shown only in a private reply.");
      const title = `${held.label ?? "No name"} (${hex})`;
      return { title, text: held.notes ? withoutWikiLinks(held.notes) : "It has no notes.", aside: true };
    }
    const notes = added && [held.notes, added].filter(Boolean).join("\n");
    return {
      ...intent("describePlace", { place: hex, name: label, notes, ...town }),
      doubt: label !== undefined && held.label ? "That hex has a name already, which this replaces." : undefined,
      isPrivate: true,
    };
  },
});

export const move = verb({
  id: "move",
  summary: "Put characters in a town or a hex, with no journey.",
  patterns: ["move [<who:characters>] [to [hex] <place:to> [level <number:townLevel>]]"],
  example: "move Wolves to Fallow",
  options: z.strictObject({ to: at, characters: groupFields.characters, townLevel, hex }),
  gm: true,
  run({ call }, { characters, to, ...more }, { unquoted }) {
    if (to === undefined && more.hex === undefined) return { offer: "move", answers: { characters } };
    return { ...intent("move", { characters, place: { at: to, ...more } }), doubt: newTownIn(call, to, unquoted) };
  },
});

/** "0303 0304", "B4, B5" or "Black Keep and Fallow". */
const places = blank(BLANKS.names.most, (tokens) => {
  const found = entriesIn(tokens).map(spelt);
  const areHexes = (text: string): boolean => /^(?:[a-z]{0,2}\d+(?:[ ,]|$))+$/i.test(text);
  return found.length > 0 ? found.flatMap((text) => (areHexes(text) ? text.split(/[ ,]/) : text)) : undefined;
});

export const reveal = verb({
  id: "reveal",
  summary: "Show players the secret part of an entry, or hexes of the map.",
  patterns: [
    "reveal <entry>",
    "reveal trail <entry:trail>",
    "reveal [hex|hexes] <places:hexes>",
    "hide [hex|hexes] <places:hide>",
  ],
  blanks: {
    places,
    // Four digits are a hex, unless they follow "#" or "entry".
    entry: {
      most: 3,
      read: (tokens, ...rest) => (/^\d{4}$/.test(spelt(tokens)) ? undefined : BLANKS.entry.read(tokens, ...rest)),
    },
  },
  example: "reveal 0303",
  options: operations.revealHexes.input.extend({ entry: entryField.optional() }),
  gm: true,
  run({ call: { store } }, { entry, ...hexes }) {
    if (entry !== undefined) return intent("reveal", { entry });
    if (hexes.hexes.length + hexes.hide.length === 0 && hexes.trail === undefined) {
      throw badCommand('Say what to reveal, as in "reveal 12" for an entry or "reveal 0303" for a hex.');
    }
    const [only = "", another] = hexes.hexes;
    if (another || !/^[1-9]\d{3}$/.test(only) || Number(only) > store.entries.head) return intent("revealHexes", hexes);
    if (!store.map) return intent("reveal", { entry: Number(only) });
    return {
      ...intent("revealHexes", hexes),
      doubt: `That could be a hex or an entry. For the entry, type "reveal #${only}".`,
    };
  },
});
