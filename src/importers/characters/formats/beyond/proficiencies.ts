import { fold, hasNamed } from "../../../../engine/names.ts";
import { ABILITIES } from "../../../../engine/sheet/character.ts";
import { quoted } from "../../../../engine/words.ts";
import { TOOLS } from "../../../../rules/5e/equipment.ts";
import { SKILLS, saveName, saveNamed } from "../../../../rules/5e/proficiencies.ts";
import type { FifthEdition } from "../../../../rules/5e/sheet.ts";
import type { Parts } from "../../../account.ts";
import { at, textAt } from "../../../json-paths.ts";
import type { Reader } from "../../reader.ts";
import { unappliedBonuses } from "../fifth-edition.ts";
import type { BeyondClass, Modifier } from "./modifiers.ts";

const TOOL_ENTITY = "2103445194";
/** How a rank is written where the player has set it by hand. */
const [NONE, HALF, PROFICIENT, EXPERT] = [1, 2, 3, 4];
/** The `type` of a custom proficiency. Any other is a skill or a tool. */
const LANGUAGE = "3";

/** Names whose ids run on from `first`. */
function byId(first: number, names: string): [string, string][] {
  return names.split(", ").map((name, index) => [`${first + index}`, name]);
}

/** What a character value sets by hand, by its `typeId`, with the names of its `valueId`s. */
const SET_BY_HAND = new Map([
  [
    "26",
    new Map(
      byId(
        2,
        "Athletics, Acrobatics, Sleight of Hand, Stealth, Arcana, History, Investigation, Nature, Religion, Animal Handling, Insight, Medicine, Perception, Survival, Deception, Intimidation, Performance, Persuasion",
      ),
    ),
  ],
  [
    "34",
    new Map([
      ...byId(
        102,
        "Alchemist's Supplies, Brewer's Supplies, Calligrapher's Supplies, Carpenter's Tools, Cartographer's Tools, Cobbler's Tools, Cook's Utensils, Glassblower's Tools, Jeweler's Tools, Leatherworker's Tools, Mason's Tools, Painter's Supplies, Potter's Tools, Smith's Tools, Tinker's Tools, Weaver's Tools, Woodcarver's Tools, Disguise Kit, Forgery Kit",
      ),
      ...byId(123, "Herbalism Kit, Navigator's Tools, Poisoner's Kit, Thieves' Tools"),
    ]),
  ],
  [
    "35",
    new Map([
      ...byId(
        1,
        "Common, Dwarvish, Elvish, Giant, Gnomish, Goblin, Halfling, Orc, Abyssal, Celestial, Draconic, Deep Speech, Infernal, Primordial, Sylvan, Undercommon",
      ),
      ...byId(46, "Thieves' Cant"),
    ]),
  ],
  ["41", new Map(byId(1, ABILITIES.map(saveName).join(", ")))],
]);

/** Our names for skills and tools, by D&D Beyond's, folded. */
const NAMES = new Map([
  ...[...Object.keys(SKILLS), ...TOOLS].map((name) => [fold(name), name] as const),
  ...["Dice", "Dragonchess", "Three-Dragon Ante"].map((name) => [fold(`${name} set`), name] as const),
  ["playingcardset", "Playing Cards"],
]);

/** The name on our sheet of a skill, tool or save. Weapons and armour have none. */
function proficiencyName({ name, subType, record }: Modifier): string | undefined {
  const save = subType.endsWith("savingthrows") ? saveNamed(subType) : undefined;
  if (save) return saveName(save);
  const known = NAMES.get(subType) ?? NAMES.get(fold(name));
  return known ?? (textAt(record, "entityTypeId") === TOOL_ENTITY ? name : undefined);
}

/** What the modifiers grant, overruled by what the player has set by hand. */
export function proficienciesOf(
  reader: Reader,
  character: unknown,
  classes: readonly BeyondClass[],
  modifiers: Parts<Modifier>,
  characterValues: Parts<unknown>,
): Pick<FifthEdition, "proficiencies" | "expertise" | "languages"> {
  const ranks = new Map<string, number>();
  const doublesTools = classes.some(({ features, levels }) =>
    [...features.values()].some(({ name, level }) => name === "Tool Expertise" && level <= levels),
  );
  for (const [type, rank] of [
    ["proficiency", PROFICIENT],
    ["expertise", EXPERT],
  ] as const) {
    for (const granted of modifiers.take((each) => each.type === type)) {
      const name = proficiencyName(granted);
      if (name) ranks.set(name, doublesTools && hasNamed(TOOLS, name) ? EXPERT : rank);
      // A monk's Diamond Soul is proficiency in every save.
      else if (granted.subType === "savingthrows") for (const ability of ABILITIES) ranks.set(saveName(ability), rank);
    }
  }
  const languages = new Map(modifiers.take(({ type }) => type === "language").map(({ name }) => [name, PROFICIENT]));

  characterValues.take((record) => {
    const [type, rank] = [textAt(record, "typeId"), Number(textAt(record, "value"))];
    const name = SET_BY_HAND.get(type)?.get(textAt(record, "valueId"));
    if (name && rank >= NONE) (type === "35" ? languages : ranks).set(name, rank);
    return name;
  });
  for (const record of reader.list("customProficiencies", at(character, "customProficiencies"))) {
    const rank = Number(textAt(record, "proficiencyLevel") || PROFICIENT);
    (textAt(record, "type") === LANGUAGE ? languages : ranks).set(textAt(record, "name"), rank);
  }

  for (const [name, rank] of ranks)
    if (rank === HALF) reader.warn(unappliedBonuses(`half proficiency in ${quoted(name)}`));
  const from = (least: number, all = ranks): string[] =>
    reader.names([...all].filter(([, rank]) => rank >= least).map(([name]) => name));
  return { proficiencies: from(PROFICIENT), expertise: from(EXPERT), languages: from(PROFICIENT, languages) };
}
