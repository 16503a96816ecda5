import type { Character } from "../../engine/sheet/character.ts";
import { hashOf } from "../common/variety.ts";
export interface Tale {
  /** What the character did, in words that follow their name. */
  readonly deed: string;
  /** The trade of the person they met, and a hook for the GM. */
  readonly trade: string;
  readonly hook: string;
}

/** For each total on Interlude's own table, from 1. Each suits that row's loss or gain, and its friend, foe or patron. */
const TALES: [deed: string, trade: string, hook: string][][] = [
  [
    [
      "comes to in a dye vat, blue to the neck, and the dyer wants paying for the batch",
      "dyer",
      "is keeping the ruined cloth as evidence",
    ],
    [
      "buys a round for a funeral, and gives a speech about the wrong person",
      "undertaker",
      "has lost the family's custom",
    ],
    [
      "wakes in a pigsty as the owner of a third of the pig",
      "swineherd",
      "owns the other two thirds, and will not sell",
    ],
  ],
  [
    ["toasts the bride and names the wrong groom. Her family sends the bill", "wine merchant", "is the bride's mother"],
    ["rings the fire bell to get a waiter's attention", "captain of the watch", "ran across town in a nightshirt"],
    ["wins an auction while waving to a friend", "auctioneer", "still holds a stuffed bear that must be collected"],
  ],
  [
    [
      "borrows a ferry. The ferryman finds most of it downstream",
      "ferryman",
      "will strand the party on the wrong bank one day",
    ],
    ["improves a tavern's sign with a pot of tar", "innkeeper", "hates the new name, which has stuck"],
    ["sets forty geese free on principle", "poulterer", "is still nine geese short"],
  ],
  [
    ["holds a stranger's coat through a brawl, and gives it back", "caravan guard", "had a year's wages in the lining"],
    [
      "loses at darts so gracefully that the winner pays for supper",
      "fletcher",
      "knows who has been buying arrows by the cartload",
    ],
    [
      "sits up until dawn with somebody else's heartbreak",
      "scribe",
      "copies the magistrate's letters, and remembers them",
    ],
  ],
  [
    [
      "does an impression of the toll-keeper that delights everyone but the toll-keeper",
      "toll-keeper",
      "now searches every bag, slowly",
    ],
    ["finishes a minstrel's ballad for him, and better", "minstrel", "is writing a new one, with names in it"],
    ["explains a card trick aloud while it is being done", "card sharp", "has had to move to a worse tavern"],
  ],
  [
    ["helps a lamplighter finish the round, singing on every ladder", "lamplighter", "sees who is out after curfew"],
    ["walks a lost mule home, with stops", "carter", "leaves for the border each week, and never checks the load"],
    ["is taught a rude dance by a table of grandmothers", "midwife", "knows whose child everybody really is"],
  ],
  [
    [
      "settles a ten-year quarrel over a goat, and both sides stand the drinks",
      "goatherd",
      "knows a path over the hills that is on no map",
    ],
    [
      "out-eats the smith at the dumpling table, and is adopted by the forge",
      "smith",
      "has been asked to copy a very odd key",
    ],
    ["talks a bailiff out of an eviction and into a sing-song", "landlady", "has a back room, and asks no questions"],
  ],
  [
    [
      "is let into the kitchen, and by dawn has a pie named in their honour",
      "cook",
      "caters for the keep on feast days",
    ],
    [
      "rows in a midnight boat race, and wins by being the only boat afloat",
      "boatwright",
      "has found something carved on a drifting plank",
    ],
    [
      "guesses the riddle that has hung over the bar for thirty years",
      "retired delver",
      "has another riddle, and a door to go with it",
    ],
  ],
  [
    [
      "fills in for a missing actor, and dies so well that they ask for it twice",
      "actor",
      "can lend a costume for any rank",
    ],
    [
      "leads the whole street in a song that did not exist at sunset",
      "ballad seller",
      "carries news faster than the post",
    ],
    [
      "returns a purse to its owner and a pickpocket to his mother",
      "jeweller",
      "will say what a thing is worth, and who lost it",
    ],
  ],
  [
    [
      "falls off a bell tower into a hay cart. The carter takes it as an omen",
      "carter",
      "now asks for advice on everything",
    ],
    [
      "throws seven sixes running, and gives the dice to a beggar",
      "beggar",
      "hears all that is said on the temple steps",
    ],
    ["bends to tie a boot just as the inn's sign comes down", "sign painter", "is sure that the rope was cut"],
  ],
  [
    [
      "is crowned monarch of the eel fair, and rules wisely until breakfast",
      "eel catcher",
      "knows every drain that leads under the walls",
    ],
    [
      "finds the ring in the midsummer pudding, and swallows none of it",
      "baker",
      "is up at the hour when things get moved",
    ],
    ["backs a three-legged dog in a race, and is right", "kennel keeper", "has a hound that can follow anything"],
  ],
  [
    [
      "snuffs a burning curtain with a hat, and saves a guildhall without spilling a drop",
      "guild warden",
      "can open most doors in town with a note",
    ],
    ["catches a baby, a lute and a lantern from the same window", "luthier", "owes more than can be paid, and says so"],
    [
      "mistakes an assassin for a waiter, and sends him back for mustard",
      "envoy",
      "would like to know who paid for it",
    ],
  ],
  [
    [
      "tells tales until sunrise to a masked guest, who leaves a seal ring and a parcel",
      "noble in disguise",
      "wants something fetched from a family tomb",
    ],
    [
      "beats a quiet old woman at chess, and learns afterwards whose tower that is",
      "wizard",
      "has not lost in sixty years, and wants a rematch",
    ],
    [
      "gives up a seat by the fire to a soaked pilgrim, whose escort arrives later with a gift",
      "high priest",
      "needs someone whom the temple does not know",
    ],
  ],
  [
    [
      "gives a feast from which the city will date things. Someone mighty sends a gift",
      "ruler's steward",
      "brings an invitation that can't well be refused",
    ],
    [
      "is carried through the streets at the head of a holiday that nobody planned",
      "merchant prince",
      "has a ship overdue, and a theory",
    ],
    [
      "ends a war between two guilds with one toast, and both send presents",
      "guildmaster",
      "has a cellar that goes down further than it should",
    ],
  ],
];

export function taleFor(who: Character, total: number): Tale | undefined {
  const tales = TALES[total - 1] ?? [];
  // Each carouse adds a contact, so the same total brings the next tale.
  const tale = tales[(hashOf(who.name) + who.contacts.length) % tales.length];
  return tale && { deed: tale[0], trade: tale[1], hook: tale[2] };
}
