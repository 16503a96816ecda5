import { hasNamed } from "../../../../engine/names.ts";
import { ABILITIES } from "../../../../engine/sheet/character.ts";
import { quoted } from "../../../../engine/words.ts";
import { TOOLS } from "../../../../rules/5e/equipment.ts";
import { saveName, saveNamed } from "../../../../rules/5e/proficiencies.ts";
import type { FifthEdition } from "../../../../rules/5e/sheet.ts";
import { at, textAt } from "../../../json-paths.ts";
import type { Parts } from "../../../report.ts";
import type { SheetReader } from "../../reader.ts";
import { skillOrToolNamed, unappliedBonuses } from "../fifth-edition.ts";
import type { BeyondClass, Modifier } from "./modifiers.ts";

const TOOL_ENTITY = "2103445194";
/** How a rank is written where the player has set it by hand. */
const [NONE, HALF, PROFICIENT, EXPERT] = [1, 2, 3, 4];
/** The `type` of a custom proficiency. Any other is a skill or a tool. */
const LANGUAGE = "3";

/** Each tool has one id in the 2014 rules and another in those of 2024. */
const TOOL_IDS: readonly (readonly [name: string, ...ids: number[]])[] = [
  ["Alchemist's Supplies", 102, 397],
  ["Brewer's Supplies", 103, 402],
  ["Calligrapher's Supplies", 104, 404],
  ["Carpenter's Tools", 105, 409],
  ["Cartographer's Tools", 106, 413],
  ["Cobbler's Tools", 107, 416],
  ["Cook's Utensils", 108, 419],
  ["Glassblower's Tools", 109, 421],
  ["Jeweler's Tools", 110, 423],
  ["Leatherworker's Tools", 111, 425],
  ["Mason's Tools", 112, 428],
  ["Painter's Supplies", 113, 432],
  ["Potter's Tools", 114, 436],
  ["Smith's Tools", 115, 438],
  ["Tinker's Tools", 116, 441],
  ["Weaver's Tools", 117, 443],
  ["Woodcarver's Tools", 118, 445],
  ["Disguise Kit", 119, 542],
  ["Forgery Kit", 120, 543],
  ["Dice", 121, 449],
  ["Playing Cards", 122, 455],
  ["Herbalism Kit", 123, 460],
  ["Navigator's Tools", 124, 488],
  ["Poisoner's Kit", 125, 492],
  ["Thieves' Tools", 126, 495],
  ["Bagpipes", 127, 463],
  ["Drum", 128, 464],
  ["Dulcimer", 129, 467],
  ["Flute", 130, 470],
  ["Lute", 131, 475],
  ["Horn", 132, 473],
  ["Pan Flute", 133, 481],
  ["Shawm", 134, 483],
  ["Lyre", 135, 478],
  ["Viol", 136, 485],
  ["Three-Dragon Ante", 189, 458],
  ["Dragonchess", 190, 453],
];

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
  ["34", new Map(TOOL_IDS.flatMap(([name, ...ids]) => ids.map((id) => [`${id}`, name] as const)))],
  [
    "35",
    new Map([
      ...byId(
        1,
        "Common, Dwarvish, Elvish, Giant, Gnomish, Goblin, Halfling, Orc, Abyssal, Celestial, Draconic, Deep Speech, Infernal, Primordial, Sylvan, Undercommon",
      ),
      ...byId(19, "Aquan, Auran, Ignan, Terran, Druidic"),
      ...byId(46, "Thieves' Cant"),
      ...byId(127, "Common Sign Language"),
      ...byId(137, "Thieves' Cant"),
    ]),
  ],
  ["41", new Map(byId(1, ABILITIES.map(saveName).join(", ")))],
]);

/** The name on our sheet of a skill, tool or save. Weapons and armour have none. */
function proficiencyName({ name, subType, record }: Modifier): string | undefined {
  const save = subType.endsWith("savingthrows") ? saveNamed(subType) : undefined;
  if (save) return saveName(save);
  const known = skillOrToolNamed(subType) ?? skillOrToolNamed(name);
  return known ?? (textAt(record, "entityTypeId") === TOOL_ENTITY ? name : undefined);
}

/** What the modifiers grant, overruled by what the player has set by hand. */
export function proficienciesOf(
  reader: SheetReader,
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
