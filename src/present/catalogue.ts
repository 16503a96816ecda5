import * as z from "zod";
import type { Control } from "../engine/input/fields.ts";
import type { Activity, Options } from "../engine/run/activity.ts";
import type { House, HouseRules, Ruleset, SheetInput } from "../engine/run/ruleset.ts";
import type { Mark } from "../engine/run/rulings.ts";

/** JSON Schema, with the hints of `fields.ts`: gm, advanced, control and suggestions. */
export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** The part of JSON Schema that forms use, with its hints. */
export type FormSchema = {
  type?: JsonSchema["type"];
  title?: string;
  description?: string;
  default?: unknown;
  examples?: unknown[];
  const?: JsonSchema["const"];
  enum?: JsonSchema["enum"];
  /** Words for the values of `enum`. */
  labels?: Readonly<Record<string, string>>;
  minimum?: number;
  maxItems?: number;
  anyOf?: FormSchema[];
  oneOf?: FormSchema[];
  items?: FormSchema;
  properties?: Record<string, FormSchema>;
  required?: string[];
  propertyNames?: FormSchema;
  additionalProperties?: FormSchema | boolean;
  gm?: boolean;
  advanced?: boolean;
  ailment?: boolean;
  deprecated?: boolean;
  control?: Control;
  suggestions?: readonly string[];
  suggestedBy?: string;
  /** Marks a table's rows, if the table may also be given as `{ dice, rows }`. */
  takesDice?: boolean;
  /** Marks a table to whose roll a bonus is added, so that its dice can't be worked out from its rows. */
  rolledWithBonus?: boolean;
};

export interface ActivityEntry
  extends Required<
    Pick<Activity, "id" | "title" | "summary" | "rules" | "outcomes" | "who" | "place" | "spends" | "gm">
  > {
  main?: string;
  /** Present if it moves the party across the map. */
  journey?: Activity["journey"];
  /** In a campaign the GM writes its findings afterwards. */
  findings?: boolean;
  /** In a campaign a player's request waits for the GM. */
  asksGm?: Activity["asksGm"];
  /** The house rule that changes `spends`. */
  spendsBy?: string;
  options: FormSchema;
  example: Options;
  /** The ids of its own house rules. */
  houseRules: string[];
}

export interface HouseRuleEntry {
  id: string;
  title: string;
  mark: Mark;
  default: unknown;
  schema: FormSchema;
}

export interface RulesetEntry
  extends Pick<
    Ruleset,
    | "id"
    | "title"
    | "source"
    | "attribution"
    | "rules"
    | "sample"
    | "sheetDefaults"
    | "reimport"
    | "amounts"
    | "kinds"
    | "otherCoins"
  > {
  /** What an activity's `spends` counts. */
  unit: string;
  unitSingular: string;
  /** Whether its towns have levels. */
  townLevels: boolean;
  /** The house rule that lists the GM's own activities. */
  customRule?: string;
  /** The activity that opening downtime performs on each sheet. In a campaign, nobody can ask for it directly. */
  opening?: string;
  /** The packs that come with it. */
  packs: { title: string; description: string }[];
  character: FormSchema;
  houseRules: HouseRuleEntry[];
  activities: ActivityEntry[];
}

export function formSchemaOf(schema: z.ZodType): FormSchema {
  return jsonSchemaOf(schema) as FormSchema;
}

export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}

export function activityEntry(activity: Activity): ActivityEntry {
  const { id, title, summary, rules, outcomes, spendsBy, main, journey, findings, asksGm, example } = activity;
  const { who = "actor", place = "anywhere", spends = 0, gm = false } = activity;
  const terms = { who, place, spends, spendsBy, gm, main, journey, findings, asksGm };
  const houseRules = Object.keys(activity.rulings ?? {});
  return {
    id,
    title,
    summary,
    rules,
    outcomes,
    ...terms,
    options: formSchemaOf(activity.options),
    example,
    houseRules,
  };
}

export function rulesetEntry(ruleset: Ruleset): RulesetEntry {
  const { id, title, source, attribution, rules, sample, sheetDefaults, reimport } = ruleset;
  return {
    id,
    title,
    source,
    attribution,
    rules,
    unit: ruleset.allowance.unit,
    unitSingular: ruleset.allowance.unitSingular,
    townLevels: ruleset.townLevel !== undefined,
    customRule: ruleset.custom?.houseRule,
    sheetDefaults,
    reimport,
    amounts: ruleset.amounts,
    kinds: ruleset.kinds,
    otherCoins: ruleset.otherCoins,
    opening: ruleset.allowance.opening,
    sample,
    packs: (ruleset.packs ?? []).map(({ title: called, description }) => ({ title: called, description })),
    character: formSchemaOf(ruleset.sheet),
    houseRules: Object.entries(ruleset.rulings).map(([key, { title, mark, schema, default: defaultValue }]) => ({
      id: key,
      title,
      mark,
      default: defaultValue,
      schema: formSchemaOf(schema),
    })),
    activities: ruleset.activities.map(activityEntry),
  };
}

export interface CheckedHouseRules {
  houseRules: HouseRules;
  /** The custom activities among them, as the catalogue would list them. */
  activities: ActivityEntry[];
}

export function checkedHouseRules(ruleset: Ruleset, houseRules: HouseRules, house: House): CheckedHouseRules {
  return { houseRules, activities: (ruleset.custom?.activities(house) ?? []).map(activityEntry) };
}

/** A request that works, on the rule set's sample party. */
export function exampleRequest(
  { sample }: Pick<RulesetEntry, "sample">,
  { who = "actor", example }: Pick<Activity, "who" | "example">,
): { character?: SheetInput; party?: readonly SheetInput[]; options: Options } {
  return { ...(who === "actor" ? { character: sample[0] } : { party: sample }), options: example };
}
