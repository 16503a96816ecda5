import { count, modifier } from "../../../../engine/input/fields.ts";
import { LIMITS } from "../../../../engine/limits.ts";
import { fold } from "../../../../engine/names.ts";
import { groupedBy, isRecord } from "../../../../engine/records.ts";
import type { Ability } from "../../../../engine/sheet/character.ts";
import { quoted } from "../../../../engine/words.ts";
import { at, flagAt, textAt } from "../../../json-paths.ts";
import type { SheetReader } from "../../reader.ts";
import { applyChange, changesInForce, type FoundryChange } from "./effects.ts";

export const FOUNDRY = { id: "foundry", title: "Foundry (Shadowdark, dnd4e, dnd5e)" };

export function typeOf(document: unknown): string {
  return fold(textAt(document, "type"));
}

/** Whether a file is an actor of this type. Some files leave out their type. */
export function isActor(file: unknown, type: string): boolean {
  return ["", type].includes(typeOf(file)) && isRecord(at(file, "system", "abilities"));
}

/** Up to Foundry 9, what is now `system` was called `data`. */
export function withSystemKeys(file: unknown): unknown {
  const items = at(file, "items");
  if (!isRecord(at(file, "data", "abilities")) || !Array.isArray(items)) return file;
  const renamed = (document: unknown): unknown =>
    isRecord(document) ? { ...document, system: document.data } : document;
  return renamed(Object.assign({}, file, { items: items.map(renamed) }));
}

/** An actor's file, in any game system, with its active effects. Paths are below `system`. */
export class FoundryActor {
  readonly items: readonly unknown[];
  /** For effects such as "2 * @details.level", once it is known. */
  level: number | undefined;
  /** The changes that no field has taken up yet, by key. */
  private readonly pending: Map<string, FoundryChange[]>;

  /** `isIdle` says whether an item's effects are switched off, as they are while it is not equipped. */
  constructor(
    private readonly reader: SheetReader,
    private readonly file: unknown,
    isIdle: (item: unknown) => boolean,
  ) {
    this.items = reader.list("items", at(file, "items"));
    this.pending = groupedBy(changesInForce(reader, file, this.items, isIdle), ({ key }) => key);
  }

  stored(path: string): unknown {
    return at(this.file, "system", ...path.split("."));
  }

  /** The keys of a record, such as the ids of the skills. */
  keysOf(path: string): string[] {
    const record = this.stored(path);
    return isRecord(record) ? Object.keys(record).slice(0, LIMITS.list) : [];
  }

  itemsOfType(type: string): unknown[] {
    return this.items.filter((item) => typeOf(item) === type);
  }

  /** The items that can be carried. Any other is reported, unless its type is among the `others`, such as "spell". */
  gear(isGear: (item: unknown) => boolean, others: readonly string[]): unknown[] {
    const items = this.reader.track(
      this.items,
      (item) => `${quoted(textAt(item, "name"))} (${quoted(textAt(item, "type"))})`,
      (names) => `Items of an unknown type were left out: ${names}.`,
    );
    items.take((item) => !isGear(item) && others.includes(typeOf(item)));
    return items.take(isGear);
  }

  /** The actor's own coins, and those in each container. */
  get purses(): unknown[] {
    const containers = [...this.itemsOfType("container"), ...this.itemsOfType("backpack")];
    return [this.stored("currency"), ...containers.map((item) => at(item, "system", "currency"))];
  }

  /** The statuses of the effects on the actor, such as "poisoned". */
  get statuses(): string[] {
    const effects = this.reader
      .list("effects", at(this.file, "effects"))
      .filter((effect) => !flagAt(effect, "disabled"));
    return effects.flatMap((effect) =>
      this.reader.list("statuses", at(effect, "statuses")).map((status) => fold(textAt(status))),
    );
  }

  /** A stored number after the effects on it. Ask only once for each path. */
  withEffects(path: string, stored: number): number {
    const key = `system.${path}`.toLowerCase();
    const unapplied: FoundryChange[] = [];
    let value = stored;
    for (const change of this.pending.get(key) ?? []) {
      const changed = applyChange(value, change, this.level);
      if (changed === undefined) unapplied.push(change);
      value = changed ?? value;
    }
    this.pending.set(key, unapplied);
    return value;
  }

  /** A bonus that most files leave out, after the effects on it. */
  bonus(path: string): number {
    return this.withEffects(path, this.reader.field(path, modifier, this.stored(path), 0));
  }

  /** An ability's score, where that is a single field. */
  score(ability: Ability): number {
    const [label, path] = [ability.toUpperCase(), `abilities.${ability}.value`];
    const stored = this.reader.required(label, count, this.stored(path), 10);
    return this.reader.within(label, this.withEffects(path, stored), 0, 100);
  }

  /** The ids in a stored list, and those that effects add to it. */
  ids(path: string): string[] {
    const stored = this.reader.list(path, this.stored(path)).filter((id) => typeof id === "string");
    const changes = this.pending.get(`system.${path}`.toLowerCase()) ?? [];
    return [...stored, ...changes.filter(({ mode }) => mode === "add").map(({ value }) => value)];
  }

  /** Warns of the effects that were not applied, among those on these keys. */
  warnOfUnapplied(keys: RegExp): void {
    for (const { title, key, value } of [...this.pending.values()].flat()) {
      if (!keys.test(key)) continue;
      const what = `${quoted(key)} by ${quoted(value)}`;
      this.reader.warn(`The effect ${quoted(title)} changes ${what} in a way that was not applied. Check that number.`);
    }
  }
}
