import { isRecord } from "../../engine/records.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { HouseRules } from "../../engine/run/ruleset.ts";
import type { CheckedHouseRules, HouseRuleEntry, RulesetEntry } from "../../present/catalogue.ts";
import { type Problem, post } from "../api.ts";
import { fieldsOf, type Schema } from "../form/schema.ts";

/** What each part of the editor works with. */
export interface EditorContext {
  ruleset: RulesetEntry;
  value: HouseRules;
  /** Checks and saves one rule, and says `done`. `undefined` brings the default back. */
  save(rule: HouseRuleEntry, next: unknown, done: string): Promise<Problem | undefined>;
  /** Saves a whole set of rules that the API has already checked. */
  saveAll(houseRules: HouseRules, done: string): Promise<Problem | undefined>;
  /** Says what was done, with a button to take it back. */
  offerUndo(done: string, undo: (editor: EditorContext) => unknown): void;
  /** Opens a rule's own page or, with no steps, the overview. */
  go(...steps: string[]): void;
  /** Work that is not saved yet, by the steps to its page. */
  drafts: Fields;
  setDraft(steps: readonly string[], draft: unknown): void;
}

/** The step to an activity that is not saved yet. No id can be this. */
export const NEW = "-";

export function check({ id }: RulesetEntry, houseRules: HouseRules): Promise<CheckedHouseRules | Problem> {
  return post(`/v1/rulesets/${id}/house-rules`, houseRules);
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
export function kindOf(rule: HouseRuleEntry): "activities" | "table" | "default" {
  const schema = rule.schema;
  if (schema.control === "activities") return "activities";
  return isTable(schema) || fieldsOf(schema).some(([, field]) => isTable(field)) ? "table" : "default";
}

/** A title without the explanation that may follow its comma. */
export function nameOf({ title }: HouseRuleEntry): string {
  return title.split(",")[0] as string;
}

/** The rows of a table, or of all the tables that a rule holds. */
export function rowCount(value: unknown): number {
  if (Array.isArray(value)) return value.length;
  return isRecord(value) ? Object.values(value).reduce<number>((sum, inner) => sum + rowCount(inner), 0) : 0;
}
