import { modifier } from "../../../../engine/input/fields.ts";
import { fold } from "../../../../engine/names.ts";
import { isRecord } from "../../../../engine/records.ts";
import { ABILITIES, ABILITY_NAMES, type Ability, type Character, DEAD } from "../../../../engine/sheet/character.ts";
import { bundleIn } from "../../../../engine/sheet/items.ts";
import { quoted } from "../../../../engine/words.ts";
import { modifierOf } from "../../../../rules/5e/checks.ts";
import { srd5e } from "../../../../rules/5e/index.ts";
import type { Lifestyle } from "../../../../rules/5e/sheet.ts";
import { at, flagAt, isBlank, textAt } from "../../../json-paths.ts";
import type { Parts } from "../../../report.ts";
import { byAbility, type CharacterFormat, type SheetFields, type SheetReader, score } from "../../reader.ts";
import { COINS_5E, CONDITIONS_5E, describeClasses, totalLevel } from "../fifth-edition.ts";
import { classOf, type Modifier, modifiersOf } from "./modifiers.ts";
import { proficienciesOf } from "./proficiencies.ts";

const MAX_SCORE = 20;
const MAX_WRAPPER_KEYS = 10;
const GEM = "18";
/** There is no 2. */
const LIFESTYLES = new Map<string, Lifestyle>(
  Object.entries({
    1: "wretched",
    3: "squalid",
    4: "poor",
    5: "modest",
    6: "comfortable",
    7: "wealthy",
    8: "aristocratic",
  } as const),
);

// A character value is something that the player has set by hand. These are its `typeId`s.
const [ITEM_NAME, ITEM_COST] = ["8", "19"];
const VALUE_KINDS: readonly (readonly [description: string, ...typeIds: number[]])[] = [
  ["a skill's bonus or ability", 23, 24, 25, 27],
  ["a tool", 34],
  ["a language", 35],
  ["a save's bonus", 38, 39, 40],
];
/** Armour class, passive senses, attacks and items come first. Then there are armour and weapons, and companions. */
const isOffOurSheet = (typeId: number): boolean => typeId <= 22 || typeId === 32 || typeId === 33 || typeId >= 42;

function describeValue(record: unknown): string {
  const typeId = Number(textAt(record, "typeId"));
  return VALUE_KINDS.find(([, ...ids]) => ids.includes(typeId))?.[0] ?? `a value of type ${typeId}`;
}

/** The character is bare, or inside the service's answer, which some exporters wrap once more. */
function characterIn(file: unknown): unknown {
  const answers = [file, ...(isRecord(file) ? Object.values(file).slice(0, MAX_WRAPPER_KEYS) : [])];
  return [file, ...answers.flatMap((answer) => [at(answer, "data"), at(answer, "character")])].find(
    (candidate) => Array.isArray(at(candidate, "stats")) && at(candidate, "baseHitPoints") !== undefined,
  );
}

function taken(modifiers: Parts<Modifier>, type: string, subType: string): Modifier[] {
  const key = fold(subType);
  return modifiers.take((each) => each.type === type && each.subType === key);
}

function sumOf(modifiers: readonly Modifier[]): number {
  return modifiers.reduce((sum, { value }) => sum + value, 0);
}

function scoreOf(reader: SheetReader, character: unknown, modifiers: Parts<Modifier>, ability: Ability): number {
  const [label, id] = [ability.toUpperCase(), `${ABILITIES.indexOf(ability) + 1}`];
  const valueIn = (list: string): unknown =>
    at(
      reader.list(list, at(character, list)).find((entry) => textAt(entry, "id") === id),
      "value",
    );
  const base = reader.required(label, score, valueIn("stats"), 10);
  const subType = `${ABILITY_NAMES[ability]} score`;
  const bonuses = taken(modifiers, "bonus", subType);
  const raises = modifiers.take(
    (each) => each.subType === "abilityscoremaximum" && textAt(each.record, "statId") === id,
  );
  // Some bonuses state their own limit, as in "Maximum of 22" or "+2 to score maximum".
  const limits = bonuses.map(({ record }) => {
    const [, stated, raise = 0] =
      /maximum (?:of|is now) (\d+)|^\+(\d) to .*maximum/i.exec(textAt(record, "restriction").slice(0, 200)) ?? [];
    return Number(stated ?? MAX_SCORE + Number(raise));
  });
  const improved = Math.min(base + sumOf(bonuses), Math.max(base, MAX_SCORE + sumOf(raises), ...limits));
  const total = improved + reader.field(`The bonus to ${label}`, modifier, valueIn("bonusStats"), 0);
  const withItems = Math.max(total, ...taken(modifiers, "set", subType).map(({ value }) => value));
  return reader.field(label, score, valueIn("overrideStats"), 0) || reader.within(label, withItems, 0, 100);
}

