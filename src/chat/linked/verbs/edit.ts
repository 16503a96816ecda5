import * as z from "zod";
import { read } from "../../../engine/input/input.ts";
import { overlaid } from "../../../engine/input/overlay.ts";
import type { Named } from "../../../engine/names.ts";
import { hasNamed, nameOf, sameName, withEntry } from "../../../engine/names.ts";
import { isRecord } from "../../../engine/records.ts";
import { orThrow } from "../../../engine/refusal.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import { cannotAfford } from "../../../engine/run/turn.ts";
import type { Character } from "../../../engine/sheet/character.ts";
import { deposit, readMoney, withdraw } from "../../../engine/sheet/money.ts";
import { quoted } from "../../../engine/words.ts";
import { fill } from "../../command/fill.ts";
import { takeItems } from "../../command/items.ts";
import { typeOf } from "../../command/shapes.ts";
import type { Slot } from "../../command/slots.ts";
import { findSlot } from "../../command/slots.ts";
import type { Term } from "../../command/terms.ts";
import { badCommand, termsOf } from "../../command/terms.ts";
import { valueFor } from "../../command/values.ts";
import { keywordOf, Words } from "../../command/words.ts";
import type { Chat } from "../channel-campaign.ts";
import { postedById } from "../posting.ts";
import { OF_CHARACTER, verb } from "../verb.ts";
import { adjust, adjustmentOptions } from "./adjustments.ts";

/** The fields in which a sign means a change. In a modifier it is part of the value. */
const RELATIVE_FIELDS = ["coins", "xp", "hp", "rations", "level"];

export function sheetFieldsIn({ ruleset }: Chat, title: string, terms: readonly Term[]): Fields {
  const { sheets, houseRules } = fill({ title, options: {}, inline: ruleset }, terms);
  if (sheets.length > 1 || Object.keys(houseRules).length > 0) throw badCommand(`${title} takes one sheet's fields.`);
  return sheets[0] as Fields;
}

/** Each pair, with the words after it as part of its value. */
function wholePairs(terms: readonly Term[]): Term[] {
  const pairs: Term[] = [];
  for (const term of terms) {
    const last = pairs.at(-1);
    if (term.key === undefined && last && !last.closed)
      pairs[pairs.length - 1] = { ...last, value: `${last.value} ${term.value}` };
    else pairs.push(term);
  }
  return pairs;
}

function changedList(held: readonly Named[], { schema, name }: Slot, typed: string): Named[] {
  const entries = valueFor(schema, typed.slice(1).trim()) as Named[];
  if (typed.startsWith("+")) return entries.reduce<Named[]>(withEntry, [...held]);
  const absent = entries.find((entry) => !hasNamed(held, entry));
  if (absent) throw badCommand(`There is no ${quoted(nameOf(absent))} among those ${name}.`);
  return held.filter((entry) => !hasNamed(entries, entry));
}

/** A signed value as an adjustment, if the campaign has one for that field. */
function adjustmentFor({ path: [field, part] }: Slot, typed: string): Fields | undefined {
  if (field === "coins") return { coins: part ? `${typed} ${part}` : typed };
  if (field === "xp" || field === "rations" || (field === "hp" && part !== "max")) return { [field]: typed };
  if (field !== "items") return undefined;
  const lines = takeItems(new Words(termsOf(typed.slice(1)))) ?? [];
  return {
    items: lines.map((line) => ({ ...line, quantity: (line.quantity ?? 1) * (typed.startsWith("-") ? -1 : 1) })),
  };
}

/** A signed value as the field's new value. */
function changedField(sheet: Character, slot: Slot, typed: string): Fields {
  const [field = "", part] = slot.path;
  const held: unknown = Reflect.get(sheet, field);
  if (field === "items") throw badCommand('Change items in a command of their own, with "gain" or "lose".');
  if (Array.isArray(held)) return { [field]: changedList(held, slot, typed) };
  if (field === "coins") {
    const sum = orThrow(readMoney(part ? `${typed} ${part}` : typed));
    orThrow(cannotAfford(sheet, -sum));
    return { coins: sum < 0 ? withdraw(sheet.coins, -sum) : deposit(sheet.coins, sum) };
  }
  if (field !== "hp") return { [field]: (held as number) + Number(typed) };
  const key = part === "max" ? "max" : "current";
  return { hp: { [key]: sheet.hp[key] + Number(typed) } };
}

function checkUnambiguous(sheet: Character, fields: Fields, pairs: readonly Term[], replace: boolean): void {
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
  synonyms: ["set", "update"],
  summary: "Change fields of your sheet. A sign adds or takes away.",
  example: "edit level=4 gp=+10",
  options: OF_CHARACTER.extend({
    replace: z.boolean().optional().meta({ title: "Replace", description: "Replace a whole list." }),
  }),
  main: "character",
  takes: "fields",
  phrase(words, { ruleset }) {
    const replace = words.take("replace") && true;
    // "edit gp +10" and "set level to 4" leave out the equals sign.
    const value = /^[-+]?\d/.test(words.terms.at(-1)?.value ?? "") && words.terms.length > 1 ? words.copy() : undefined;
    const typed = value?.terms.pop()?.value;
    value?.takeLast("to");
    const key = value?.terms.pop()?.value;
    if (!value || !key || !findSlot({ title: "edit", options: {}, inline: ruleset }, key)) return { replace };
    value.takeLast("my");
    words.terms = value.terms;
    return { replace, [key]: typed };
  },
  async run(chat, options, rest) {
    const saysReplace = rest.some((term) => term.key === undefined && keywordOf(term) === "replace");
    const pairs = wholePairs(rest.filter((term) => term.key !== undefined || keywordOf(term) !== "replace"));
    if (pairs.length === 0) throw badCommand("Say what changes, as in: edit level=4");
    const relative = pairs.flatMap((pair) => {
      const slot = findSlot({ title: "edit", options: {}, inline: chat.ruleset }, pair.key ?? "");
      const takesSign = slot && (RELATIVE_FIELDS.includes(slot.path[0] as string) || typeOf(slot.schema) === "array");
      return takesSign && /^[-+][^/]*$/.test(pair.value) ? [{ pair, slot }] : [];
    });
    const fixed = pairs.filter((pair) => !relative.some((change) => change.pair === pair));
    const [only] = pairs.length === 1 ? relative : [];
    const adjustment = only && adjustmentFor(only.slot, only.pair.value);
    if (adjustment)
      return adjust(chat, orThrow(read(adjustmentOptions, { ...adjustment, character: options.character })));

    const { id, character: sheet } = await chat.call("sheetOf", { character: options.character });
    let fields = sheetFieldsIn(chat, "edit", fixed);
    checkUnambiguous(sheet, fields, fixed, Boolean(options.replace) || saysReplace);
    for (const { slot, pair } of relative) {
      fields = overlaid(fields, changedField(overlaid(sheet, fields) as Character, slot, pair.value)) as Fields;
    }
    return postedById(chat, (await chat.call("editCharacter", { characterId: id, character: fields })).entry);
  },
});
