import { LIMITS } from "../../engine/limits.ts";
import { nameOf } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import { clipped, listed } from "../../engine/words.ts";
import { notIn } from "../../rules/common/not-in.ts";
import { UNNAMED } from "./unnamed.ts";

export interface Merged<S extends Character = Character> {
  readonly character: S;
  readonly warnings: string[];
}

/** Every format states these, so even a zero or an empty list is the file's word. */
const STATED = ["level", "xp", "hp", "rations", "items"];
/** Only play changes these. */
const KEPT = ["coins", "enterprise"];
/** Won in downtime, which the file knows nothing of. The file can only add to them. */
const EARNED = ["projects", "contacts", "learning", "trainers", "temples", "access"];

function joined(held: unknown, filed: unknown): unknown {
  if (Array.isArray(held) && Array.isArray(filed)) return [...held, ...notIn(held, filed)].slice(0, LIMITS.list);
  if (!isRecord(held) || !isRecord(filed)) return held;
  const added = notIn(Object.keys(held), Object.keys(filed)).map((key) => [key, filed[key]]);
  return Object.fromEntries([...Object.entries(held), ...added].slice(0, LIMITS.list));
}

function isEmpty(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

function mergeField(field: string, held: unknown, filed: unknown): unknown {
  if (held === undefined || STATED.includes(field)) return filed;
  if (KEPT.includes(field) || isEmpty(filed) || (field === "name" && filed === UNNAMED)) return held;
  return EARNED.includes(field) || (field === "skills" && Array.isArray(held)) ? joined(held, filed) : filed;
}

function differences(held: Character, filed: Character): string[] {
  const warnings: string[] = [];
  if (worth(held.coins) !== worth(filed.coins)) {
    const [kept, shown] = [held, filed].map(({ coins }) => formatMoney(worth(coins)));
    warnings.push(`The file's purse holds ${shown}. ${held.name} keeps the ${kept} held here.`);
  }
  if (filed.level < held.level) warnings.push(`The level falls from ${held.level} to the file's ${filed.level}.`);
  if (filed.level <= held.level && filed.xp < held.xp)
    warnings.push(`XP falls from ${held.xp} to the file's ${filed.xp}.`);
  const gone = notIn(filed.items, held.items).map(nameOf);
  if (gone.length > 0)
    warnings.push(`Not in the file, and so no longer carried: ${clipped(listed(gone), LIMITS.text)}.`);
  return warnings;
}

/** A newer file over a kept character of the same rule set. Neither is changed. */
export function mergeImport<S extends Character>(held: S, imported: S): Merged<S> {
  const kept = new Map(Object.entries(held));
  const fields = Object.entries(imported).map(([field, filed]) => [field, mergeField(field, kept.get(field), filed)]);
  const character: S = { ...held, ...Object.fromEntries(fields) };
  return { character: structuredClone(character), warnings: differences(held, imported) };
}
