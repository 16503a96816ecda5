import { isRecord } from "../../engine/records.ts";
import type { HouseRules } from "../../engine/run/ruleset.ts";
import type { CheckedHouseRules, HouseRuleEntry, RulesetEntry } from "../../present/catalogue.ts";
import type { Definition } from "../../rules/custom/definition.ts";
import { post } from "../api.ts";
import { fieldsOf, type Schema } from "../form/schema.ts";

/** What each part of the editor works with. */
export interface EditorContext {
  ruleset: RulesetEntry;
  value: HouseRules;
  /** Checks and saves one rule, and shows the message `done`. `undefined` brings the default back. */
  save(rule: HouseRuleEntry, next: unknown, done: string): Promise<void>;
  /** Saves a whole set of rules that the API has already checked. */
  saveAll(houseRules: HouseRules, done: string): Promise<void>;
  /** Says what was done, with a button to take it back. */
  offerUndo(done: string, undo: (editor: EditorContext) => unknown): void;
  /** Opens a rule's own page or, with no steps, the overview. */
  go(...steps: string[]): void;
  /** The unsaved work on the page that these steps lead to. */
  draftAt(...steps: string[]): unknown;
  setDraft(steps: readonly string[], draft: unknown): void;
}

type SavedActivity = Definition & { id: string };

/** Stands in an address for the id of an activity that is not saved yet. No real id can be this. */
export const NEW = "-";

export function checkHouseRules({ id }: RulesetEntry, houseRules: HouseRules): Promise<CheckedHouseRules> {
  return post(`/v1/rulesets/${id}/house-rules`, houseRules);
}

/** The GM's own activities. The API has checked them, and given each an id. */
export function customActivities({ customRule = "" }: RulesetEntry, houseRules: HouseRules): SavedActivity[] {
  return (houseRules[customRule] ?? []) as SavedActivity[];
}

export function pathOf({ id }: HouseRuleEntry): string {
  return `houseRules.${id}`;
}

export function isPriceList({ items }: Schema): boolean {
  return ["name", "cost"].every((key) => items?.required?.includes(key));
}

export function isTable(schema: Schema): boolean {
  return schema.control === "table" || isPriceList(schema);
}

/** Tables and activities each get a page. The other rules are changed where they are listed. */
export function kindOf({ schema }: HouseRuleEntry): "activities" | "table" | "default" {
  if (schema.control === "activities") return "activities";
  return isTable(schema) || fieldsOf(schema).some(([, field]) => isTable(field)) ? "table" : "default";
}

/** A title without the explanation that may follow its comma. */
export function shortTitle({ title }: HouseRuleEntry): string {
  return title.replace(/,.*/, "");
}

/** The rows of a table, or of all the tables that a rule holds. */
export function rowCount(value: unknown): number {
  if (Array.isArray(value)) return value.length;
  return isRecord(value) ? Object.values(value).reduce<number>((sum, inner) => sum + rowCount(inner), 0) : 0;
}
