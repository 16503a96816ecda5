import { count } from "../../../../engine/input/fields.ts";
import { LIMITS } from "../../../../engine/limits.ts";
import { fold } from "../../../../engine/names.ts";
import { ABILITIES } from "../../../../engine/sheet/character.ts";
import { isRations } from "../../../../engine/sheet/items.ts";
import { capitalised, counted, quoted } from "../../../../engine/words.ts";
import { shadowdark } from "../../../../rules/shadowdark/index.ts";
import { foundrySystemOf } from "../../../identify.ts";
import { at, flagAt, textAt } from "../../../json-paths.ts";
import { byAbility, type CharacterFormat, type SheetFields, type SheetReader, score } from "../../reader.ts";
import { FOUNDRY, FoundryActor, isActor, typeOf } from "./actor.ts";
import { SHADOWDARK_IDS } from "./shadowdark-ids.ts";

const GEAR = ["armor", "basic", "weapon"];
const MAGIC = ["potion", "scroll", "wand"];
const NOT_GEAR = "ancestry background boon class classability deity effect language patron property spell talent".split(
  " ",
);
const COINS = ["gp", "sp", "cp"];
const HP = "attributes.hp";
// Effects on attacks, armour and the like change nothing that a sheet of ours holds.
const ON_OUR_SHEET = /^system\.(?:abilities|attributes\.hp|coins|level)\./;

/** Some files leave out the game system. */
function isShadowdarkPlayer(file: unknown): boolean {
  return ["", "shadowdark"].includes(fold(foundrySystemOf(file))) && isActor(file, "player");
}

function readGear(reader: SheetReader, actor: FoundryActor): void {
  const isGear = (item: unknown): boolean =>
    [...GEAR, ...MAGIC, "gem"].includes(typeOf(item)) || at(item, "system", "quantity") !== undefined;
  for (const item of actor.gear(isGear, NOT_GEAR)) {
    const type = typeOf(item);
    const system = at(item, "system");
    const name = textAt(item, "name");
    const quantity = reader.quantity(name, at(system, "quantity"));
    if (isRations(name)) {
      reader.addRations(quantity);
      continue;
    }
    const treasure = type === "gem" || flagAt(system, "treasure");
    const magic = MAGIC.includes(type) || flagAt(system, "magicItem");
    const cost = COINS.reduce((sum, coin) => sum + (reader.money(name, at(system, "cost", coin), coin) ?? 0), 0);
    // Gear is priced by the slotful, as 20 arrows are for 1 gp.
    const bundle =
      treasure || magic ? 1 : reader.count(`The slots of ${quoted(name)}`, at(system, "slots", "per_slot"));
    const kind = magic ? "magic" : treasure ? "treasure" : undefined;
    reader.addItem({ name, quantity, each: cost / (bundle || 1), kind });
  }
}

/** Older files give a name. Newer ones give an id, which may be of a pack that we don't know. */
function nameFrom(reference: unknown): string | undefined {
  if (typeof reference !== "string") return undefined;
  if (!/^(?:Compendium|Item)\./i.test(reference)) return capitalised(reference.trim());
  return SHADOWDARK_IDS.get(reference.trim().split(".").at(-1) ?? "");
}

function languagesOf(reader: SheetReader, actor: FoundryActor): string[] {
  const listed = actor.ids("languages");
  const named = listed.flatMap((reference) => nameFrom(reference) ?? []);
  if (named.length < listed.length) {
    const unnamed = counted(listed.length - named.length, "language");
    reader.warn(`The file gives ${unnamed} by id, with no name. Add any that matter to the skills.`);
  }
  return reader.names([...named, ...actor.itemsOfType("language").map((item) => textAt(item, "name"))]);
}

/** From version 4, an item has no effect while stashed or unidentified, nor armour or a weapon while unequipped. */
function isIdle(item: unknown): boolean {
  const system = at(item, "system");
  const isUnequipped = ["armor", "weapon"].includes(typeOf(item)) && flagAt(system, "equipped") === false;
  return isUnequipped || flagAt(system, "stashed") === true || flagAt(system, "identification", "identified") === false;
}

function luckOf(reader: SheetReader, actor: FoundryActor): boolean {
  const tokens = reader.count("luck.remaining", actor.stored("luck.remaining"));
  if (tokens > 1) reader.warn(`The file has ${tokens} luck tokens, and a character here holds one at most.`);
  return tokens > 0 || (flagAt(actor.stored("luck"), "available") ?? flagAt(actor.stored("luck")) ?? false);
}

function readFoundry(reader: SheetReader, file: unknown): SheetFields {
  const name = reader.name(textAt(file, "name"));
  const isVersion4 = ABILITIES.every((key) => at(file, "system", "abilities", key, "base") === undefined);
  const actor = new FoundryActor(reader, file, (item) => isVersion4 && isIdle(item));

  // Up to 3.x a number is a base and a bonus; from 4 it is one field.
  const total = (label: string, path: string, single: string, fallback: number, limit: number): number => {
    const isSplit = !isVersion4 && actor.stored(`${path}.base`) !== undefined;
    const main = `${path}.${isSplit ? "base" : single}`;
    const base = actor.withEffects(main, reader.required(label, count, actor.stored(main), fallback));
    return reader.within(label, base + (isSplit ? actor.bonus(`${path}.bonus`) : 0), 0, limit);
  };
  const max = total("maximum HP", HP, "max", 1, LIMITS.amount);
  const stats = byAbility((key) => total(key.toUpperCase(), `abilities.${key}`, "value", 10, 100));
  actor.warnOfUnapplied(ON_OUR_SHEET);

  readGear(reader, actor);
  return {
    name,
    ...reader.ancestryAndClass(nameFrom(actor.stored("ancestry")), nameFrom(actor.stored("class"))),
    level: reader.required("level", score, actor.stored("level.value"), 1),
    xp: reader.count("XP", actor.stored("level.xp")),
    hp: reader.hp(actor.stored(`${HP}.value`), max),
    coins: Object.fromEntries(
      COINS.map((coin) => [coin, reader.count(`coins.${coin}`, actor.stored(`coins.${coin}`))]),
    ),
    stats,
    luck: luckOf(reader, actor),
    skills: languagesOf(reader, actor),
  };
}

export const foundryShadowdark: CharacterFormat = {
  ...FOUNDRY,
  ruleset: shadowdark,
  matches: isShadowdarkPlayer,
  read: readFoundry,
};
