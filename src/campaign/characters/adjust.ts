import * as z from "zod";
import { listOf, signedQuantity } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { malformed } from "../../engine/refusal.ts";
import { isOnEverySheet, itemOfAnyKind } from "../../engine/sheet/character.ts";
import { differenceBetween, gainsNothing } from "../../engine/sheet/difference.ts";
import { amountFields, goodsGranted } from "../../engine/sheet/goods.ts";
import { requestKind, submit } from "../approvals/requests.ts";
import { noteField } from "../log/write.ts";
import { operation } from "../operation.ts";
import { idField, refOf } from "../state.ts";
import { checkControl, findActive, ofCharacter } from "./find.ts";
import { ALL_AMOUNTS, allowanceField, readGoods, signedBanked, withBanked, withGoods } from "./goods.ts";
import { stageCharacter } from "./stage.ts";

const adjustment = z.strictObject({
  ...amountFields(ALL_AMOUNTS, (amount) => ({
    advanced: !isOnEverySheet(amount),
    ...(amount.form === "purse" && { description: "Like -5 gp or +2 sp." }),
  })),
  allowance: allowanceField,
  items: listOf(itemOfAnyKind.extend({ quantity: signedQuantity }), LIMITS.lines)
    .optional()
    .meta({ title: "Items", description: "A quantity of -1 uses one up.", control: "sheet:items" }),
  note: noteField,
});

/** The terms are relative, so whatever else changes on the sheet while it waits is kept. */
export const adjust = requestKind({
  id: "adjust",
  terms: adjustment.extend({ id: idField }),
  check(call, by, { id, note, ...request }) {
    const { store } = call;
    const character = findActive(call, id, "characterId");
    checkControl(by, character, "characterId");
    if (Object.keys(request).length === 0) {
      throw malformed("missing-field", "Give coins, items or another amount to change.", "coins");
    }
    const { allowance = 0, items = [] } = request;
    const before = character.sheet;
    const goods = readGoods(store, request, items.every((line) => line.quantity < 0) ? before.items : []);
    const sheet = withGoods(store, before, goods);
    const after = withBanked(store, { ...character, sheet }, allowance);
    const harmless = allowance <= 0 && gainsNothing(store, differenceBetween(store, before, sheet));
    const banked = allowance !== 0 && signedBanked(store, allowance);
    const what = [goodsGranted(before, goods), banked].filter(Boolean).join(", ") || "nothing changes";
    return {
      describe: () => ({
        kind: "character",
        title: "Sheet changed",
        summary: [`${sheet.name}: ${what}.`, store.ruleset.remark?.(before, sheet, store.house)]
          .filter(Boolean)
          .join(" "),
        characters: [refOf(character)],
        note,
      }),
      claims: harmless ? [] : ["a gain"],
      harmless,
      apply() {
        stageCharacter(call, after);
        return { sheets: [sheet] };
      },
    };
  },
});

export const adjustCharacter = operation({
  who: "member",
  route: "POST /characters/{characterId}/adjust",
  summary: "Add to or take from a character's amounts, counters, banked allowance or items, and change nothing else",
  answer: "Its entry. A player's gain waits for the GM, and a loss never does.",
  input: ofCharacter.extend(adjustment.shape),
  example: { hp: -3, note: "A goblin's arrow" },
  run: (call, { characterId, ...terms }) =>
    submit(call, adjust, { id: findActive(call, characterId, "characterId").id, ...terms }),
});
