import { capitalised } from "../../engine/words.ts";
import { colourOf } from "./colour.ts";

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

/** A trade and a hook for someone who was met on a GM's own table. Like their name, it takes no die. */
export function workingNote(
  name: string,
  attitude: keyof typeof HOOKS = "friend",
  trades: readonly string[] = TRADES,
): string {
  return contactNote(
    attitude === "patron" ? "person of rank" : colourOf(trades, name),
    colourOf(HOOKS[attitude], name),
  );
}

export function contactNote(trade: string, hook: string): string {
  return `${capitalised(trade)}, who ${hook}.`;
}