/** `baseHitPoints` holds only what the hit dice gave. */
function hpOf(
  reader: SheetReader,
  character: unknown,
  modifiers: Parts<Modifier>,
  level: number,
  con: number,
): Character["hp"] {
  const perLevel = taken(modifiers, "bonus", "hit points per level");
  const workedOut =
    reader.count("baseHitPoints", at(character, "baseHitPoints")) +
    reader.field("bonusHitPoints", modifier, at(character, "bonusHitPoints"), 0) +
    sumOf(taken(modifiers, "bonus", "hit points")) +
    modifierOf(con) * level +
    perLevel.reduce((sum, { value, fromClass }) => sum + value * (fromClass?.levels ?? level), 0);
  const max = reader.count("overrideHitPoints", at(character, "overrideHitPoints")) || workedOut;
  return reader.hp(Math.max(max - reader.count("removedHitPoints", at(character, "removedHitPoints")), 0), max);
}

function readGear(
  reader: SheetReader,
  character: unknown,
  inventory: readonly unknown[],
  values: Parts<unknown>,
): void {
  const setByHand = (typeId: string): Map<string, unknown> =>
    new Map(
      values
        .take((value) => textAt(value, "typeId") === typeId)
        .map((value) => [textAt(value, "valueId"), at(value, "value")]),
    );
  const [names, costs] = [setByHand(ITEM_NAME), setByHand(ITEM_COST)];
  // Newer files list a custom item in the inventory too.
  const listed = new Set(
    inventory
      .filter((item) => flagAt(item, "definition", "isCustomItem"))
      .map((item) => textAt(item, "definition", "id")),
  );
  const custom = reader
    .list("customItems", at(character, "customItems"))
    .filter((item) => !listed.has(textAt(item, "id")));
  for (const item of [...inventory, ...custom]) {
    const [definition, id] = [at(item, "definition") ?? item, textAt(item, "id")];
    const name = textAt(names.get(id)) || textAt(definition, "name");
    const cost = reader.money(name, isBlank(costs.get(id)) ? at(definition, "cost") : costs.get(id), "gp");
    const bundle = reader.count(`The bundle of ${quoted(name)}`, at(definition, "bundleSize")) || 1;
    const isGem = textAt(definition, "gearTypeId") === GEM || fold(textAt(definition, "subType")) === "gemstone";
    const kind = flagAt(definition, "magic") ? "magic" : isGem ? "valuable" : undefined;
    // The quantity counts pieces, even of "Caltrops (bag of 20)".
    const pieces = bundle > 1 ? (bundleIn(name)?.name ?? name) : name;
    const quantity = reader.quantity(name, at(item, "quantity"));
    reader.addItemOrRations({ name: pieces, quantity, each: cost && cost / bundle, kind });
  }
  const possessions = textAt(character, "notes", "personalPossessions");
  if (possessions)
    reader.warn(
      `"Other Possessions" is free text, and was left out: ${quoted(possessions)}. Add what matters as items.`,
    );
}

function conditionsOf(reader: SheetReader, character: unknown): string[] {
  const conditions = reader.track(
    reader.list("conditions", at(character, "conditions")),
    (record) => quoted(textAt(record, "id")),
    (ids) => `Conditions with unknown ids were left out: ${ids}.`,
  );
  const nameOf = (record: unknown): string | undefined => CONDITIONS_5E[Number(textAt(record, "id")) - 1];
  const named = conditions.take(nameOf).map((record) => `${nameOf(record)} ${textAt(record, "level")}`);
  return reader.names([...named, ...(Number(textAt(character, "deathSaves", "failCount")) >= 3 ? [DEAD] : [])]);
}

function readBeyond(reader: SheetReader, file: unknown): SheetFields {
  const character = characterIn(file);
  const name = reader.name(textAt(character, "name"));
  const classes = reader.list("classes", at(character, "classes")).map((record) => classOf(reader, record));
  const inventory = reader.list("inventory", at(character, "inventory"));
  const modifiers = modifiersOf(reader, character, classes, inventory);
  const values = reader.track(
    reader.list("characterValues", at(character, "characterValues")),
    describeValue,
    (kinds) => `Some things that were set by hand were left out: ${kinds}. Check the sheet.`,
  );
  const level = totalLevel(reader, classes);
  const stats = byAbility((ability) => scoreOf(reader, character, modifiers, ability));
  const lifestyle = LIFESTYLES.get(textAt(character, "lifestyleId") || textAt(character, "lifestyle", "id"));
  readGear(reader, character, inventory, values);
  values.take((value) => isBlank(at(value, "value")) || isOffOurSheet(Number(textAt(value, "typeId"))));
  return {
    name,
    ...reader.ancestryAndClass(textAt(character, "race", "fullName"), describeClasses(classes)),
    level,
    xp: reader.count("XP", at(character, "currentXp")),
    hp: hpOf(reader, character, modifiers, level, stats.con),
    coins: reader.purse([at(character, "currencies"), ...inventory.map((item) => at(item, "currency"))], COINS_5E),
    conditions: conditionsOf(reader, character),
    stats,
    ...proficienciesOf(reader, character, classes, modifiers, values),
    ...(lifestyle && { lifestyle }),
  };
}

export const beyond: CharacterFormat = {
  id: "beyond",
  title: "D&D Beyond",
  ruleset: srd5e,
  matches: (file) => characterIn(file) !== undefined,
  read: readBeyond,
};
