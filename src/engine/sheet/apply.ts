import type * as z from "zod";
import { LIMITS } from "../limits.ts";
import { hasSameName, indexOfNamed, type Named, sameName, withEntry, withEntryAt } from "../names.ts";
import { pastLimit, type Refusal } from "../refusal.ts";
import type { Fields } from "../run/activity.ts";
import type { Ruleset } from "../run/ruleset.ts";
import type { Character } from "./character.ts";
import type { Effect } from "./effects.ts";
import { restock } from "./items.ts";
import { deposit, withdraw } from "./money.ts";

function rewrite(held: unknown, key: string | undefined, change: (old: unknown) => unknown): unknown {
  if (key === undefined) return change(held);
  const record = held as Fields;
  const own = Object.hasOwn(record, key) ? key : Object.keys(record).find((name) => sameName(name, key));
  const value = change(own === undefined ? undefined : record[own]);
  const copy = { ...record };
  if (value === undefined) delete copy[own ?? key];
  else copy[own ?? key] = value;
  return copy;
}

/** The field's new value and, for a list, the entry that is new in it. */
function changed(effect: Effect, sheet: Character, defaultKind: string): [unknown, Named?] {
  const held = (sheet as unknown as Fields)[effect.field];
  switch (effect.kind) {
    case "coins":
      return [
        effect.amount < 0 ? withdraw(sheet.coins, -effect.amount) : deposit(sheet.coins, effect.amount, effect.largest),
      ];
    case "item":
      return restock(sheet.items, effect.item, effect.amount, defaultKind);
    case "add":
      return [rewrite(held, effect.key, (old) => Math.round((((old as number) ?? 0) + effect.amount) * 100) / 100)];
    case "set":
      return [rewrite(held, effect.key, () => effect.value)];
    case "put": {
      const list = held as Named[];
      const { entry } = effect;
      return typeof entry === "string" && hasSameName(list, entry) ? [list] : [withEntry(list, entry), entry];
    }
    case "drop": {
      const place = indexOfNamed(held as Named[], effect.name);
      return [place < 0 ? held : withEntryAt(held as Named[], place)];
    }
  }
}

/**
 * Replaces one field of a draft, never changing the old value, which the sheet before shares.
 * The new value meets the sheet's schema, so a returned character is always valid input.
 */
export function apply(effect: Effect, draft: Character, ruleset: Ruleset): Refusal | undefined {
  const [value, entry] = changed(effect, draft, ruleset.defaultItemKind);
  const schema = ruleset.fields[effect.field] as z.ZodType;
  const fits = Array.isArray(value)
    ? value.length <= LIMITS.list && (entry === undefined || schema.safeParse([entry]).success)
    : schema.safeParse(value).success;
  if (!fits) return pastLimit(`That would take ${draft.name}'s ${effect.field} past what a sheet can hold.`);
  (draft as unknown as Fields)[effect.field] = value;
  return undefined;
}
