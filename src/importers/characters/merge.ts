import * as z from "zod";
import { byName, count, listOf, name } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { notIn } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { malformed } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { type Character, type Item, purse, type Reimport } from "../../engine/sheet/character.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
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

function joined(here: unknown, file: unknown): unknown {
  if (Array.isArray(here) && Array.isArray(file)) return [...here, ...notIn(here, file)].slice(0, LIMITS.list);
  if (!isRecord(here) || !isRecord(file)) return here;
  const added = notIn(Object.keys(here), Object.keys(file)).map((key) => [key, file[key]]);
  return Object.fromEntries([...Object.entries(here), ...added].slice(0, LIMITS.list));
}

function isEmpty(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

function mergeField(rule: Reimport | undefined, here: unknown, file: unknown): unknown {
  if (here === undefined || rule === "replace") return file;
  if (rule === "keep" || isEmpty(file) || file === UNNAMED) return here;
  return rule === "add" ? joined(here, file) : file;
}

/** The fields that both play and the file change, with play's changes kept. */
function withChangesInPlay(here: Character, file: Character, last: LastImport | undefined): Partial<Character> {
  return {
    ...(isAheadOfFile(here, file, last) && { level: here.level, hp: here.hp }),
    xp: mergedXp(here, file, last),
    items: mergedItems(here.items, file.items, last?.items),
  };
}

function itemsWarning(start: string, items: readonly Item[]): string | false {
  return items.length > 0 && `${start}: ${clipped(listed(items.map(describeItem)), LIMITS.text)}.`;
}

/** Says where the result differs from the file, and what the character has lost. */
function warningsOf(here: Character, file: Character, merged: Character): string[] {
  const [keptPurse, filePurse] = [merged, file].map(({ coins }) => formatMoney(worth(coins)));
  const { name, level, xp, items } = merged;
  return [
    keptPurse !== filePurse &&
      `The file's purse holds ${filePurse}. With what has changed here, ${name} has ${keptPurse}.`,
    level < here.level && `The level falls from ${here.level} to the file's ${level}.`,
    level !== file.level && `The file has level ${file.level}. ${name} keeps the level ${level} reached here.`,
    level <= here.level && xp < here.xp && `XP falls from ${here.xp} to ${xp}.`,
    xp !== file.xp && `The file has ${file.xp} XP. With what has changed here, ${name} has ${xp}.`,
    itemsWarning("Not in the file, but gained here and so kept", surplus(items, file.items)),
    itemsWarning("In the file, but used up or parted with here", surplus(file.items, items)),
    itemsWarning("Not in the file, and so no longer carried", surplus(here.items, items)),
  ].filter((warning) => warning !== false);
}

/** Brings a kept character up to date from a newer file of the same rule set. Neither is changed. */
export function mergeImport<S extends Character>(
  ruleset: Pick<Ruleset, "reimport">,
  here: S,
  file: S,
  options: MergeOptions = {},
): Merged<S> {
  const kept = new Map(Object.entries(here));
  const fields = Object.entries(file).map(([field, value]) => [
    field,
    mergeField(ruleset.reimport[field], kept.get(field), value),
  ]);
  const gains = options.overwrite ? {} : withChangesInPlay(here, file, options.lastImport);
  const coins = mergedCoins(here.coins, file.coins, options.lastImport?.coins);
  const taken = Object.entries(options.take ?? {}).flatMap(([field, side]) => {
    if (!Object.hasOwn(file, field) && !Object.hasOwn(here, field))
      throw malformed("unknown-key", `A sheet has no field ${quoted(field)}.`, `take.${field}`);
    const value: unknown = Reflect.get(side === "here" ? here : file, field);
    return side === "both" || (side === "file" && value === undefined) ? [] : [[field, value]];
  });
  const character: S = structuredClone({
    ...here,
    ...Object.fromEntries(fields),
    ...gains,
    coins,
    ...Object.fromEntries(taken),
  });
  const warnings = warningsOf(here, file, character);
  const dropped = character.items.splice(LIMITS.list);
  const full = itemsWarning(`A sheet holds ${LIMITS.list} kinds of item, so there is no room for`, dropped);
  return { character, lastImport: lastImportOf(file), warnings: full ? [...warnings, full] : warnings };
}
