// Stages the reverse of an entry's difference, and says what is in the way of that.

import { dequal } from "dequal";
import { valueAt, withValueAt } from "../../engine/records.ts";
import { EMPTY_STASH, type Holder } from "../../engine/sheet/amounts.ts";
import { applyDifference } from "../../engine/sheet/apply-difference.ts";
import { reversed, touchesOf } from "../../engine/sheet/difference.ts";
import { activeCharacters } from "../characters/groups.ts";
import type { Reader } from "../operation.ts";
import type { CharacterState, Schedule, State, StateKey } from "../state.ts";
import { characterKey, idIn, isActive, isKeyOf, journeyKey, partyKey, stashKey } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { upToDate } from "../time/accrual.ts";
import { withDowntimeOf } from "../time/downtime.ts";
import { withSchedule } from "../time/schedule.ts";
import {
  asStored,
  changeAt,
  downtimeChange,
  type EntryDifference,
  holderName,
  type RowDifference,
  rowsWithout,
  TODAY,
} from "./difference.ts";

/** Something that has changed since an entry, so that the entry cannot be undone. */
export interface Obstacle {
  /** A sentence without its full stop. */
  readonly text: string;
  readonly key: StateKey;
  /** Whether a later change to that row is the cause. */
  isCausedBy(later: RowDifference): boolean;
  /** Too little of something is left, so undoing only the latest of its causes may be enough. */
  readonly isShortfall?: boolean;
}

const FIELD_NAMES: Readonly<Record<string, string>> = {
  where: "place",
  owner: "player",
  lastImport: "imported file",
  retired: "retirement",
};

const ROW_NAMES: Readonly<Record<string, string>> = {
  clock: "The campaign's day",
  map: "The map",
  note: "The note",
  party: "The party",
  project: "The project",
};

function changedSince(store: Store, key: StateKey, path: readonly string[] = []): Obstacle {
  const field = path.at(-1);
  const subject = isKeyOf("character", key)
    ? `${holderName(store, key)}${field ? `'s ${FIELD_NAMES[field] ?? field}` : ""}`
    : (ROW_NAMES[key.replace(/:.*/s, "")] ?? "The same setting");
  const overlaps = (other: readonly string[]): boolean => other.every((part, at) => (path[at] ?? part) === part);
  return {
    text: `${subject} has changed since`,
    key,
    isCausedBy: ({ fields = [], used }) =>
      path.length === 0 || fields.some((set) => overlaps(set.path)) || (field === "downtime" && used !== undefined),
  };
}

/** Works out the reverse of one row's difference, and collects what is in the way of it. */
class Reversal {
  readonly obstacles: Obstacle[] = [];

  constructor(
    private readonly reader: Reader,
    private readonly row: RowDifference,
    private readonly hasCause: Checks["hasCause"],
  ) {}

  /** The value that the row goes back to. */
  value(): unknown {
    const { store } = this.reader;
    const { key, hexes } = this.row;
    if (isKeyOf("stash", key)) return this.holder(store.state.get(key) ?? EMPTY_STASH);
    if (hexes) {
      const revealed = rowsWithout(store.state.get("revealed") ?? {}, hexes.shown);
      for (const [column, rows] of Object.entries(hexes.hidden))
        revealed[column] = [...(revealed[column] ?? []), ...rows];
      return revealed;
    }
    const character = isKeyOf("character", key) && store.state.get(key);
    if (!character) return this.fields(this.debt(store.state.get(key)));
    const { sheet, schedule } = upToDate(this.reader, character);
    return this.fields(this.debt({ ...character, sheet: this.holder(sheet), schedule: this.schedule(schedule) }));
  }

  private debt(held: unknown): unknown {
    const { key, owes: moved } = this.row;
    if (!moved) return held;
    const owes = Number(valueAt(held, ["owes"]) ?? 0) + moved.from - moved.to;
    if (owes < 0 || !held) {
      this.obstacles.push({
        text: `The debt of ${holderName(this.reader.store, key) || "that party"} has been settled since`,
        key,
        isCausedBy: (later) => (later.owes ? later.owes.to < later.owes.from : changeAt(later) !== undefined),
        isShortfall: true,
      });
    }
    return withValueAt(held, ["owes"], owes || undefined);
  }

