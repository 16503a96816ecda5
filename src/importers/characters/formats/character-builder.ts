import { XMLParser } from "fast-xml-parser";
import { count, modifier } from "../../../engine/input/fields.ts";
import { LIMITS } from "../../../engine/limits.ts";
import { fold } from "../../../engine/names.ts";
import type { Refusal } from "../../../engine/refusal.ts";
import { malformed } from "../../../engine/refusal.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import { ABILITY_NAMES } from "../../../engine/sheet/character.ts";
import type { Purse } from "../../../engine/sheet/money.ts";
import { COPPER_IN } from "../../../engine/sheet/money.ts";
import { clipped, quoted } from "../../../engine/words.ts";
import { townroad } from "../../../rules/townroad/index.ts";
import { withoutEntities } from "../../documents/markup.ts";
import { at, isBlank, textAt } from "../../json-paths.ts";
import { fitting } from "../../text.ts";
import type { Reader } from "../reader.ts";
import { byAbility, score } from "../reader.ts";
import type { CharacterFormat } from "./format.ts";
import { abilityModifier, COINS_4E, skillFields } from "./fourth-edition.ts";

const ROOT = "D20Character";

function parseXml(text: string): unknown {
  if (!text.startsWith("<") || !/<D20Character\b/i.test(text.slice(0, 1_000))) return undefined;
  const broken = (why: string): Refusal => malformed("bad-xml", `This Character Builder file cannot be read: ${why}`);
  if (/<!DOCTYPE|<!ENTITY/i.test(text)) throw broken("it declares XML entities, which the Builder never does.");
  if (!/<\/D20Character\s*>/i.test(text)) throw broken("its end is missing.");
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    parseTagValue: false,
    processEntities: false,
    maxNestedTags: LIMITS.nesting,
    // These are most of the file, and hold nothing for our sheet.
    stopNodes: [
      `${ROOT}.Level`,
      `${ROOT}.CharacterSheet.PowerStats`,
      `${ROOT}.CharacterSheet.RulesElementTally.RulesElement`,
    ],
  });
  try {
    return parser.parse(text);
  } catch (error) {
    throw broken(clipped((error as Error).message, LIMITS.name));
  }
}

function wordsAt(element: unknown, ...path: readonly string[]): string {
  return withoutEntities(textAt(element, ...path));
}

/** The final value of each stat, under each of its names, folded. */
function statsOf(reader: Reader, sheet: unknown): Map<string, unknown> {
  const stats = new Map<string, unknown>();
  for (const stat of reader.list("StatBlock", at(sheet, "StatBlock", "Stat"))) {
    for (const named of [stat, ...reader.list("alias", at(stat, "alias"))])
      stats.set(fold(textAt(named, "@name")), at(stat, "@value"));
  }
  return stats;
}

/** Money is written like "2 pp; 1,051 gp; 3 sp". What is stored elsewhere is the character's too. */
function purseOf(reader: Reader, details: unknown): Purse {
  const held: Record<string, number> = {};
  for (const field of ["CarriedMoney", "StoredMoney"]) {
    const typed = textAt(details, field).slice(0, LIMITS.name).toLowerCase();
    const unread = typed.replace(/(\d[\d,]*) ?(ad|[pgsc]p|$)/g, (_, digits: string, coin: string) => {
      held[coin || "gp"] = (held[coin || "gp"] ?? 0) + Number(digits.replaceAll(",", ""));
      return "";
    });
    if (/[^\s;,]/.test(unread)) reader.warn(`${field} is ${quoted(typed)}, which was not fully read. Check the coins.`);
  }
  return reader.purse(held, COINS_4E);
}

/** Packs the gear, and returns the rituals among it. An enchanted item has two elements: its base and its magic. */
function unpack(reader: Reader, sheet: unknown): string[] {
  const rituals: string[] = [];
  for (const loot of reader.list("LootTally", at(sheet, "LootTally", "loot"))) {
    const elements = reader.list("loot", at(loot, "RulesElement"));
    const ofType = (type: string): unknown => elements.find((element) => fold(textAt(element, "@type")) === type);
    const [base, magic] = [elements[0], ofType("magicitem")];
    const ownName = wordsAt(magic ?? base, "@name") + (magic && magic !== base ? ` (${wordsAt(base, "@name")})` : "");
    const name = wordsAt(loot, "@name") || ownName;
    const quantity = fitting(count, at(loot, "@count")) ?? 0;
    const specifics = reader.list("specific", at(magic ?? base, "specific"));
    const specific = (key: string): unknown =>
      at(
        specifics.find((each) => fold(textAt(each, "@name")) === key),
        "#text",
      );
    if (quantity === 0) continue;
    if (ofType("ritual")) rituals.push(name);
    else if (magic)
      reader.pack(
        name,
        quantity,
        reader.money(name, specific("gold"), "gp"),
        "magic",
        fitting(score, specific("level")),
      );
    else reader.pack(name, quantity, reader.money(name, specific("gold"), "gp"));
  }
  return rituals;
}

function readBuilder(reader: Reader, file: unknown): Fields {
  const sheet = at(file, ROOT, "CharacterSheet");
  const details = at(sheet, "Details");
  const name = reader.name({ name: wordsAt(details, "name") });
  const level = reader.required("level", score, at(details, "Level"), 1);
  const stats = statsOf(reader, sheet);
  const stat = (label: string): unknown => stats.get(fold(label));
  const choices = reader.list("RulesElementTally", at(sheet, "RulesElementTally", "RulesElement"));
  const chosen = (type: string): string[] =>
    choices.filter((choice) => fold(textAt(choice, "@type")) === fold(type)).map((choice) => wordsAt(choice, "@name"));
  const entries = reader.list("textstring", at(file, ROOT, "textstring"));
  // What the player typed into the Builder, such as the HP left after a fight.
  const entered = (label: string): unknown =>
    at(
      entries.findLast((entry) => fold(textAt(entry, "@name")) === fold(label)),
      "#text",
    );
  const residuum = Array.from({ length: level }, (_, index) => entered(`_PER_LEVEL_${index + 1}_Residuum`)).findLast(
    (typed) => !isBlank(typed),
  );
  const surges = reader.required("Healing Surges", count, stat("Healing Surges"), 0);
  const rituals = unpack(reader, sheet);
  return {
    name,
    ...reader.ancestryAndClass(chosen("Race")[0], chosen("Hybrid Class").join(" / ") || chosen("Class")[0]),
    level,
    xp: reader.count("Experience", at(details, "Experience")),
    hp: reader.hp(entered("CUR_HitPoints"), reader.required("Hit Points", count, stat("Hit Points"), 1)),
    coins: purseOf(reader, details),
    rations: reader.rations,
    items: reader.items,
    modifiers: byAbility((ability) =>
      abilityModifier(reader.required(ABILITY_NAMES[ability], score, stat(ABILITY_NAMES[ability]), 10)),
    ),
    ...skillFields(reader, ({ name: skill }) => {
      const total = fitting(modifier, stat(skill));
      return total === undefined ? undefined : { total, isTrained: Number(stat(`${skill} Trained`)) > 0 };
    }),
    surges: { current: reader.count("Surges", entered("CUR_Surges"), surges), max: surges },
    residuum: (reader.money("Residuum", residuum, "gp") ?? 0) / COPPER_IN.gp,
    rituals: reader.names(rituals),
  };
}

export const characterBuilder: CharacterFormat = {
  id: "character-builder",
  title: "the 4e Character Builder",
  ruleset: townroad,
  parse: parseXml,
  matches: (file) => at(file, ROOT) !== undefined,
  read: readBuilder,
};
