import * as z from "zod";
import { byName, count, listOf, name } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { notIn } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { malformed } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { type Character, type Item, purse } from "../../engine/sheet/character.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import type { Reimport } from "../../engine/sheet/reimport.ts";
import { clipped, listed, quoted } from "../../engine/words.ts";
import { isAheadOfFile, type LastImport, lastImportOf, mergedCoins, mergedItems, mergedXp, surplus } from "./gains.ts";
import { UNNAMED } from "./reader.ts";

export const lastImportField: z.ZodType<LastImport> = z.strictObject({
  level: count,
  xp: count,
  items: listOf(z.looseObject({ name, quantity: count })),
  coins: purse.optional(),
});

export const takeField = byName(z.enum(["here", "file", "both"])).meta({
  title: "Which side to take",
  description: 'By field, as in {"coins":"file"}. Default: both, which keeps the changes of the file and of play.',
});
export type Take = z.output<typeof takeField>;

export interface Merged<S extends Character = Character> {
  readonly character: S;
  /** To be kept beside the sheet, and passed to the next merge. */
  readonly lastImport: LastImport;
  readonly warnings: string[];
}

export interface MergeOptions {
  readonly lastImport?: LastImport;
  /** Takes the file's level, XP and items as they are, and drops what play has changed in them. */
  readonly overwrite?: boolean;
  readonly take?: Take;
}

function joined(held: unknown, filed: unknown): unknown {
  if (Array.isArray(held) && Array.isArray(filed)) return [...held, ...notIn(held, filed)].slice(0, LIMITS.list);
  if (!isRecord(held) || !isRecord(filed)) return held;
  const added = notIn(Object.keys(held), Object.keys(filed)).map((key) => [key, filed[key]]);
  return Object.fromEntries([...Object.entries(held), ...added].slice(0, LIMITS.list));
}

function isEmpty(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

function mergeField(rule: Reimport | undefined, held: unknown, filed: unknown): unknown {
  if (held === undefined || rule === "replace") return filed;
  if (rule === "keep" || isEmpty(filed) || filed === UNNAMED) return held;
  return rule === "add" ? joined(held, filed) : filed;
}

/** The fields that both play and the file change, with play's changes kept. */
function keptGains(held: Character, filed: Character, last: LastImport | undefined): Partial<Character> {
  return {
    ...(isAheadOfFile(held, filed, last) && { level: held.level, hp: held.hp }),
    xp: mergedXp(held, filed, last),
    items: mergedItems(held.items, filed.items, last?.items),
  };
}

function itemsWarning(start: string, items: readonly Item[]): string | false {
  return items.length > 0 && `${start}: ${clipped(listed(items.map(describeItem)), LIMITS.text)}.`;
}

/** Says where the result differs from the file, and what the character has lost. */
function warningsOf(held: Character, filed: Character, merged: Character): string[] {
  const [keptPurse, filedPurse] = [merged, filed].map(({ coins }) => formatMoney(worth(coins)));
  const { name, level, xp, items } = merged;
  return [
    keptPurse !== filedPurse &&
      `The file's purse holds ${filedPurse}. With what has changed here, ${name} has ${keptPurse}.`,
    level < held.level && `The level falls from ${held.level} to the file's ${level}.`,
    level !== filed.level && `The file has level ${filed.level}. ${name} keeps the level ${level} reached here.`,
    level <= held.level && xp < held.xp && `XP falls from ${held.xp} to ${xp}.`,
    xp !== filed.xp && `The file has ${filed.xp} XP. With what has changed here, ${name} has ${xp}.`,
    itemsWarning("Not in the file, but gained here and so kept", surplus(items, filed.items)),
    itemsWarning("In the file, but used up or parted with here", surplus(filed.items, items)),
    itemsWarning("Not in the file, and so no longer carried", surplus(held.items, items)),
  ].filter((warning) => warning !== false);
}

/** Brings a kept character up to date from a newer file of the same rule set. Neither is changed. */
export function mergeImport<S extends Character>(
  ruleset: Pick<Ruleset, "reimport">,
  held: S,
  filed: S,
  options: MergeOptions = {},
): Merged<S> {
  const kept = new Map(Object.entries(held));
  const fields = Object.entries(filed).map(([field, value]) => [
    field,
    mergeField(ruleset.reimport[field], kept.get(field), value),
  ]);
  const gains = options.overwrite ? {} : keptGains(held, filed, options.lastImport);
  const coins = mergedCoins(held.coins, filed.coins, options.lastImport?.coins);
  const taken = Object.entries(options.take ?? {}).flatMap(([field, side]) => {
    if (!Object.hasOwn(filed, field) && !Object.hasOwn(held, field))
      throw malformed("unknown-key", `A sheet has no field ${quoted(field)}.`, `take.${field}`);
    const value: unknown = Reflect.get(side === "here" ? held : filed, field);
    return side === "both" || (side === "file" && value === undefined) ? [] : [[field, value]];
  });
  const character: S = structuredClone({
    ...held,
    ...Object.fromEntries(fields),
    ...gains,
    coins,
    ...Object.fromEntries(taken),
  });
  const warnings = warningsOf(held, filed, character);
  const dropped = character.items.splice(LIMITS.list);
  const full = itemsWarning(`A sheet holds ${LIMITS.list} kinds of item, so there is no room for`, dropped);
  return { character, lastImport: lastImportOf(filed), warnings: full ? [...warnings, full] : warnings };
}
