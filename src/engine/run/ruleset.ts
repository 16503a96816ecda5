import * as z from "zod";
import { metaOf } from "../input/schemas.ts";
import { sameName } from "../names.ts";
import type { Refusal } from "../refusal.ts";
import type { Character } from "../sheet/character.ts";
import type { Effect } from "../sheet/effects.ts";
import { quoted } from "../words.ts";
import type { Activity, Fields, Play, Scene } from "./activity.ts";
import type { Rulings, ValuesOf } from "./rulings.ts";
import { type Watch, watchOf } from "./watching.ts";

/** Every ruling of a rule set, with the GM's changes in place. */
export type House = Readonly<Fields>;

/** How much downtime a character gets, which only a campaign enforces. */
export interface Allowance<S> {
  /** What an activity's `spends` counts. */
  readonly unit: "periods" | "activities";
  /** How it is earned, in a sentence for whoever has run out. */
  readonly rule: string;
  /** The activity that the GM's opening of downtime performs on each sheet. */
  readonly opening?: string;
  /** `sheet` is as the opening left it. */
  grant(downtime: { readonly days: number; readonly inTown: boolean; readonly sheet: S }): number;
}

export interface RulesetDeclaration<S extends Character, H> {
  readonly id: string;
  readonly title: string;
  readonly source: string;
  /** Rules that hold across activities, a paragraph each, with their marks. */
  readonly rules: readonly string[];
  readonly sheet: z.ZodType<S> & z.ZodObject;
  readonly defaultItemKind: string;
  /** A party to try things on. Every activity's `example` works for it. */
  readonly sample: readonly Fields[];
  readonly allowance: Allowance<S>;
  readonly activities: readonly Activity[];
  /** An activity for each entry of the house rule `activities`. */
  extras?(house: H): readonly Activity[];
  /** What absent sheet fields are under these house rules. */
  sheetDefaults?(house: H): Partial<S>;
  /** Asked before every `quote`, except of the GM's own activities. */
  admit?(scene: Scene<S, Fields, H>, activity: Activity): Refusal | undefined;
  /** What spending allowance does, applied before the activity's own effects. */
  upkeep?(play: Play<S, Fields, H>, activity: Activity): readonly Effect[];
  /** An effect that always comes with another. */
  follow?(effect: Effect): Effect | undefined;
  /** A sentence on what the changes to a sheet amount to. */
  remark?(before: S, after: S, house: H): string | undefined;
  /** How a change to one key of a record field is worded. */
  readonly wording?: Readonly<Record<string, (key: string, before: unknown, after: unknown, house: H) => string>>;
}

export interface Ruleset extends RulesetDeclaration<Character, House> {
  /** Its own and its activities'. */
  readonly rulings: Rulings;
  readonly defaultHouse: House;
  readonly houseRules: z.ZodType<Fields> & z.ZodObject;
  readonly byId: ReadonlyMap<string, Activity>;
  readonly fields: Readonly<Record<string, z.ZodType>>;
  readonly titles: Readonly<Record<string, string>>;
  readonly watchSheet: Watch;
  readonly watchHouse: Watch;
}

function mapValues<A, B>(record: Readonly<Record<string, A>>, change: (value: A) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

export function defineRuleset<S extends Character, R extends Rulings>(
  declaration: RulesetDeclaration<S, ValuesOf<R>> & { readonly rulings: R },
): Ruleset {
  const { activities, sheet } = declaration;
  const rulings: Rulings = Object.assign({}, declaration.rulings, ...activities.map((activity) => activity.rulings));
  const fields: Record<string, z.ZodType> = sheet.shape;
  const general = declaration as unknown as RulesetDeclaration<Character, House>;
  const defaultHouse = mapValues(rulings, (ruling) => ruling.default);
  const houseRules = z
    .strictObject(mapValues(rulings, ({ schema, title }) => schema.optional().meta({ title })))
    .check(({ value, issues }) => {
      if (issues.length > 0 || !value.activities) return;
      general.extras?.({ ...defaultHouse, ...value }).forEach(({ id }, at) => {
        if (!activities.some((own) => sameName(own.id, id))) return;
        const message = `${general.title} already has an activity ${quoted(id)}. Give another title or id.`;
        const path = ["activities", at, "id"];
        issues.push({ code: "custom", message, input: value, path, params: { code: "bad-activity" } });
      });
    });
  return {
    ...general,
    // Compiled here because Workers allow generated code only at start-up.
    sheet: z.compile(sheet),
    rulings,
    defaultHouse,
    houseRules,
    byId: new Map(activities.map((activity) => [activity.id, activity])),
    fields,
    titles: mapValues(fields, (field) => metaOf(field).title ?? ""),
    watchSheet: watchOf(Object.keys(fields)),
    watchHouse: watchOf(Object.keys(rulings)),
  };
}
