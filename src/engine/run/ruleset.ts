import * as z from "zod";
import { choicesAt, metaOf } from "../input/schemas.ts";
import { sameName } from "../names.ts";
import type { Refusal } from "../refusal.ts";
import type { Amount } from "../sheet/amounts.ts";
import { amountsIn, CHARACTER_REIMPORT, type Character, type Item, type Reimport } from "../sheet/character.ts";
import type { Effect } from "../sheet/effects.ts";
import type { ItemWords } from "../sheet/item-text.ts";
import type { Copper } from "../sheet/money.ts";
import { quoted } from "../words.ts";
import type { Activity, Options, Plan, Play, Scene } from "./activity.ts";
import type { Allowance } from "./allowance.ts";
import type { Rulings, ValuesOf } from "./rulings.ts";

/** Every ruling of a rule set, with the GM's changes in place. */
export type House = Readonly<HouseRules>;

/** The rulings that a GM has changed, by their ids. */
export type HouseRules = Record<string, unknown>;

/** A sheet or some fields of one, before the rule set's schema has checked them. */
export type SheetInput = Record<string, unknown>;

export interface Expense {
  readonly cost: Copper;
  /** Words the payment, given the cost and the allowance of all the turns together. */
  tell(cost: Copper, spent: number): string;
}

export interface RulesetDeclaration<S extends Character, H> {
  readonly title: string;
  readonly source: string;
  /** The notices that the source's licence requires, word for word. */
  readonly attribution?: readonly string[];
  /** Rules that hold across activities, a paragraph each, with their marks. */
  readonly rules: readonly string[];
  readonly defaultItemKind: string;
  /** The kind of item that sells at its full value. */
  readonly treasureKind: string;
  /** A party to try things on. Every activity's `example` works for it. */
  readonly sample: readonly SheetInput[];
  readonly allowance: Allowance<S, H>;
  readonly activities: readonly Activity[];
  /** The house rule that lists the GM's own activities, and an activity for each of its entries. */
  readonly custom?: {
    readonly houseRule: keyof H & string;
    activities(house: H): readonly Activity[];
    /** The first place where an activity names something that the other house rules do not have. */
    unknownName(house: H): { path: readonly (string | number)[]; message: string } | undefined;
  };
  /** Sets of house rules that come with it, for a GM to add. */
  readonly packs?: readonly { title: string; description: string; houseRules: HouseRules }[];
  /** What a town's level may be. Without it, towns have no levels. */
  readonly townLevel?: z.ZodType<number>;
  /** Sheet fields whose default is the house rule of the same name. */
  readonly sheetDefaults?: readonly (keyof S & keyof H & string)[];
  /** The XP that a menu suggests for a session, where that is more than a few points. */
  readonly usualXp?: readonly number[];
  /** What importing a character's file again does to the fields that this rule set adds. */
  readonly reimport?: { readonly [Field in keyof S]?: Reimport };
  /** What a character adds to a d20 for the ability or skill of this name, if there is one. */
  modifierNamed(who: S, name: string, house: H): number | undefined;
  /** Refuses characters who may not do this activity. It runs before every `quote`, unless the activity has `gm`. */
  admit?(scene: Scene<S, Options, H>, activity: Activity): Refusal | undefined;
  /** What spending this much allowance costs someone who takes part. It is paid with the plan's `cost`. */
  expense?(who: S, spent: number, plan: Plan): Expense | undefined;
  /** What spending allowance does, applied before the activity's own effects. */
  onSpending?(play: Play<S, Options, H>, activity: Activity): readonly Effect[];
  /** An effect that always comes with another. */
  follow?(effect: Effect & { readonly who: S }): Effect | undefined;
  /** The items that a project makes when it is finished. */
  productOf?(project: S["projects"][number]): Item[];
  /** The sheet with a town's new name wherever it mentions the old one. */
  renameTown?(sheet: S, from: string, to: string): S;
  /** A sentence on what the changes to a sheet amount to. */
  remark?(before: S, after: S, house: H): string | undefined;
  /** How a change to one key of a record field is worded. */
  readonly wording?: Readonly<Record<string, (key: string, before: unknown, after: unknown, house: H) => string>>;
}

