import { count, modifier } from "../../../engine/input/fields.ts";
import { LIMITS } from "../../../engine/limits.ts";
import { fold } from "../../../engine/names.ts";
import { malformed, type Refusal } from "../../../engine/refusal.ts";
import { ABILITY_NAMES } from "../../../engine/sheet/character.ts";
import { COPPER_IN, type Purse } from "../../../engine/sheet/money.ts";
import { quoted } from "../../../engine/words.ts";
import { modifierOf } from "../../../rules/5e/checks.ts";
import { townroad } from "../../../rules/townroad/index.ts";
import { elementsAt, readXml, type XmlElement } from "../../documents/xml.ts";
import { fitting } from "../../json-paths.ts";
import { singleSpaced } from "../../text.ts";
import { byAbility, type CharacterFormat, type SheetFields, type SheetReader, score } from "../reader.ts";
import { COINS_4E, skillFields } from "./fourth-edition.ts";

/** The levels and the powers are most of a file, and hold nothing for our sheet. */
const WANTED = {
  d20character: [],
  charactersheet: [],
  details: [],
  name: [],
  level: [],
  experience: [],
  carriedmoney: [],
  storedmoney: [],
  statblock: [],
  stat: ["name", "value"],
  alias: ["name"],
  ruleselementtally: [],
  ruleselement: ["name", "type"],
  specific: ["name"],
  loottally: [],
  loot: ["name", "count"],
  textstring: ["name"],
};

export function isBuilderFile(text: string): boolean {
  return text.startsWith("<") && /<D20Character\b/i.test(text.slice(0, 1_000));
}

function damaged(why: string): Refusal {
  return malformed("bad-xml", `This Character Builder file cannot be read: ${why}`);
}

const childText = (parent: XmlElement | undefined, name: string): string =>
  singleSpaced(elementsAt(parent, name)[0]?.text ?? "");
const nameOf = (element: XmlElement | undefined): string => singleSpaced(element?.attributes.name ?? "");
const typeOf = ({ attributes: { type = "" } }: XmlElement): string => fold(type.slice(0, LIMITS.name));

/** The text of each element, by its folded name. Of several with one name, the last counts. */
function textsByName(elements: readonly XmlElement[]): Map<string, string> {
  return new Map(elements.map((element) => [fold(nameOf(element)), element.text.trim()]));
}

/** The final value of each stat, under each of its names, folded. */
function statsOf(reader: SheetReader, sheet: XmlElement | undefined): Map<string, string | undefined> {
  const stats = new Map<string, string | undefined>();
  for (const stat of reader.withinLimit(elementsAt(sheet, "statblock", "stat"))) {
    for (const named of [stat, ...reader.withinLimit(elementsAt(stat, "alias"))])
      stats.set(fold(nameOf(named)), stat.attributes.value);
  }
  return stats;
}

/** Money is written like "2 pp; 1,051 gp; 3 sp". What is stored elsewhere is the character's too. */
function purseOf(reader: SheetReader, details: XmlElement | undefined): Purse {
  const held: Record<string, number> = {};
  for (const field of ["CarriedMoney", "StoredMoney"]) {
    const typed = childText(details, field.toLowerCase()).slice(0, LIMITS.name).toLowerCase();
    const unread = typed.replace(/(\d[\d,]*) ?(ad|[pgsc]p|$)/g, (_, digits: string, coin: string) => {
      held[coin || "gp"] = (held[coin || "gp"] ?? 0) + Number(digits.replaceAll(",", ""));
      return "";
    });
    if (/[^\s;,]/.test(unread)) reader.warn(`${field} is ${quoted(typed)}, which was not fully read. Check the coins.`);
  }
  return reader.purse([held], COINS_4E);
}

