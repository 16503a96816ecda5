import * as z from "zod";
import { rowEffects, rowFields } from "../../engine/input/tables.ts";

export const outcomeRow = z.strictObject({ ...rowFields, ...rowEffects });
export type Outcome = z.output<typeof outcomeRow>;

const RUINED = { xp: 2, losePercent: 10, contact: "foe" } as const;
const LUCKY = { xp: 5, contact: "friend", luck: true } as const;
const FAMOUS = { xp: 6, contact: "patron", magicItem: true } as const;

/** Interlude's own table. The book's may not be reprinted, so a GM who owns it pastes it in. */
export const OUTCOMES: Outcome[] = [
  { min: 1, ...RUINED, text: "You come to in a dye vat, blue to the neck, and the dyer wants paying for the batch." },
  { min: 2, ...RUINED, text: "Your toast to the bride names the wrong groom. Her family sends you the bill." },
  { min: 3, ...RUINED, text: "You borrow a ferry. The ferryman finds most of it downstream." },
  { min: 4, xp: 3, contact: "friend", text: "You hold a stranger's coat through a brawl, and give it back." },
  { min: 5, xp: 3, contact: "foe", text: "Your impression of the toll-keeper delights everyone but the toll-keeper." },
  { min: 6, xp: 3, contact: "friend", text: "You help a lamplighter finish the round, singing on every ladder." },
  {
    min: 7,
    xp: 4,
    contact: "friend",
    text: "You settle a ten-year quarrel over a goat, and both sides stand you drinks.",
  },
  { min: 8, xp: 4, contact: "friend", text: "A cook lets you into the kitchen, and by dawn a pie is named after you." },
  {
    min: 9,
    xp: 4,
    contact: "friend",
    text: "You fill in for a missing actor and die so well that they ask for it twice.",
  },
  { min: 10, ...LUCKY, text: "You fall off a bell tower into a hay cart. The carter takes it as an omen." },
  { min: 11, ...LUCKY, text: "You are crowned monarch of the eel fair, and rule wisely until breakfast." },
  {
    min: 12,
    ...LUCKY,
    text: "You snuff a burning curtain with your hat, and save a guildhall without spilling your cup.",
  },
  { min: 13, ...FAMOUS, text: "A masked guest hears your tales until sunrise, then leaves a seal ring and a parcel." },
  {
    min: 14,
    ...FAMOUS,
    text: "The city will date things from your feast. Someone mighty sends a gift, and an invitation.",
  },
];
