import { modifier } from "../../../../engine/input/fields.ts";
import { groupedBy } from "../../../../engine/records.ts";
import { at, fitting, flagAt, textAt } from "../../../json-paths.ts";
import type { SheetReader } from "../../reader.ts";

/** By their numbers up to Foundry 13, which is also the order in which Foundry applies them. */
const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

/** One thing that an active effect does. The numbers in a file don't include these changes. */
export interface FoundryChange {
  /** The effect's name. */
  readonly title: string;
  /** In lower case, such as `system.abilities.str.value`. */
  readonly key: string;
  readonly mode: string;
  readonly value: string;
}

interface ActiveEffect {
  readonly title: string;
  readonly changes: readonly FoundryChange[];
  off: boolean;
}

function effectOf(reader: SheetReader, record: unknown): ActiveEffect {
  const title = textAt(record, "name") || textAt(record, "label");
  const changes = reader.list("changes", at(record, "changes") ?? at(record, "system", "changes")).map((change) => ({
    title,
    key: textAt(change, "key")
      .toLowerCase()
      .replace(/^data\./, "system."),
    mode: textAt(change, "type").toLowerCase() || (MODES[Number(textAt(change, "mode"))] ?? ""),
    value: textAt(change, "value"),
  }));
  return { title, changes, off: flagAt(record, "disabled") === true };
}

/** Copies of an effect have the same changes, and the same `source`: either their item's id or their title. */
function signature(source: string, { changes }: ActiveEffect): string {
  return `${source} ${changes.map(({ key, value }) => `${key}=${value}`)}`;
}

/** The changes in force, in order and each once: older files repeat an item's effect on the actor. */
export function changesInForce(
  reader: SheetReader,
  actor: unknown,
  items: readonly unknown[],
  isIdle: (item: unknown) => boolean,
): FoundryChange[] {
  const owned = items.flatMap((item) =>
    reader
      .list("effects", at(item, "effects"))
      .filter((record) => flagAt(record, "transfer") !== false)
      .map((record) => {
        const effect = effectOf(reader, record);
        return { ...effect, off: effect.off || isIdle(item), item: textAt(item, "_id") };
      }),
  );
  const byItem = groupedBy(owned, (effect) => signature(effect.item, effect));
  const byTitle = groupedBy(owned, (effect) => signature(effect.title, effect));
  const own = reader.list("effects", at(actor, "effects")).flatMap((record) => {
    const effect = effectOf(reader, record);
    const item = textAt(record, "origin").split(".").at(-1) ?? "";
    const twin = byItem.get(signature(item, effect))?.pop() ?? byTitle.get(signature(effect.title, effect))?.pop();
    if (!twin) return [effect];
    twin.off ||= effect.off;
    return [];
  });
  return [...owned, ...own]
    .flatMap((effect) => (effect.off ? [] : effect.changes))
    .sort((a, b) => MODES.indexOf(a.mode) - MODES.indexOf(b.mode));
}

/** A number, or a multiple of the character's level. */
function amountOf(formula: string, level: number | undefined): number | undefined {
  const perLevel = /^\+? ?(?:(\d{1,2}) ?\* ?)?@details\.level(?: ?\* ?(\d{1,2}))?$/.exec(formula);
  return perLevel ? level && level * Number(perLevel[1] ?? 1) * Number(perLevel[2] ?? 1) : fitting(modifier, formula);
}

/** The number after a change, or nothing if the change is another formula or of an unknown mode. */
export function applyChange(held: number, { mode, value }: FoundryChange, level?: number): number | undefined {
  const amount = amountOf(value, level);
  if (amount === undefined) return undefined;
  if (mode === "add") return held + amount;
  if (mode === "upgrade") return Math.max(held, amount);
  if (mode === "downgrade") return Math.min(held, amount);
  return mode === "override" ? amount : undefined;
}