  private holder<T extends Holder>(held: T): T {
    const { store } = this.reader;
    const { key, sheet = [] } = this.row;
    const { result, conflicts } = applyDifference(store, held, reversed(sheet));
    for (const conflict of conflicts) {
      const isShortfall = conflict.kind === "shortfall" || conflict.kind === "missing";
      const isCausedBy = (later: RowDifference): boolean =>
        touchesOf(store, later.sheet ?? []).some(
          (touch) => `${touch.key}.`.startsWith(`${conflict.key}.`) && (!isShortfall || touch.way === "lowered"),
        );
      this.obstacles.push({ text: `${holderName(store, key)} ${conflict.text}`, key, isCausedBy, isShortfall });
    }
    return result;
  }

  private schedule(held: Schedule): Schedule {
    const { store } = this.reader;
    const { key, used, banked: { from, to } = { from: 0, to: 0 } } = this.row;
    const banked = held.banked + from - to;
    if (banked < 0) {
      this.obstacles.push({
        text: `${holderName(store, key)} has spent the banked ${store.ruleset.allowance.unit}`,
        key,
        isCausedBy: (later) => later.banked !== undefined && later.banked.to < later.banked.from,
        isShortfall: true,
      });
    }
    const { downtime } = held;
    if (!used) return { ...held, banked };
    const ended: Obstacle = {
      text: `${holderName(store, key)}'s downtime has ended since`,
      key,
      isCausedBy: (later) => changeAt(later, "schedule", "downtime") !== undefined,
    };
    if (!downtime?.open || this.hasCause(ended)) {
      this.obstacles.push(ended);
      return held;
    }
    const { left, daysUsed, granted } = downtime.open;
    const open = {
      ...downtime.open,
      left: Math.max(0, Math.min(granted, left + used.allowance)),
      daysUsed: Math.max(0, daysUsed - used.days),
    };
    return { ...held, banked, downtime: { ...downtime, open } };
  }

  private fields(held: unknown): unknown {
    const { key, exclusive, fields = [] } = this.row;
    let value = held;
    for (const { path, from, to } of fields) {
      const isUnchanged = exclusive || dequal(asStored(valueAt(held, path)), asStored(to));
      if (dequal(path.slice(0, TODAY.length), TODAY)) {
        // What was done on one day is forgotten on the next. If it is gone there is nothing to put back, and no obstacle.
        const isForgotten = path.length > TODAY.length && !valueAt(held, TODAY);
        if (isUnchanged && !isForgotten) value = withValueAt(value, path, from);
      } else if (isUnchanged) value = withValueAt(value, path, from);
      else this.obstacles.push(changedSince(this.reader.store, key, path));
    }
    return value ?? null;
  }
}

/** The party, town or journey that a character refers to, and that is not there. */
export function missingFor(store: Store, { party, where }: CharacterState): [field: string, key: StateKey][] {
  const { state } = store;
  const missing: [string, StateKey][] = [];
  if (party !== undefined && !state.get(partyKey(party))) missing.push(["party", partyKey(party)]);
  if (where.kind === "journey" && !state.get(journeyKey(where.journey)))
    missing.push(["where", journeyKey(where.journey)]);
  if (where.kind === "town" && !state.get("towns").some(({ id }) => id === where.town))
    missing.push(["where", "towns"]);
  return missing;
}

