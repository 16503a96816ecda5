import { modifier } from "../../../../engine/input/fields.ts";
import { fold } from "../../../../engine/names.ts";
import { ABILITY_NAMES } from "../../../../engine/sheet/character.ts";
import { capitalised, quoted } from "../../../../engine/words.ts";
import { SKILLS } from "../../../../rules/5e/proficiencies.ts";
import { at, fitting, flagAt, textAt } from "../../../json-paths.ts";
import type { Parts } from "../../../report.ts";
import { type SheetReader, score } from "../../reader.ts";
import { type ClassLevels, unappliedBonuses } from "../fifth-edition.ts";

/** What a modifier can be about that is on our sheet. Any other is about combat, spells, senses or movement. */
const ON_OUR_SHEET = new RegExp(
  `^(?:${Object.keys(SKILLS).map(fold).join("|")})$|(?:abilitychecks|savingthrows|proficiencybonus|tools|kit|supplies)$|^hitpoints|^(?:${Object.values(ABILITY_NAMES).map(fold).join("|")})score$`,
);
/** The GM gives these when a check is rolled. */
const SITUATIONAL = ["advantage", "disadvantage"];

export interface BeyondClass extends ClassLevels {
  readonly isFirst: boolean;
  /** By id. */
  readonly features: ReadonlyMap<string, { readonly name: string; readonly level: number }>;
}

/** Something that a race, class, background, feat or item grants. `type` and `subType` are folded. */
export interface Modifier {
  readonly type: string;
  readonly subType: string;
  readonly name: string;
  readonly value: number;
  readonly record: unknown;
  readonly fromClass?: BeyondClass;
}

export function classOf(reader: SheetReader, record: unknown): BeyondClass {
  const features = reader
    .list("classFeatures", at(record, "classFeatures"))
    .map((feature) => at(feature, "definition"));
  return {
    name: textAt(record, "definition", "name"),
    levels: reader.field("A class's level", score, at(record, "level"), 1),
    isFirst: flagAt(record, "isStartingClass") !== false,
    features: new Map(
      features.map((each) => [
        textAt(each, "id"),
        { name: textAt(each, "name"), level: Number(textAt(each, "requiredLevel")) },
      ]),
    ),
  };
}

function isInUse(item: unknown): boolean {
  const definition = at(item, "definition");
  const isWorn = flagAt(item, "equipped") || flagAt(definition, "canEquip") === false;
  return Boolean(
    isWorn && !flagAt(definition, "isConsumable") && (flagAt(item, "isAttuned") || !flagAt(definition, "canAttune")),
  );
}

/** An item's modifiers are in its definition, among the character's modifiers, or in both places. */
function grantedByItems(reader: SheetReader, character: unknown, inventory: readonly unknown[]): unknown[] {
  const definitions = inventory.filter(isInUse).map((item) => at(item, "definition"));
  const inUse = new Map(definitions.map((each) => [textAt(each, "id") || textAt(each, "name"), each]));
  const listed = reader
    .list("modifiers", at(character, "modifiers", "item"))
    .filter((record) => inUse.has(textAt(record, "componentId")));
  for (const record of listed) inUse.delete(textAt(record, "componentId"));
  return [
    ...listed,
    ...[...inUse.values()].flatMap((each) => reader.list("grantedModifiers", at(each, "grantedModifiers"))),
  ];
}

function describe({ type, name, record }: Modifier): string {
  return quoted(`${textAt(record, "friendlyTypeName") || type}: ${name}`);
}

/**
 * The modifiers that apply. The file also lists some that don't: those of items that are not in use, of levels not yet
 * reached, of a later class that only a first class grants, and a species' scores where a 2024 background replaces them.
 */
export function modifiersOf(
  reader: SheetReader,
  character: unknown,
  classes: readonly BeyondClass[],
  inventory: readonly unknown[],
): Parts<Modifier> {
  const granted = reader.list("grantedFeats", at(character, "background", "definition", "grantedFeats"));
  const backgroundGivesScores = granted.some((feat) => /^ability score/i.test(textAt(feat, "name")));
  const classOfFeature = new Map(classes.flatMap((each) => [...each.features.keys()].map((id) => [id, each] as const)));

  const inForce = ["race", "class", "background", "feat", "item"].flatMap((source) =>
    (source === "item"
      ? grantedByItems(reader, character, inventory)
      : reader.list("modifiers", at(character, "modifiers", source))
    ).flatMap((record): Modifier | [] => {
      const [component, subType] = [textAt(record, "componentId"), fold(textAt(record, "subType"))];
      const fromClass = source === "class" ? classOfFeature.get(component) : undefined;
      if (source === "race" && backgroundGivesScores && subType.endsWith("score")) return [];
      if (fromClass && (fromClass.features.get(component)?.level ?? 0) > fromClass.levels) return [];
      if (fromClass?.isFirst === false && flagAt(record, "availableToMulticlass") === false) return [];
      // A fixed value beside dice is only a part of a roll, as in healing for 2d8 + 2.
      const value = fitting(modifier, at(record, "value") ?? (at(record, "dice") ? 0 : at(record, "fixedValue"))) ?? 0;
      return {
        type: fold(textAt(record, "type")),
        subType,
        name: textAt(record, "friendlySubtypeName") || textAt(record, "subType").split("-").map(capitalised).join(" "),
        value,
        record,
        fromClass,
      };
    }),
  );
  const modifiers = reader.track(inForce, describe, unappliedBonuses);
  modifiers.take(
    ({ type, subType }) =>
      subType.startsWith("choose") ||
      SITUATIONAL.includes(type) ||
      !(
        ON_OUR_SHEET.test(subType) ||
        subType === "abilityscoremaximum" ||
        ["proficiency", "expertise", "language"].includes(type)
      ),
  );
  return modifiers;
}
