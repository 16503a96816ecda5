// Makes up a name and a note for someone who has just been met. The players are free to replace them.

import { type Named, unusedName } from "../../engine/names.ts";
import { capitalised } from "../../engine/words.ts";
import { hashOf, pickLine } from "./variety.ts";

const FIRST_NAMES =
  "Aldith Bram Cerys Dunstan Elspeth Fenn Gisla Hob Isaude Jory Kestrel Lambert Maud Nils Oda Perrin Quill Rohese Sabin Tamsin Ulric Vesna Wystan Yrsa Zeb Anwen Corbin Dagny Emeric".split(
    " ",
  );
const LAST_NAMES =
  "Ashdown Barleycorn Crake Dunmore Eelbeck Farthing Gorse Halfpenny Inkle Juniper Kettle Larkspur Mossop Nettle Oxlade Pike Quarrel Rushlight Sallow Tallow Underbough Vetch Wicket".split(
    " ",
  );

/** A name that is not among the `known`. `salt` keeps the names varied: it may say whose contact it is, or what was rolled. */
export function madeUpName(known: readonly Named[], salt: string): string {
  const hash = hashOf(salt, known.length);
  return unusedName(known, `${FIRST_NAMES[hash % FIRST_NAMES.length]} ${LAST_NAMES[hash % LAST_NAMES.length]}`);
}

const TRADES = [
  "chandler",
  "ostler",
  "tanner",
  "scribe",
  "ferryman",
  "herbalist",
  "mason",
  "pedlar",
  "brewer",
  "gravedigger",
  "tailor",
];

const HOOKS = {
  friend: [
    "knows a back way into most places",
    "has a cousin in the watch",
    "is worried about a missing lodger",
    "hears every rumour first",
    "keeps a spare bed and a shut mouth",
  ],
  foe: [
    "tells the story to anyone who will listen",
    "has friends at the gate",
    "is waiting for a chance to be unhelpful",
    "wants an apology, in public",
    "has started asking questions",
  ],
  patron: [
    "needs an errand run quietly",
    "collects things from old tombs",
    "has a rival who must not hear of this",
    "pays well for news from the road",
  ],
};

/** A trade, and a hook for the GM. */
export function madeUpNote(
  name: string,
  attitude: keyof typeof HOOKS = "friend",
  trades: readonly string[] = TRADES,
): string {
  return contactNote(
    attitude === "patron" ? "person of rank" : pickLine(trades, name),
    pickLine(HOOKS[attitude], name),
  );
}

export function contactNote(trade: string, hook: string): string {
  return `${capitalised(trade)}, who ${hook}.`;
}