/** Finds what the staged reverse would leave inconsistent, such as a member of a party that is gone. */
function contradictions(store: Store, difference: EntryDifference): Obstacle[] {
  const { state } = store;
  const keys = new Set(difference.map(({ key }) => key));
  const concerned = [...keys].flatMap((key): CharacterState[] => {
    if (isKeyOf("character", key)) return [state.get(key) ?? []].flat();
    if (isKeyOf("party", key)) return state.characters({ party: idIn(key) });
    if (isKeyOf("journey", key)) return state.characters({ journey: idIn(key) });
    return key === "towns" ? state.characters() : [];
  });
  const ofCharacters = [...new Set(concerned)].flatMap((character): Obstacle[] => {
    const own = characterKey(character.id);
    const dangling = missingFor(store, character).map(([field, key]) =>
      keys.has(key) ? changedSince(store, own, [field]) : changedSince(store, key),
    );
    const isBusy = character.where.kind === "journey" || character.schedule.downtime?.open;
    if (isActive(character) || !isBusy) return dangling;
    return [...dangling, changedSince(store, own)];
  });
  const ofStashes = [...keys].flatMap((key): Obstacle[] => {
    if (!isKeyOf("party", key) && !isKeyOf("stash", key)) return [];
    const [party, stash] = [partyKey(idIn(key)), stashKey(idIn(key))];
    if (state.get(party) || stash === stashKey(undefined) || dequal(state.get(stash) ?? EMPTY_STASH, EMPTY_STASH))
      return [];
    return [
      keys.has(party)
        ? { ...changedSince(store, stash), text: "The party's stash is not empty" }
        : changedSince(store, party),
    ];
  });
  return [...ofCharacters, ...ofStashes];
}

/**
 * Takes an undone downtime from those who were added while it was open, and gives them what their party has now.
 * Anyone who has used some of it is in the way.
 */
function reverseForNewcomers(reader: Reader, difference: EntryDifference): Obstacle[] {
  const { store } = reader;
  const opened = difference.flatMap((row) => {
    const downtime = downtimeChange(row).to;
    const character = isKeyOf("character", row.key) && store.state.get(row.key);
    return character && downtime?.open ? { party: character.party ?? null, downtime } : [];
  });
  return [...new Map(opened.map(({ party, downtime }) => [party, downtime]))].flatMap(([party, undone]) => {
    const members = activeCharacters(reader, { party });
    const sharers = members.filter(
      ({ schedule: { downtime } }) => downtime?.firstDay === undone.firstDay && downtime.days === undone.days,
    );
    if (!sharers.every(({ schedule }) => schedule.downtime?.open?.joinedLate)) return [];
    const companions = members.filter((member) => !sharers.includes(member));
    return sharers.flatMap((newcomer): Obstacle[] => {
      const [key, open] = [characterKey(newcomer.id), newcomer.schedule.downtime?.open];
      if (open && (open.left < open.granted || open.daysUsed > 0)) {
        return [
          { text: `${newcomer.sheet.name} has used that downtime`, key, isCausedBy: ({ used }) => used !== undefined },
        ];
      }
      store.state.set(key, withDowntimeOf(store, withSchedule(newcomer, { day: 0, downtime: undefined }), companions));
      return [];
    });
  });
}

interface Checks {
  /** Whether the cause of an obstacle is a later entry that is not being undone. */
  hasCause(obstacle: Obstacle): boolean;
  /** Gives a row's value as it is to be staged, or refuses it. */
  checked(key: StateKey, value: unknown): unknown;
}

/** Returns what is in the way. If anything is, the caller must drop what has been staged. */
export function stageReverse(reader: Reader, difference: EntryDifference, { hasCause, checked }: Checks): Obstacle[] {
  const { store } = reader;
  // The house rules go back last, because a sheet's counters can only move while the rules still have them.
  const rows = difference.toSorted((a, b) => Number(a.key === "houseRules") - Number(b.key === "houseRules"));
  const obstacles = rows.flatMap((row) => {
    const { key, exclusive } = row;
    const isGone = isKeyOf("character", key) && !store.state.get(key);
    if (isGone || (exclusive && hasCause(changedSince(store, key)))) return [changedSince(store, key)];
    const reversal = new Reversal(reader, row, hasCause);
    const value = reversal.value();
    if (reversal.obstacles.length === 0) store.state.set(key, checked(key, value) as State[StateKey]);
    return reversal.obstacles;
  });
  return obstacles.length > 0
    ? obstacles
    : [...reverseForNewcomers(reader, difference), ...contradictions(store, difference)];
}
