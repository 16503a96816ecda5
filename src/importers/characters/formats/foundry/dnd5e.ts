import { LIMITS } from "../../../../engine/limits.ts";
import { fold } from "../../../../engine/names.ts";
import { isRecord } from "../../../../engine/records.ts";
import { ABILITIES, DEAD } from "../../../../engine/sheet/character.ts";
import { bundleIn } from "../../../../engine/sheet/items.ts";
import { COPPER_IN, wholeCopper } from "../../../../engine/sheet/money.ts";
import { capitalised, quoted } from "../../../../engine/words.ts";
import { modifierOf } from "../../../../rules/5e/checks.ts";
import { TOOLS } from "../../../../rules/5e/equipment.ts";
import { srd5e } from "../../../../rules/5e/index.ts";
import { saveName } from "../../../../rules/5e/proficiencies.ts";
import type { FifthEdition } from "../../../../rules/5e/sheet.ts";
import { foundrySystemOf } from "../../../identify.ts";
import { at, fitting, flagAt, textAt } from "../../../json-paths.ts";
import { someOf } from "../../../report.ts";
import { byAbility, type CharacterFormat, type SheetFields, type SheetReader, score } from "../../reader.ts";
import {
  COINS_5E,
  CONDITIONS_5E,
  describeClasses,
  skillOrToolNamed,
  totalLevel,
  unappliedBonuses,
} from "../fifth-edition.ts";
import { FOUNDRY, FoundryActor, isActor, typeOf } from "./actor.ts";

const GEAR = ["weapon", "equipment", "consumable", "tool", "loot", "backpack", "container"];
const NOT_GEAR = ["spell", "feat", "background", "class", "subclass", "race"];
const ON_OUR_SHEET =
  /^system\.(?:abilities\.\w+\.(?:value|proficient)|attributes\.hp\.(?:max|bonuses)|(?:skills|tools)\.\w+\.value|(?:abilities|skills|tools)\.\w+\.bonuses\.(?:check|save)|bonuses\.abilities\.|currency\.)|^flags\.dnd5e\.(?:jackofalltrades|remarkableathlete)/;
