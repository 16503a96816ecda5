import { modifier } from "../../../engine/input/fields.ts";
import { fold, hasNamed, lookUp } from "../../../engine/names.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import type { Ability } from "../../../engine/sheet/character.ts";
import { ABILITIES, ABILITY_NAMES } from "../../../engine/sheet/character.ts";
import { quoted } from "../../../engine/words.ts";
import { modifierOf } from "../../../rules/5e/checks.ts";
import { TOOLS } from "../../../rules/5e/equipment.ts";
import { srd5e } from "../../../rules/5e/index.ts";
import { SKILLS, saveName, saveNamed } from "../../../rules/5e/proficiencies.ts";
import { lifestyle } from "../../../rules/5e/sheet.ts";
import { at, flagAt, textAt } from "../../json-paths.ts";
import { fitting } from "../../text.ts";
import type { Reader } from "../reader.ts";
import { byAbility, score } from "../reader.ts";
import type { ClassLevels } from "./fifth-edition.ts";
import { COINS_5E, describeClasses, totalLevel } from "./fifth-edition.ts";
import type { CharacterFormat } from "./format.ts";

const TOOL_ENTITY = "2103445194";
/** The `typeId` of a character value that renames an item. */
const ITEM_NAME = "8";
const MAX_SCORE = 20;

interface BeyondClass extends ClassLevels {
  readonly isFirst: boolean;
  readonly featureIds: ReadonlySet<string>;
}

/** Something that a race, class, background, feat or item grants. */
interface Modifier {
  readonly type: string;
  readonly subType: string;
  readonly name: string;
  readonly value: number;
  readonly record: unknown;
  readonly fromClass?: BeyondClass;
}

/** The character is bare, or inside the service's answer. */
function characterIn(file: unknown): unknown {
  return [file, at(file, "data"), at(file, "character")].find(
    (candidate) => Array.isArray(at(candidate, "stats")) && at(candidate, "baseHitPoints") !== undefined,
  );
}

function classOf(reader: Reader, record: unknown): BeyondClass {
  const features = reader.list("classFeatures", at(record, "classFeatures"));
  return {
    name: textAt(record, "definition", "name"),
    levels: reader.field("A class's level", score, at(record, "level"), 1),
    isFirst: flagAt(record, "isStartingClass") !== false,
    featureIds: new Set(features.map((feature) => textAt(feature, "definition", "id"))),
  };
}

function isInUse(item: unknown): boolean {
  const definition = at(item, "definition");
  const isWorn = flagAt(item, "equipped") || flagAt(definition, "canEquip") === false;
  return Boolean(
    isWorn && !flagAt(definition, "isConsumable") && (flagAt(item, "isAttuned") || !flagAt(definition, "canAttune")),
  );
}

/** The file also lists what items that are not in use would grant, and what only a first class grants. */
function modifiersInForce(
  reader: Reader,
  character: unknown,
  classes: readonly BeyondClass[],
  inventory: readonly unknown[],
): Modifier[] {
  const inUse = new Set(inventory.filter(isInUse).map((item) => textAt(item, "definition", "id")));
  return ["race", "class", "background", "feat", "item"].flatMap((source) =>
    reader.list("modifiers", at(character, "modifiers", source)).flatMap((record) => {
      const component = textAt(record, "componentId");
      const fromClass = source === "class" ? classes.find(({ featureIds }) => featureIds.has(component)) : undefined;
      if (source === "item" && !inUse.has(component)) return [];
      if (fromClass?.isFirst === false && flagAt(record, "availableToMulticlass") === false) return [];
      return {
        type: fold(textAt(record, "type")),
        subType: fold(textAt(record, "subType")),
        name: textAt(record, "friendlySubtypeName"),
        value: fitting(modifier, at(record, "value") ?? at(record, "fixedValue")) ?? 0,
        record,
        fromClass,
      };
    }),
  );
}

function matching(modifiers: readonly Modifier[], type: string, subType: string): Modifier[] {
  return modifiers.filter((each) => each.type === type && each.subType === fold(subType));
}

function sumOf(modifiers: readonly Modifier[]): number {
  return modifiers.reduce((sum, { value }) => sum + value, 0);
}

