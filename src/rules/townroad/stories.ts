// Lines of story, by outcome. Each follows the name of whoever leads the activity.

import type { Character } from "../../engine/sheet/character.ts";
import { worth } from "../../engine/sheet/money.ts";
import { pickLine } from "../common/variety.ts";

const LINES = {
  "theft caught": [
    "climbs in at the one window behind which the watch is playing cards",
    "gets the strongbox as far as the street, where it meets a step",
    "hides in a wardrobe, and sneezes",
  ],
  "theft wanted": [
    "leaves empty-handed over the roofs, and leaves a very good boot behind",
    "is seen by a parrot with an excellent memory",
    "outruns the dog, but not its owner's description",
  ],
  "theft paid": [
    "is in and out between two strokes of the bell",
    "walks out of the front door with a ladder, and nobody stops a ladder",
    "finds the key under the mat, and feels a little cheated",
  ],
  "fraud caught": [
    "tries to sell the bridge to the man who built it",
    "poses as the inspector, to the inspector",
    "forgets which dead aunt the letter was from",
  ],
  "fraud wanted": [
    "is halfway through the pitch when last year's customer walks in",
    "has to leave by the kitchen, still wearing the beard",
    "spells the duke's name two ways on one deed",
  ],
  "fraud paid": [
    "sells shares in a silver mine that is mostly a pond",
    "collects for the repair of a temple in a town that nobody can quite place",
    "parts very reluctantly with a saint's third thumb",
  ],
  "gamble lost": [
    "has a system, and the table is glad to hear it",
    "is taught the local rules one at a time, each just too late",
    "stays for one more hand",
  ],
  "gamble even": [
    "sweats for four hours, and ends with the same coins in a different order",
    "wins a goat at dusk, and has lost it again by midnight",
  ],
  "gamble won": [
    "notices that the dealer hums when the cards are bad",
    "bets on the wrong square by accident, and keeps a straight face",
    "stands up at exactly the right moment",
  ],
  work: [
    "hauls barrels up from the quay",
    "minds a stall while its owner has a tooth out",
    "digs a ditch, and is asked to move it a little to the left",
    "carries a merchant's shopping, and his opinions",
    "clears a loft of pigeons, for now",
  ],
  "skilled work": [
    "is watched in silence by the master, who at last nods",
    "puts right in an hour what the last hand spent a week on",
    "draws a small crowd, some of whom pay",
    "finishes a rush order with the customer breathing on it",
  ],
  "worship worshipped": [
    "knows none of the words, but comes in strongly on the chorus",
    "lights a candle, and stays to help scrape the old ones",
    "sits through a long sermon on brevity",
    "is handed the collection plate, and hands all of it on",
  ],
  "worship quest": [
    "is drawn aside after the blessing by someone who has not slept",
    "finds a folded note in the hymnal, addressed by name",
  ],
  "worship miracle": [
    "kneels, and every candle in the place leans closer",
    "hears the bell ring, though its rope was taken down years ago",
  ],
};

/** A sentence of story. The character's coins and contacts pick it, so it varies from one time to the next. */
export function storyFor(who: Character, kind: keyof typeof LINES): string {
  return `${who.name} ${pickLine(LINES[kind], who.name, worth(who.coins), who.contacts.length)}.`;
}
