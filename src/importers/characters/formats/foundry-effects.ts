import { modifier } from "../../../engine/input/fields.ts";
import { fold } from "../../../engine/names.ts";
import { quoted } from "../../../engine/words.ts";
import { at, flagAt, textAt } from "../../json-paths.ts";
import { fitting } from "../../text.ts";
import type { Reader } from "../reader.ts";

interface ActiveEffect {
  readonly title: string;
  readonly changes: readonly unknown[];
  off: boolean;
}

// Effects on attacks, armour and the like change nothing that a sheet of ours holds.
const ON_OUR_SHEET = /^system\.(?:abilities|attributes\.hp|coins|level)\./;

function effectOf(reader: Reader, record: unknown): ActiveEffect {
  return {
    title: textAt(record, "name") || textAt(record, "label"),
    changes: reader.list("changes", at(record, "changes") ?? at(record, "system", "changes")),
    off: flagAt(record, "disabled") === true,
  };
}

function signature({ changes }: ActiveEffect): string {
  return changes.map((change) => `${textAt(change, "key")}=${textAt(change, "value")}`).join();
}

/** The effects in force, each once: older files repeat an item's effect on the actor. */
function inForce(reader: Reader, actor: unknown, items: readonly unknown[], from4: boolean): ActiveEffect[] {
  const owned = items.flatMap((item) => {
    const idle = from4 && (flagAt(item, "system", "stashed") === true || flagAt(item, "system", "equipped") === false);
    return reader
      .list("effects", at(item, "effects"))
      .filter((record) => flagAt(record, "transfer") !== false)
      .map((record) => {
        const effect = effectOf(reader, record);
        return { ...effect, off: effect.off || idle, item: textAt(item, "_id") };
      });
  });
  const unpaired = new Map<string, ActiveEffect[]>();
  const pool = (key: string): ActiveEffect[] => unpaired.get(key) ?? (unpaired.set(key, []).get(key) as ActiveEffect[]);
  for (const effect of owned) {
    pool(`${effect.item} ${signature(effect)}`).push(effect);
    pool(`${effect.title} ${signature(effect)}`).push(effect);
  }
  const own = reader.list("effects", at(actor, "effects")).flatMap((record) => {
    const effect = effectOf(reader, record);
    const item = textAt(record, "origin").split(".").at(-1);
    const twin = pool(`${item} ${signature(effect)}`).pop() ?? pool(`${effect.title} ${signature(effect)}`).pop();
    if (!twin) return [effect];
    twin.off ||= effect.off;
    return [];
  });
  return [...owned, ...own].filter((effect) => !effect.off);
}

/** What the actor's effects add to each of `keys`. A file holds its numbers without them. */
export function bonusesOf(
  reader: Reader,
  actor: unknown,
  { items, from4, keys }: { items: readonly unknown[]; from4: boolean; keys: readonly string[] },
): Map<string, number> {
  const bonuses = new Map(keys.map((key) => [key, 0]));
  for (const { title, changes } of inForce(reader, actor, items, from4)) {
    for (const change of changes) {
      const key = textAt(change, "key").toLowerCase();
      if (!ON_OUR_SHEET.test(key)) continue;
      const adds = Number(textAt(change, "mode")) === 2 || fold(textAt(change, "type")) === "add";
      const amount = fitting(modifier, at(change, "value"));
      const sum = bonuses.get(key);
      if (adds && sum !== undefined && amount !== undefined) bonuses.set(key, sum + amount);
      else {
        const what = `${quoted(key)} by ${quoted(textAt(change, "value"))}`;
        reader.warn(`The effect ${quoted(title)} changes ${what} in a way that was not applied. Check that number.`);
      }
    }
  }
  return bonuses;
}
