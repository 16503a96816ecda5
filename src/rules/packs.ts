// A pack is a file of activities, tables and changed defaults, which a GM adds to their own house rules.

import * as z from "zod";
import { name, text } from "../engine/input/fields.ts";
import { read } from "../engine/input/input.ts";
import { beginningWith, didYouMean, hasSameName, sameName } from "../engine/names.ts";
import { isRecord } from "../engine/records.ts";
import { malformed, orRefusal, orThrow, Refusal } from "../engine/refusal.ts";
import { readHouseRules } from "../engine/run/request.ts";
import type { HouseRules, Ruleset } from "../engine/run/ruleset.ts";
import { countersOf } from "../engine/sheet/amounts.ts";
import { quoted } from "../engine/words.ts";
import { type Definition, idOf } from "./custom/definition.ts";

export const packFile = z.strictObject({
  format: z.literal("interlude-pack", "This is not a pack."),
  version: z.literal(1),
  ruleset: name,
  title: name,
  description: text.optional(),
  houseRules: z.record(z.string(), z.unknown()),
});

export type RulePack = z.output<typeof packFile>;

/** What adding a pack does. `adds` and `replaces` name activities and rules by their titles. */
export interface PackPreview {
  readonly title: string;
  readonly description?: string;
  readonly adds: string[];
  readonly replaces: string[];
  /** The house rules with the pack added. */
  readonly houseRules: HouseRules;
}

export const packField = z
  .unknown()
  .meta({ title: "Pack", description: "A pack's file, or the title of one that comes with the rule set." });

/** The packs that come with a rule set, as files. */
export function packsOf({ id, packs = [] }: Ruleset): RulePack[] {
  return packs.map((pack) => ({ format: "interlude-pack", version: 1, ruleset: id, ...pack }));
}

function readPack(ruleset: Ruleset, typed: unknown): RulePack {
  if (typeof typed === "string") {
    const shipped = packsOf(ruleset).map((pack) => ({ name: pack.title, pack }));
    const [found] = beginningWith(typed, shipped);
    if (!found)
      throw new Refusal(
        404,
        "unknown-pack",
        `${ruleset.title} comes with no pack ${quoted(typed)}.${didYouMean(typed, shipped)}`,
        "pack",
      );
    return found.pack;
  }
  if (!isRecord(typed) || typed.format !== "interlude-pack")
    throw malformed("not-a-pack", "That file is not a pack of house rules.", "pack");
  const pack = orThrow(read(packFile, typed, "pack"));
  if (!sameName(pack.ruleset, ruleset.id)) {
    throw malformed(
      "wrong-ruleset",
      `That pack is for the rule set ${quoted(pack.ruleset)}, and these rules are ${ruleset.title}.`,
      "pack.ruleset",
    );
  }
  return pack;
}

function preview(ruleset: Ruleset, current: HouseRules, { title, description, houseRules }: RulePack): PackPreview {
  const key = ruleset.custom?.houseRule ?? "";
  const { [key]: packed = [], ...rules } = orThrow(readHouseRules(ruleset, houseRules));
  const activities = [...((current[key] ?? []) as Definition[])];
  const [adds, replaces]: [string[], string[]] = [[], []];
  for (const definition of packed as Definition[]) {
    const at = activities.findIndex((own) => sameName(idOf(own), idOf(definition)));
    const isBuiltIn = ruleset.activities.some(({ id }) => sameName(id, idOf(definition)));
    (at >= 0 || isBuiltIn ? replaces : adds).push(definition.title);
    activities[at < 0 ? activities.length : at] = definition;
  }
  for (const id of Object.keys(rules))
    (id in current && id !== "counters" ? replaces : adds).push(ruleset.rulings[id]?.title ?? id);
  // The table's own counters stay, and keep their settings.
  const newCounters = countersOf(rules).filter((counter) => !hasSameName(countersOf(current), counter));
  const counters = rules.counters ? { counters: [...countersOf(current), ...newCounters] } : {};
  const merged = { ...current, ...rules, ...counters, ...(activities.length > 0 && { [key]: activities }) };
  return { title, description, adds, replaces, houseRules: orThrow(readHouseRules(ruleset, merged)) };
}

/** Adds a pack to house rules that have been checked. An activity replaces the one that has its id. */
export function withPack(ruleset: Ruleset, current: HouseRules, typed: unknown): PackPreview | Refusal {
  return orRefusal(() => preview(ruleset, current, readPack(ruleset, typed)));
}

export const packRequest = z.strictObject({
  pack: packField,
  houseRules: z.record(z.string(), z.unknown()).default({}).meta({ description: "The rules that it is added to." }),
});
