import type * as z from "zod";
import type { sheet } from "./sheet.ts";

export const SAMPLE: z.input<typeof sheet>[] = [
  {
    name: "Wren",
    level: 3,
    hp: { current: 31, max: 31 },
    coins: { gp: 140, sp: 6 },
    rations: 4,
    items: [
      { name: "Dagger", cost: "1 gp" },
      { name: "Silver locket", cost: "24 gp" },
    ],
    modifiers: { dex: 3, con: 1, int: 2, cha: 2 },
    skills: {
      Acrobatics: 9,
      Athletics: 2,
      Endurance: 2,
      Medicine: 6,
      Research: 8,
      "Sleight of Hand": 9,
      Socialize: 3,
      Stealth: 9,
      Survival: 1,
    },
    trained: ["Arcana"],
    competencies: ["Forgery", "Lute"],
    surges: { current: 5, max: 7 },
    contacts: [{ name: "Oda Farthing", type: "professional", loyalty: 3, connection: 4 }],
    trainers: [{ name: "Hob Kettle", subject: "Games", town: "Fallow" }],
    strongholds: [{ name: "The Old Mill", town: "Fallow", services: ["Library"] }],
  },
  {
    name: "Torvald",
    level: 3,
    hp: { current: 40, max: 40 },
    coins: { gp: 35 },
    rations: 2,
    conditions: ["Marsh fever"],
    modifiers: { str: 4, con: 3 },
    skills: { Athletics: 10, Endurance: 9, Survival: 6 },
    surges: { current: 12, max: 12 },
  },
];
