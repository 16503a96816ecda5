import * as z from "zod";
import { integer, listOf, name } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { malformed } from "../../engine/refusal.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { differenceBetween, gainsNothing } from "../../engine/sheet/difference.ts";
import { proposal, submit } from "../approvals/proposals.ts";
import { noteField } from "../log/ledger.ts";
import { operation } from "../operation.ts";
import { idField, refOf } from "../state.ts";
import { itemField, playWithoutDice } from "./effects.ts";
import { checkControl, findActive, ofCharacter, save } from "./find.ts";

const signedCount = integer(-LIMITS.amount);

const adjustment = z.strictObject({
  coins: z
    .union([z.number(), name])
    .optional()
    .meta({ title: "Coins", description: "Like -5 gp or +2 sp.", control: "money" }),
  hp: signedCount.optional().meta({ title: "HP" }),
  xp: signedCount.optional().meta({ title: "XP" }),
  rations: z.number().optional().meta({ title: "Rations" }),
  items: listOf(itemField.extend({ quantity: signedCount.default(1).meta({ title: "Quantity" }) }), LIMITS.lines)
    .optional()
    .meta({ title: "Items", description: "A quantity of -1 uses one up.", control: "sheet:items" }),
  note: noteField,
});

/** The terms are relative, so whatever else changes on the sheet while it waits is kept. */
export const adjust = proposal({
  id: "adjust",
  terms: adjustment.extend({ id: idField }),
  check(call, by, { id, note, ...amounts }) {
    const { store } = call;
    const character = findActive(call, id, "characterId");
    checkControl(by, character, "characterId");
    if (Object.keys(amounts).length === 0)
      throw malformed("missing-field", "Give coins, HP, XP, rations or items to change.", "coins");
    const { party, report } = playWithoutDice(store, "award", [character.sheet], amounts);
    const sheet = party[0] as Character;
    const harmless = gainsNothing(store, differenceBetween(store, character.sheet, sheet));
    return {
      describe: () => ({
        kind: "character",
        title: "Sheet changed",
        summary: report.summary,
        characters: [refOf(character)],
        note,
      }),
      claims: harmless ? [] : ["a gain"],
      harmless,
      apply() {
        save(call, { ...character, sheet });
        return { sheets: [sheet] };
      },
    };
  },
});

export const adjustCharacter = operation({
  who: "member",
  route: "POST /characters/{characterId}/adjust",
  summary: "Add to or take from a character's coins, HP, XP, rations or items, and change nothing else",
  answer: "Its entry. A player's gain waits for the GM, and a loss never does.",
  input: ofCharacter.extend(adjustment.shape),
  example: { hp: -3, note: "A goblin's arrow" },
  run: (call, { characterId, ...terms }) =>
    submit(call, adjust, { id: findActive(call, characterId, "characterId").id, ...terms }),
});