const SKILL_IDS = {
  acr: "Acrobatics",
  ani: "Animal Handling",
  arc: "Arcana",
  ath: "Athletics",
  dec: "Deception",
  his: "History",
  ins: "Insight",
  itm: "Intimidation",
  inv: "Investigation",
  med: "Medicine",
  nat: "Nature",
  prc: "Perception",
  prf: "Performance",
  per: "Persuasion",
  rel: "Religion",
  slt: "Sleight of Hand",
  ste: "Stealth",
  sur: "Survival",
};
/** The ids of tools and languages that are not the start of their names. */
const OTHER_IDS = new Map(
  Object.entries({
    navg: "Navigator's Tools",
    thief: "Thieves' Tools",
    chess: "Dragonchess",
    card: "Playing Cards",
    art: "Artisan's Tools",
    game: "Gaming Sets",
    music: "Musical Instruments",
    vehicle: "Vehicles",
    land: "Land Vehicles",
    water: "Water Vehicles",
    cant: "Thieves' Cant",
    deep: "Deep Speech",
    sign: "Common Sign Language",
  }),
);
const COPPER_IN_5E = new Map(Object.entries({ pp: 1_000, gp: 100, ep: 50, sp: 10, cp: 1 }));
/** The 2024 compendium counts these singly, but gives the price of a bundle: its size, and that price in copper. */
const BUNDLES: readonly (readonly [name: RegExp, size: number, cost: number])[] = [
  [/^(?:arrows?|(?:crossbow )?bolts?)(?: \(|$)/i, 20, 100],
  [/^(?:blowgun )?needles?(?: \(|$)/i, 50, 100],
  [/^(?:bullets, sling|sling bullets?)/i, 20, 4],
  [/^(?:bullets, firearm|firearm bullets?)/i, 10, 300],
  [/^(?:spikes, iron|iron spikes)/i, 10, 100],
  [/^caltrops \(/i, 20, 100],
  [/^ball bearings \(/i, 1_000, 100],
];
const LOOT_KINDS = new Map(
  Object.entries({ gem: "valuable", art: "valuable", treasure: "valuable", trade: "trade-good" }),
);

function isDnd5eCharacter(file: unknown): boolean {
  const system = fold(foundrySystemOf(file));
  const isDnd5e = system === "" ? at(file, "system", "currency", "ep") !== undefined : system === "dnd5e";
  return isDnd5e && isActor(file, "character");
}

function isIdle(item: unknown): boolean {
  const system = at(item, "system");
  const needsAttuning = ["1", "required"].includes(fold(textAt(system, "attunement"))) && !flagAt(system, "attuned");
  return needsAttuning || flagAt(system, "equipped") === false;
}

function kindOf(item: unknown): string | undefined {
  const system = at(item, "system");
  const properties = at(system, "properties");
  const isMagic = Array.isArray(properties) ? properties.includes("mgc") : flagAt(properties, "mgc");
  // Older files call ordinary gear "common" too.
  const rarity = fold(textAt(system, "rarity"));
  const isPotionOrScroll = typeOf(item) === "consumable" && /potion|scroll/.test(subtypeOf(item));
  const isRare = rarity === "common" ? isPotionOrScroll : !["", "none"].includes(rarity);
  if (isMagic || isRare) return "magic";
  // On a tool, "art" means an artisan's tool.
  return typeOf(item) === "loot" ? LOOT_KINDS.get(subtypeOf(item)) : undefined;
}

function subtypeOf(item: unknown): string {
  const system = at(item, "system");
  return fold(
    textAt(system, "type", "value") ||
      textAt(system, "weaponType") ||
      textAt(system, "consumableType") ||
      textAt(system, "armor", "type"),
  );
}

function readGear(reader: SheetReader, actor: FoundryActor): void {
  for (const item of actor.gear((each) => GEAR.includes(typeOf(each)), NOT_GEAR)) {
    const [name, system] = [textAt(item, "name"), at(item, "system")];
    // Fists, claws and hides are items only so that Foundry can roll them.
    if (subtypeOf(item) === "natural" || /^unarm(?:ed strike|ored defense)/i.test(name)) continue;
    const price = at(system, "price");
    const inGold = reader.money(name, isRecord(price) ? at(price, "value") : price, "gp") ?? 0;
    const cost = (inGold * (COPPER_IN_5E.get(fold(textAt(price, "denomination"))) ?? COPPER_IN.gp)) / COPPER_IN.gp;
    const quantity = reader.quantity(name, at(system, "quantity"));
    const kind = kindOf(item);
    const [, size = 1] =
      (!kind && BUNDLES.find(([pattern, , bundleCost]) => pattern.test(name) && wholeCopper(cost) === bundleCost)) ||
      [];
    // "Arrows (20)" with a quantity of 2 is two bundles, and with a quantity of 20 it is the arrows.
    const named = bundleIn(name);
    if (named && quantity < named.size) reader.addItemOrRations({ name, quantity, each: cost, kind });
    else reader.addItemOrRations({ name: named?.name ?? name, quantity, each: cost / size, kind });
  }
}

/** The stored bonuses to checks and saves, which are formulas. */
function warnOfBonuses(reader: SheetReader, actor: FoundryActor, file: unknown): void {
  const paths = [
    ...["check", "save", "skill"].map((roll) => [`every ${roll}`, `bonuses.abilities.${roll}`]),
    ...ABILITIES.flatMap((key) =>
      ["check", "save"].map((roll) => [`${key.toUpperCase()} ${roll}s`, `abilities.${key}.bonuses.${roll}`]),
    ),
    ...Object.entries(SKILL_IDS).map(([id, skill]) => [skill, `skills.${id}.bonuses.check`]),
  ];
  const bonuses = paths.flatMap(([what, path = ""]) => {
    const formula = textAt(actor.stored(path));
    return /^[+ 0]*$/.test(formula) ? [] : `${quoted(formula)} on ${what}`;
  });
  const isHalved =
    ["jackOfAllTrades", "remarkableAthlete"].some((flag) => flagAt(file, "flags", "dnd5e", flag)) ||
    Object.keys(SKILL_IDS).some((id) => actor.stored(`skills.${id}.value`) === 0.5);
  if (isHalved) bonuses.unshift("half proficiency");
  if (bonuses.length > 0) reader.warn(unappliedBonuses(someOf(bonuses)));
}

function conditionsOf(reader: SheetReader, actor: FoundryActor): string[] {
  const exhaustion = reader.field("Exhaustion", score, actor.stored("attributes.exhaustion"), 0);
  const others = actor.statuses.filter(
    (status) => status !== "exhaustion" && [...CONDITIONS_5E, DEAD, "cursed"].includes(status),
  );
  return reader.names([...(exhaustion > 0 ? [`exhaustion ${exhaustion}`] : []), ...others]);
}

/** What a class's hit dice gave, level by level. A level that the file does not record gives the average. */
function hitDicePoints(item: unknown, levels: number, isFirst: boolean): number {
  const system = at(item, "system");
  const sides = Number(/\d{1,2}/.exec(textAt(system, "hitDice") || textAt(system, "hd", "denomination"))?.[0] ?? 8);
  const advancements = Object.values(at(system, "advancement") ?? {});
  const taken = at(
    advancements.find((advancement) => typeOf(advancement) === "hitpoints"),
    "value",
  );
  let points = 0;
  for (let level = 1; level <= levels; level++) {
    const choice = fold(textAt(taken, `${level}`)) || (isFirst && level === 1 ? "max" : "avg");
    points += choice === "max" ? sides : (fitting(score, choice) ?? Math.floor(sides / 2) + 1);
  }
  return points;
}

function toolName(id: string): string {
  return (
    OTHER_IDS.get(fold(id)) ?? TOOLS.find((tool) => id !== "" && fold(tool).startsWith(fold(id))) ?? capitalised(id)
  );
}

function readProficiencies(
  reader: SheetReader,
  actor: FoundryActor,
): Pick<FifthEdition, "proficiencies" | "expertise" | "languages"> {
  // A rank is 0.5 for half proficiency, 1 for proficiency and 2 for expertise.
  const rankAt = (path: string): number => actor.withEffects(path, Number(textAt(actor.stored(path))) || 0);
  const typed = (trait: string): string[] => textAt(actor.stored(`traits.${trait}.custom`)).split(";", LIMITS.list);
  const ranks: (readonly [name: string, rank: number])[] = [
    ...Object.entries(SKILL_IDS).map(([id, skill]) => [skill, rankAt(`skills.${id}.value`)] as const),
    ...actor.keysOf("tools").map((id) => [toolName(id), rankAt(`tools.${id}.value`)] as const),
    ...actor.ids("traits.toolProf.value").map((id) => [toolName(id), 1] as const),
    ...typed("toolProf").map((name) => [name, 1] as const),
    ...actor
      .itemsOfType("tool")
      .map((tool) => [textAt(tool, "name"), Number(textAt(tool, "system", "proficient"))] as const),
    ...ABILITIES.map((ability) => [saveName(ability), rankAt(`abilities.${ability}.proficient`)] as const),
  ];
  const from = (least: number): string[] =>
    reader.names(ranks.filter(([, rank]) => rank >= least).map(([name]) => skillOrToolNamed(name) ?? name));
  const spoken = actor.ids("traits.languages.value").map((id) => OTHER_IDS.get(fold(id)) ?? capitalised(id));
  return { proficiencies: from(1), expertise: from(2), languages: reader.names([...spoken, ...typed("languages")]) };
}

function readDnd5e(reader: SheetReader, file: unknown): SheetFields {
  const name = reader.name(textAt(file, "name"));
  const actor = new FoundryActor(reader, file, isIdle);
  const classes = actor.itemsOfType("class").map((item) => ({
    item,
    name: textAt(item, "name"),
    levels: reader.field("A class's levels", score, at(item, "system", "levels"), 1),
  }));
  const level = totalLevel(reader, classes);
  actor.level = level;
  const stats = byAbility((ability) => actor.score(ability));

  const first = classes.find(({ item }) => textAt(item, "_id") === actor.stored("details.originalClass")) ?? classes[0];
  const fromDice = classes.reduce((sum, each) => sum + hitDicePoints(each.item, each.levels, each === first), 0);
  const perLevel = modifierOf(stats.con) + actor.bonus("attributes.hp.bonuses.level");
  const workedOut = Math.max(fromDice + perLevel * level + actor.bonus("attributes.hp.bonuses.overall"), 1);
  const max = actor.withEffects(
    "attributes.hp.max",
    reader.count("maximum HP", actor.stored("attributes.hp.max"), workedOut),
  );

  const proficiencies = readProficiencies(reader, actor);
  actor.warnOfUnapplied(ON_OUR_SHEET);
  warnOfBonuses(reader, actor, file);
  readGear(reader, actor);
  // Before races were items, `details.race` held the name and not an id.
  const race =
    textAt(actor.itemsOfType("race")[0], "name") || textAt(actor.stored("details.race")).replace(/^\w{16}$/, "");
  return {
    name,
    ...reader.ancestryAndClass(race, describeClasses(classes)),
    level,
    xp: reader.count("XP", actor.stored("details.xp.value")),
    hp: reader.hp(actor.stored("attributes.hp.value"), max),
    coins: reader.purse(actor.purses, COINS_5E),
    conditions: conditionsOf(reader, actor),
    stats,
    ...proficiencies,
  };
}

export const foundryDnd5e: CharacterFormat = {
  ...FOUNDRY,
  ruleset: srd5e,
  matches: isDnd5eCharacter,
  read: readDnd5e,
};
