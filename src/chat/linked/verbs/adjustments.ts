// Verbs that add to a sheet or take from it, and change nothing else.

import type * as z from "zod";
import * as operations from "../../../campaign/operations.ts";
import { isRecord } from "../../../engine/records.ts";
import { withItemNames } from "../../command/full-names.ts";
import type { Blank } from "../../command/patterns.ts";
import { badCommand } from "../../command/terms.ts";
import { type Chat, type Intent, intent } from "../chat.ts";
import { newItemIn } from "../doubts.ts";
import { characterOf } from "../names.ts";
import { characterOption, verb } from "../verb.ts";

export const adjustmentOptions = operations.adjustCharacter.input
  .omit({ characterId: true })
  .extend(characterOption.shape);

type Adjustment = z.output<typeof adjustmentOptions>;

export function adjustment(
  { call }: Chat,
  { character, items, ...amounts }: Adjustment,
  unquoted: readonly string[] = [],
): Intent {
  if (!items && Object.keys(amounts).every((key) => key === "note")) {
    throw badCommand('Say what changes, as in "gain 10 gp", "hp -3" or "use potion".');
  }
  const { id, character: sheet } = characterOf(call, character);
  const isLoss = items?.every(({ quantity }) => quantity < 0);
  const named = items && (isLoss ? withItemNames(items, sheet.items) : withItemNames(items, [], sheet.items));
  const doubt = isLoss ? undefined : newItemIn(call, items, unquoted, [sheet]);
  return { ...intent("adjustCharacter", { ...amounts, items: named, characterId: id }), doubt };
}

/** Makes every amount a loss, however it was signed. */
export function asLoss({ items, character, note, ...amounts }: Adjustment): Adjustment {
  const lost = (value: unknown): unknown => {
    if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, lost(each)]));
    if (typeof value === "string") return value.replace(/^[-+]?/, "-");
    return typeof value === "number" ? -Math.abs(value) : value && false;
  };
  return {
    ...(lost(amounts) as Adjustment),
    character,
    note,
    items: items?.map((item) => ({ ...item, quantity: -Math.abs(item.quantity) })),
  };
}

const WHOSE_AND_WHY = "[(for|as) <character>] [(for|on) <note>]";

export const gain = verb({
  id: "gain",
  summary: "Add coins, items or another amount to your sheet.",
  patterns: [`gain <goods> ${WHOSE_AND_WHY}`],
  example: "gain 10 gp",
  options: adjustmentOptions,
  run: (chat, options, { unquoted }) => adjustment(chat, options, unquoted),
});

export const lose = verb({
  id: "lose",
  summary: "Take coins, items or another amount off your sheet.",
  patterns: [`(lose|drop) <goods> ${WHOSE_AND_WHY}`],
  example: "lose 3 hp",
  options: adjustmentOptions,
  run: (chat, options) => adjustment(chat, asLoss(options)),
});

export const use = verb({
  ...lose,
  id: "use",
  summary: "Use up an item or a ration.",
  patterns: [`use <goods> ${WHOSE_AND_WHY}`],
  example: "use potion",
});

/** "hp -3" or "gp +10", which are read as "-3 hp" and "+10 gp". */
const signedAmount: Blank = {
  most: 6,
  read(tokens, field, vocabulary) {
    const at = tokens.findIndex(({ text }) => /^[-+]/.test(text));
    const [signed, digits, more] = at > 0 ? tokens.slice(at) : [];
    const text = `${signed?.text}${digits?.text ?? ""}`;
    if (!signed || more || !/^[-+]\d+$/.test(text)) return undefined;
    const count = { kind: "number", text, word: text, number: Number(text) } as const;
    return vocabulary.blanks.amount?.read([count, ...tokens.slice(0, at)], field, vocabulary);
  },
};

export const hp = verb({
  id: "hp",
  summary: "Change your HP or another amount by a number with a sign, as in hp -3 or gp +10.",
  patterns: ["<change> [[for] <character>] [for <note>]"],
  blanks: { change: signedAmount },
  example: "hp -3",
  options: adjustmentOptions,
  run: (chat, options) => adjustment(chat, options),
});
