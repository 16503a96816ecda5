import * as z from "zod";
import { integer, listOf, name, price, text } from "../../engine/input/fields.ts";
import { diceFields } from "../../engine/run/request.ts";
import { itemOf } from "../../engine/sheet/character.ts";
import { character, characters, posted, verb } from "./verb.ts";

const gift = itemOf(["any"]).pick({ name: true, quantity: true, cost: true });

export const roll = verb({
  id: "roll",
  summary: "Roll dice.",
  example: "roll 2d20kh1+3",
  options: z.strictObject({
    notation: text.meta({ title: "Dice", description: "Such as 2d20kh1+3.", control: "notation" }),
    note: text.optional().meta({ title: "Note", description: "In a campaign: what it is for." }),
    secret: z.boolean().optional().meta({ title: "Secret", description: "In a campaign: for the GM alone." }),
    faces: diceFields.faces.meta({ title: "Faces", description: "Dice rolled at the table." }),
  }),
  main: "notation",
  run: async (table, options) => posted(table, await table.ask("roll", options)),
});

export const give = verb({
  id: "give",
  summary: "Give coins, items or rations to a character or to the party's purse.",
  example: 'give Torvald coins="3 gp" items="2 torch"',
  options: z.strictObject({
    to: character.meta({ title: "To", description: 'A character, or "purse".' }),
    coins: price.optional().meta({ title: "Coins" }),
    items: listOf(gift).optional().meta({ title: "Items", control: "sheet:items" }),
    rations: z.number().optional().meta({ title: "Rations" }),
    from: character.optional().meta({ title: "From", description: 'A character, or "purse". Default: yours.' }),
  }),
  main: "to",
  async run(table, options) {
    const from = options.from ?? (await table.ask("sheetOf", {})).id;
    return posted(table, await table.ask("give", { ...options, from }));
  },
});

export const open = verb({
  id: "open",
  summary: "Open downtime, on the road or in a town.",
  example: "open 3 town=Fallow townLevel=3",
  options: z.strictObject({
    days: integer(0).optional().meta({ title: "Days", description: "Default: 1." }),
    town: name.optional().meta({ title: "Town", description: "Default: the road." }),
    townLevel: integer(1).optional().meta({ title: "Town level" }),
    characters: characters.optional(),
  }),
  main: "days",
  gm: true,
  async run(table, { town, townLevel, ...options }) {
    const place = town === undefined && townLevel === undefined ? undefined : { town, townLevel };
    return posted(table, await table.ask("openDowntime", { ...options, place }));
  },
});

export const close = verb({
  id: "close",
  summary: "End downtime.",
  example: "close",
  options: z.strictObject({ characters: characters.optional() }),
  main: "characters",
  gm: true,
  run: async (table, options) => posted(table, await table.ask("endDowntime", options)),
});