type SheetSchema = z.ZodType<Character> & z.ZodObject;

export interface Ruleset<Id extends string = string, Sheet extends SheetSchema = SheetSchema>
  extends Omit<RulesetDeclaration<Character, House>, "sheetDefaults" | "reimport">,
    ItemWords {
  readonly id: Id;
  readonly sheet: Sheet;
  /** The amounts that its sheet declares. `amountsOf` adds the GM's counters. */
  readonly amounts: readonly Amount[];
  readonly sheetDefaults: readonly string[];
  /** What a new import does to each field, including the fields that every sheet has. */
  readonly reimport: Readonly<Record<string, Reimport>>;
  /** The rule set's own rulings, and those of its activities. */
  readonly rulings: Rulings;
  readonly defaultHouse: House;
  readonly houseRules: z.ZodType<HouseRules> & z.ZodObject;
  readonly fields: Readonly<Record<string, z.ZodType>>;
  readonly titles: Readonly<Record<string, string>>;
}

function mapValues<A, B>(record: Readonly<Record<string, A>>, change: (value: A) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** Refuses a custom activity that has the id of a built-in one, or that names a counter that does not exist. */
function checkCustom(
  { title, activities, custom }: RulesetDeclaration<Character, House>,
  defaultHouse: House,
): z.core.CheckFn<HouseRules> {
  return ({ value, issues }) => {
    if (issues.length > 0 || !custom || !value[custom.houseRule]) return;
    const house = { ...defaultHouse, ...value };
    const unknown = custom.unknownName(house);
    if (unknown) {
      const path = [custom.houseRule, ...unknown.path];
      issues.push({ code: "custom", message: unknown.message, input: value, path, params: { code: "bad-activity" } });
    }
    for (const [index, { id }] of custom.activities(house).entries()) {
      if (!activities.some((builtIn) => !builtIn.replaceable && sameName(builtIn.id, id))) continue;
      const message = `${title} already has an activity ${quoted(id)}. Give another title or id.`;
      const path = [custom.houseRule, index, "id"];
      issues.push({ code: "custom", message, input: value, path, params: { code: "bad-activity" } });
    }
  };
}

export function defineRuleset<const Id extends string, Sheet extends SheetSchema, R extends Rulings>(
  declaration: { readonly id: Id; readonly sheet: Sheet; readonly rulings: R } & NoInfer<
    RulesetDeclaration<z.output<Sheet>, ValuesOf<R>>
  >,
): Ruleset<Id, Sheet> {
  const { id, activities, sheet } = declaration;
  const rulings: Rulings = Object.assign({}, declaration.rulings, ...activities.map((activity) => activity.rulings));
  const fields: Record<string, z.ZodType> = sheet.shape;
  const amounts = amountsIn(sheet);
  const general = declaration as unknown as RulesetDeclaration<Character, House>;
  const defaultHouse = mapValues(rulings, (ruling) => ruling.default);
  const houseRules = z
    .strictObject(mapValues(rulings, ({ schema, title }) => schema.optional().meta({ title })))
    .check(checkCustom(general, defaultHouse));
  return {
    ...general,
    id,
    sheet,
    amounts,
    kinds: choicesAt(sheet, ["items", 0, "kind"]),
    otherCoins: amounts.find(({ form }) => form === "purse")?.otherCoins,
    sheetDefaults: general.sheetDefaults ?? [],
    reimport: { ...CHARACTER_REIMPORT, ...general.reimport },
    rulings,
    defaultHouse,
    houseRules,
    fields,
    titles: mapValues(fields, (field) => metaOf(field).title ?? ""),
  };
}
