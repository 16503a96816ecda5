import { count, integer, modifier } from "../../../engine/input/fields.ts";
import { LIMITS } from "../../../engine/limits.ts";
import { fold } from "../../../engine/names.ts";
import { isRecord } from "../../../engine/records.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import { ABILITIES } from "../../../engine/sheet/character.ts";
import { isRations } from "../../../engine/sheet/items.ts";
import { capitalised, counted, quoted } from "../../../engine/words.ts";
import { shadowdark } from "../../../rules/shadowdark/index.ts";
import { foundrySystemOf } from "../../identify.ts";
import { at, flagAt, textAt } from "../../json-paths.ts";
import { type Reader, score } from "../reader.ts";
import type { CharacterFormat } from "./format.ts";
import { bonusesOf } from "./foundry-effects.ts";

const GEAR = ["armor", "basic", "weapon"];
const MAGIC = ["potion", "scroll", "wand"];
const COINS = ["gp", "sp", "cp"];
const HP = "attributes.hp";
const currentHp = integer(-LIMITS.amount);

/** Some files leave out the game system or the type. */
function isShadowdarkPlayer(file: unknown): boolean {
  return (
    ["", "shadowdark"].includes(fold(foundrySystemOf(file))) &&
    ["", "player"].includes(fold(textAt(file, "type"))) &&
    isRecord(at(file, "system", "abilities"))
  );
}

/** Carries the physical items, and returns the rations among them. */
function unpack(reader: Reader, items: readonly unknown[]): number {
  let rations = 0;
  for (const item of items) {
    const type = fold(textAt(item, "type"));
    const system = at(item, "system");
    if (![...GEAR, ...MAGIC, "gem"].includes(type) && at(system, "quantity") === undefined) continue;
    const name = textAt(item, "name");
    const quantity = reader.count(`The quantity of ${quoted(name)}`, at(system, "quantity"), 1);
    if (isRations(name)) {
      rations += quantity;
      continue;
    }
    const treasure = type === "gem" || flagAt(system, "treasure");
    const magic = MAGIC.includes(type) || flagAt(system, "magicItem");
    const cost = COINS.reduce((sum, coin) => sum + (reader.money(name, at(system, "cost", coin), coin) ?? 0), 0);
    // Gear is priced by the slotful, as 20 arrows are for 1 gp.
    const bundle =
      treasure || magic ? 1 : reader.count(`The slots of ${quoted(name)}`, at(system, "slots", "per_slot"));
    reader.carry(name, quantity, cost / (bundle || 1), magic ? "magic" : treasure ? "treasure" : undefined);
  }
  return Math.min(rations, LIMITS.amount);
}

function languagesOf(reader: Reader, system: unknown, items: readonly unknown[]): string[] {
  const listed = reader.list("languages", at(system, "languages")).filter((entry) => typeof entry === "string");
  const named = listed.filter((entry) => !/^(?:Compendium|Item)\./i.test(entry));
  if (named.length < listed.length) {
    const unnamed = counted(listed.length - named.length, "language");
    reader.warn(`The file gives ${unnamed} by id, with no name. Add any that matter to the skills.`);
  }
  const owned = items.filter((item) => fold(textAt(item, "type")) === "language").map((item) => textAt(item, "name"));
  return reader.skills([...named.map(capitalised), ...owned]);
}

function readFoundry(reader: Reader, actor: unknown): Fields {
  const name = reader.name(actor);
  const system = at(actor, "system");
  const stored = (path: string): unknown => at(system, ...path.split("."));
  const items = reader.list("items", at(actor, "items"));
  const from4 = ABILITIES.every((key) => stored(`abilities.${key}.base`) === undefined);

  // Up to 3.x a number is a base and a bonus; from 4 it is one field.
  const partsOf = (path: string, single: string): [string, ...string[]] =>
    from4 || stored(`${path}.base`) === undefined ? [`${path}.${single}`] : [`${path}.base`, `${path}.bonus`];
  const statParts = (key: string): [string, ...string[]] => partsOf(`abilities.${key}`, "value");
  const hpParts = partsOf(HP, "max");
  const keys = [...ABILITIES.flatMap(statParts), ...hpParts].map((path) => `system.${path}`);
  const bonuses = bonusesOf(reader, actor, { items, from4, keys });
  const total = (label: string, parts: [string, ...string[]], fallback: number, limit: number): number => {
    let sum = reader.required(label, count, stored(parts[0]), fallback);
    for (const path of parts.slice(1)) sum += reader.field(`The bonus to ${label}`, modifier, stored(path), 0);
    for (const path of parts) sum += bonuses.get(`system.${path}`) ?? 0;
    const kept = Math.min(Math.max(sum, 0), limit);
    if (kept !== sum) reader.warn(`${label} comes to ${sum}, so ${kept} is used.`);
    return kept;
  };

  const max = total("maximum HP", hpParts, 1, LIMITS.amount);
  const rations = unpack(reader, items);
  const tokens = reader.count("luck.remaining", stored("luck.remaining"));
  return {
    name,
    level: reader.required("level", score, stored("level.value"), 1),
    xp: reader.count("XP", stored("level.xp")),
    hp: { current: reader.field("HP", currentHp, stored(`${HP}.value`), max), max },
    coins: Object.fromEntries(COINS.map((coin) => [coin, reader.count(`coins.${coin}`, stored(`coins.${coin}`))])),
    rations,
    items: reader.items,
    stats: Object.fromEntries(ABILITIES.map((key) => [key, total(key.toUpperCase(), statParts(key), 10, 100)])),
    luck: tokens > 0 || (flagAt(system, "luck", "available") ?? flagAt(system, "luck") ?? false),
    skills: languagesOf(reader, system, items),
  };
}

export const foundryShadowdark: CharacterFormat = {
  id: "foundry",
  title: "Foundry's Shadowdark system",
  ruleset: shadowdark,
  matches: isShadowdarkPlayer,
  read: readFoundry,
};
