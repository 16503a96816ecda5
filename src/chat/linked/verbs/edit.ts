import * as z from "zod";
import { read } from "../../../engine/input/input.ts";
import { overlaid } from "../../../engine/input/overlay.ts";
import { hasNamed, type Named, nameOf, sameName, withEntry } from "../../../engine/names.ts";
import { isRecord } from "../../../engine/records.ts";
import { orThrow } from "../../../engine/refusal.ts";
import { cannotAfford } from "../../../engine/run/quote.ts";
import type { SheetInput } from "../../../engine/run/ruleset.ts";
import type { Character } from "../../../engine/sheet/character.ts";
import { deposit, readMoney, withdraw } from "../../../engine/sheet/money.ts";
import { quoted } from "../../../engine/words.ts";
import { fill, onlySheet } from "../../command/fill.ts";
import type { Values } from "../../command/patterns.ts";
import { typeOf } from "../../command/shapes.ts";
import { findSlot, type Slot } from "../../command/slots.ts";
import { badCommand, type Term } from "../../command/terms.ts";
import { valueFor } from "../../command/values.ts";
import { intent } from "../chat.ts";
import { characterOf } from "../names.ts";
import { characterOption, verb } from "../verb.ts";
import { adjustment, adjustmentOptions } from "./adjustments.ts";

/** The fields in which a sign means a change. In a modifier it is part of the value. */
const RELATIVE_FIELDS = ["coins", "xp", "hp", "rations", "level"];

const namedEntries = z.array(z.union([z.string(), z.looseObject({ name: z.string() })]));
const itemLines = z.array(z.looseObject({ quantity: z.number().default(1) }));

/** Reads the list that follows a sign. */
function listAfterSign<List extends z.ZodType>(list: List, { schema, name }: Slot, typed: string): z.output<List> {
  return orThrow(read(list, valueFor(schema, typed.slice(1).trim()), name));
}

function changedList(held: readonly Named[], slot: Slot, typed: string): Named[] {
  const entries = listAfterSign(namedEntries, slot, typed);
  if (typed.startsWith("+")) return entries.reduce<Named[]>(withEntry, [...held]);
  const absent = entries.find((entry) => !hasNamed(held, entry));
  if (absent) throw badCommand(`There is no ${quoted(nameOf(absent))} among those ${slot.name}.`);
  return held.filter((entry) => !hasNamed(entries, entry));
}

/** Turns a signed value into an adjustment, if the campaign has one for that field. */
function adjustmentFor(slot: Slot, typed: string): Values | undefined {
  const [field, part] = slot.path;
  if (field === "coins") return { coins: part ? `${typed} ${part}` : typed };
  if (field === "xp" || field === "rations" || (field === "hp" && part !== "max")) return { [field]: typed };
  if (field !== "items") return undefined;
  const sign = typed.startsWith("-") ? -1 : 1;
  return { items: listAfterSign(itemLines, slot, typed).map((line) => ({ ...line, quantity: line.quantity * sign })) };
}

/** Works out the field's new value from a signed one. */
function changedField(sheet: Character, slot: Slot, typed: string): SheetInput {
  const [field = "", part] = slot.path;
  const held: unknown = Reflect.get(sheet, field);
  if (field === "items") throw badCommand('Change items in a command of their own, with "gain" or "lose".');
  if (Array.isArray(held)) return { [field]: changedList(held, slot, typed) };
  if (field === "coins") {
    const sum = orThrow(readMoney(part ? `${typed} ${part}` : typed));
    orThrow(cannotAfford(sheet, -sum));
    return { coins: sum < 0 ? withdraw(sheet.coins, -sum) : deposit(sheet.coins, sum) };
  }
  if (field !== "hp") return { [field]: Number(held) + Number(typed) };
  const key = part === "max" ? "max" : "current";
  return { hp: { [key]: sheet.hp[key] + Number(typed) } };
}

function checkUnambiguous(sheet: Character, fields: SheetInput, pairs: readonly Term[], replace: boolean): void {
  if (pairs.some(({ key = "" }) => sameName(key, "hp")) && isRecord(fields.hp) && !("max" in fields.hp)) {
    throw badCommand(
      "One number could be the current HP or the maximum. Write hp=9/18, hp.current=9, hp.max=18 or hp=-3.",
    );
  }
  const list = Object.keys(fields).find((key) => Array.isArray(fields[key]) && Reflect.get(sheet, key)?.length > 0);
  if (!list || replace) return;
  throw badCommand(
    `That would replace all of ${sheet.name}'s ${list}. To add or remove some, put + or - before them. To replace the list, add the word "replace".`,
  );
}

export const edit = verb({
  id: "edit",
  summary: "Change fields of your sheet, as name=value. A sign adds or takes away.",
  patterns: ["edit <character>", ["edit (replace [<character>]|<character> replace)", { replace: true }]],
  example: "edit gp=+10 level=2",
  options: characterOption.extend({
    replace: z.boolean().optional().meta({ title: "Replace", description: "Replace a whole list." }),
  }),
  takes: "fields",
  run(chat, { character, replace = false }, { pairs }) {
    if (pairs.length === 0) throw badCommand("Say what changes, as in: edit level=4");
    const slots = { title: "edit", options: {}, inline: chat.call.store.ruleset };
    const relative = pairs.flatMap((pair) => {
      const slot = findSlot(slots, pair.key ?? "");
      const takesSign = slot && (RELATIVE_FIELDS.includes(slot.path[0] ?? "") || typeOf(slot.schema) === "array");
      return takesSign && /^[-+][^/]*$/.test(pair.value) ? [{ pair, slot }] : [];
    });
    const fixed = pairs.filter((pair) => !relative.some((change) => change.pair === pair));
    const [only] = pairs.length === 1 ? relative : [];
    const amounts = only && adjustmentFor(only.slot, only.pair.value);
    if (amounts) return adjustment(chat, orThrow(read(adjustmentOptions, { ...amounts, character })));

    const { id, character: sheet } = characterOf(chat.call, character);
    let fields = onlySheet(fill(slots, fixed), "edit");
    checkUnambiguous(sheet, fields, fixed, replace);
    for (const { slot, pair } of relative) {
      fields = overlaid(fields, changedField({ ...sheet, ...overlaid(sheet, fields) }, slot, pair.value));
    }
    return intent("editCharacter", { characterId: id, character: fields });
  },
});