function scoreOf(reader: Reader, character: unknown, modifiers: readonly Modifier[], ability: Ability): number {
  const [label, id] = [ability.toUpperCase(), `${ABILITIES.indexOf(ability) + 1}`];
  const valueIn = (list: string): unknown =>
    at(
      reader.list(list, at(character, list)).find((entry) => textAt(entry, "id") === id),
      "value",
    );
  const base = reader.required(label, score, valueIn("stats"), 10);
  const subType = `${ABILITY_NAMES[ability]} score`;
  const bonuses = matching(modifiers, "bonus", subType);
  const raises = matching(modifiers, "bonus", "ability score maximum").filter(
    ({ record }) => textAt(record, "statId") === id,
  );
  const improved = Math.min(base + sumOf(bonuses), Math.max(base, MAX_SCORE + sumOf(raises)));
  const total = improved + reader.field(`The bonus to ${label}`, modifier, valueIn("bonusStats"), 0);
  const withItems = Math.max(total, ...matching(modifiers, "set", subType).map(({ value }) => value));
  return reader.field(label, score, valueIn("overrideStats"), 0) || reader.within(label, withItems, 0, 100);
}

/** `baseHitPoints` holds only what the hit dice gave. */
function hpOf(reader: Reader, character: unknown, modifiers: readonly Modifier[], level: number, con: number): Fields {
  const perLevel = matching(modifiers, "bonus", "hit points per level");
  const workedOut =
    reader.count("baseHitPoints", at(character, "baseHitPoints")) +
    reader.field("bonusHitPoints", modifier, at(character, "bonusHitPoints"), 0) +
    modifierOf(con) * level +
    perLevel.reduce((sum, { value, fromClass }) => sum + value * (fromClass?.levels ?? level), 0);
  const max = reader.count("overrideHitPoints", at(character, "overrideHitPoints")) || workedOut;
  return reader.hp(Math.max(max - reader.count("removedHitPoints", at(character, "removedHitPoints")), 0), max);
}

/** The name on our sheet of a skill, tool or save. Weapons and armour have none. */
function proficiencyName({ name, subType, record }: Modifier): string[] {
  const save = subType.endsWith("savingthrows") ? saveNamed(subType) : undefined;
  if (save) return [saveName(save)];
  const isTool = textAt(record, "entityTypeId") === TOOL_ENTITY || hasNamed(TOOLS, name);
  return isTool || lookUp(SKILLS, name) ? [name] : [];
}

function unpack(reader: Reader, character: unknown, inventory: readonly unknown[]): void {
  const renamings = reader
    .list("characterValues", at(character, "characterValues"))
    .filter((value) => textAt(value, "typeId") === ITEM_NAME);
  const newNames = new Map(renamings.map((value) => [textAt(value, "valueId"), textAt(value, "value")]));
  for (const item of [...inventory, ...reader.list("customItems", at(character, "customItems"))]) {
    const definition = at(item, "definition") ?? item;
    const name = newNames.get(textAt(item, "id")) || textAt(definition, "name");
    const cost = reader.money(name, at(definition, "cost"), "gp");
    const bundle = reader.count(`The bundle of ${quoted(name)}`, at(definition, "bundleSize")) || 1;
    const isGem = fold(textAt(definition, "subType")) === "gemstone";
    const kind = flagAt(definition, "magic") ? "magic" : isGem ? "valuable" : undefined;
    reader.pack(
      name,
      reader.count(`The quantity of ${quoted(name)}`, at(item, "quantity"), 1),
      cost && cost / bundle,
      kind,
    );
  }
}

function readBeyond(reader: Reader, file: unknown): Fields {
  const character = characterIn(file);
  const name = reader.name(character);
  const classes = reader.list("classes", at(character, "classes")).map((record) => classOf(reader, record));
  const inventory = reader.list("inventory", at(character, "inventory"));
  const modifiers = modifiersInForce(reader, character, classes, inventory);
  const ofType = (type: string): Modifier[] =>
    modifiers.filter((each) => each.type === type && !each.subType.startsWith("choose"));
  const level = totalLevel(reader, classes);
  const stats = byAbility((ability) => scoreOf(reader, character, modifiers, ability));
  const living = lifestyle.options[Number(textAt(character, "lifestyleId")) - 1];
  unpack(reader, character, inventory);
  return {
    name,
    ...reader.ancestryAndClass(textAt(character, "race", "fullName"), describeClasses(classes)),
    level,
    xp: reader.count("XP", at(character, "currentXp")),
    hp: hpOf(reader, character, modifiers, level, stats.con),
    coins: reader.purse(at(character, "currencies"), COINS_5E),
    rations: reader.rations,
    items: reader.items,
    stats,
    proficiencies: reader.names([...ofType("proficiency"), ...ofType("expertise")].flatMap(proficiencyName)),
    expertise: reader.names(ofType("expertise").flatMap(proficiencyName)),
    languages: reader.names(ofType("language").map((language) => language.name)),
    ...(living && { lifestyle: living }),
  };
}

export const beyond: CharacterFormat = {
  id: "beyond",
  title: "D&D Beyond",
  ruleset: srd5e,
  matches: (file) => characterIn(file) !== undefined,
  read: readBeyond,
};
