import { count } from "../../../engine/input/fields.ts";
import { LIMITS } from "../../../engine/limits.ts";
import { fold } from "../../../engine/names.ts";
import { isRations } from "../../../engine/sheet/items.ts";
import { shadowdark } from "../../../rules/shadowdark/index.ts";
import { at, textAt } from "../../json-paths.ts";
import { byAbility, type CharacterFormat, type SheetFields, type SheetReader, score } from "../reader.ts";

const ITS_KEYS = "gold silver copper gear maxHitPoints rolledStats ancestry class languages ledger bonuses".split(" ");
const OUR_KEYS = "coins items hp rations projects contacts skills learning".split(" ");
const RATIONS = { gearId: "s15", inPack: 3 };

/** The format has no version and no id. A sheet of ours with one stray `gold` must not pass for it. */
function isShadowdarklings(file: unknown): boolean {
  const has = (key: string): boolean => at(file, key) !== undefined;
  return has("stats") && ITS_KEYS.filter(has).length >= 2 && !OUR_KEYS.some(has);
}

/** Reads one of the lists of gear. */
function readGear(reader: SheetReader, file: unknown, list: string, kind?: string): void {
  for (const row of reader.list(list, at(file, list))) {
    const name = typeof row === "string" ? row.trim() : textAt(row, "name");
    const id = fold(textAt(row, "gearId"));
    // That row is only the weight of the purse.
    if (!kind && (id === "coins" || fold(name) === "coins")) continue;
    const packs = reader.quantity(name, at(row, "quantity"));
    if (!kind && (id === RATIONS.gearId || isRations(name))) {
      reader.addRations(packs * RATIONS.inPack);
    } else {
      const total = reader.money(name, at(row, "cost"), textAt(row, "currency") || "gp");
      reader.addItem({ name, quantity: packs, each: total && total / packs, kind });
    }
  }
}

function readShadowdarklings(reader: SheetReader, file: unknown): SheetFields {
  const name = reader.name(textAt(file, "name"));
  readGear(reader, file, "gear");
  readGear(reader, file, "treasures", "treasure");
  readGear(reader, file, "magicItems", "magic");
  const languages = at(file, "languages");
  const spoken = (Array.isArray(languages) ? languages : [languages]).filter((entry) => typeof entry === "string");
  return {
    name,
    ...reader.ancestryAndClass(textAt(file, "ancestry"), textAt(file, "class")),
    level: reader.required("level", score, at(file, "level"), 1),
    xp: reader.count("XP", at(file, "XP")),
    hp: { max: reader.required("maxHitPoints", count, at(file, "maxHitPoints"), 1) },
    coins: {
      gp: reader.count("gold", at(file, "gold")),
      sp: reader.count("silver", at(file, "silver")),
      cp: reader.count("copper", at(file, "copper")),
    },
    stats: byAbility((key) => reader.required(key.toUpperCase(), score, at(file, "stats", key), 10)),
    skills: reader.names(spoken.join().split(/[,;]/, LIMITS.list + 1)),
  };
}

export const shadowdarklings: CharacterFormat = {
  id: "shadowdarklings",
  title: "Shadowdarklings",
  ruleset: shadowdark,
  matches: isShadowdarklings,
  read: readShadowdarklings,
};