/** Reads the gear, and returns the rituals among it. An enchanted item has two elements: its base and its magic. */
function readGear(reader: SheetReader, sheet: XmlElement | undefined): string[] {
  const rituals: string[] = [];
  for (const loot of reader.withinLimit(elementsAt(sheet, "loottally", "loot"))) {
    const elements = reader.withinLimit(elementsAt(loot, "ruleselement"));
    const [base, magic] = [elements[0], elements.find((element) => typeOf(element) === "magicitem")];
    const name = nameOf(loot) || nameOf(magic ?? base) + (magic && magic !== base ? ` (${nameOf(base)})` : "");
    const quantity = reader.quantity(name, loot.attributes.count, 0);
    if (quantity === 0) continue;
    if (elements.some((element) => typeOf(element) === "ritual")) {
      rituals.push(name);
      continue;
    }
    const specifics = textsByName(reader.withinLimit(elementsAt(magic ?? base, "specific")));
    const cost = Object.entries({ gold: "gp", silver: "sp", copper: "cp" } as const).reduce(
      (sum, [metal, coin]) => sum + (reader.money(name, specifics.get(metal), coin) ?? 0),
      0,
    );
    // The cost is for as many as the item's own count, such as 30 arrows.
    const each = cost / (fitting(count, specifics.get("count")) || 1);
    reader.addItemOrRations({
      name,
      quantity,
      each,
      ...(magic && { kind: "magic", level: fitting(score, specifics.get("level")) }),
    });
  }
  return rituals;
}

function readBuilder(reader: SheetReader, file: unknown): SheetFields {
  const text = String(file);
  if (/<!DOCTYPE|<!ENTITY/i.test(text)) throw damaged("it declares XML entities, which the Builder never does.");
  if (!/<\/D20Character\s*>/i.test(text)) throw damaged("its end is missing.");
  const root = readXml(text, WANTED, damaged);
  const [sheet] = elementsAt(root, "charactersheet");
  const [details] = elementsAt(sheet, "details");
  const name = reader.name(childText(details, "name"));
  const level = reader.required("level", score, childText(details, "level"), 1);
  const stats = statsOf(reader, sheet);
  const stat = (label: string): string | undefined => stats.get(fold(label));
  const choices = reader.withinLimit(elementsAt(sheet, "ruleselementtally", "ruleselement"));
  const chosen = (type: string): string[] => choices.filter((choice) => typeOf(choice) === type).map(nameOf);
  // What the player typed into the Builder, such as the HP left after a fight.
  const typed = textsByName(reader.withinLimit(elementsAt(root, "textstring")));
  const entered = (label: string): string | undefined => typed.get(fold(label));
  const residuum = Array.from({ length: level }, (_, index) => entered(`_PER_LEVEL_${index + 1}_Residuum`)).findLast(
    Boolean,
  );
  const surges = reader.required("Healing Surges", count, stat("Healing Surges"), 0);
  const rituals = readGear(reader, sheet);
  return {
    name,
    ...reader.ancestryAndClass(chosen("race")[0], chosen("hybridclass").join(" / ") || chosen("class")[0]),
    level,
    xp: reader.count("Experience", childText(details, "experience")),
    hp: reader.hp(entered("CUR_HitPoints"), reader.required("Hit Points", count, stat("Hit Points"), 1)),
    coins: purseOf(reader, details),
    modifiers: byAbility((ability) =>
      modifierOf(reader.required(ABILITY_NAMES[ability], score, stat(ABILITY_NAMES[ability]), 10)),
    ),
    ...skillFields(reader, ({ name: skill }) => {
      const total = fitting(modifier, stat(skill));
      return total === undefined ? undefined : { total, isTrained: Number(stat(`${skill} Trained`)) > 0 };
    }),
    surges: { current: reader.count("Surges", entered("CUR_Surges"), surges), max: surges },
    residuum: Math.floor(reader.money("Residuum", residuum, "gp") ?? 0) / COPPER_IN.gp,
    rituals: reader.names(rituals),
  };
}

export const characterBuilder: CharacterFormat = {
  id: "character-builder",
  title: "the 4e Character Builder",
  ruleset: townroad,
  matches: (file) => typeof file === "string" && isBuilderFile(file),
  read: readBuilder,
};
