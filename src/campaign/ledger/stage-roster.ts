// Stages the counters, the parties and the characters of an imported roster.

import { overlaid } from "../../engine/input/overlay.ts";
import { LIMITS } from "../../engine/limits.ts";
import { findNamed, hasNamed, nameKey, sameName } from "../../engine/names.ts";
import { malformed, orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import { readSheet } from "../../engine/run/request.ts";
import { countersOf } from "../../engine/sheet/amounts.ts";
import { type Character, DEAD, isDead } from "../../engine/sheet/character.ts";
import { withCounters } from "../../engine/sheet/counters.ts";
import { deposit, worth } from "../../engine/sheet/money.ts";
import type { RosterImport } from "../../importers/roster/import.ts";
import type { RosterRow } from "../../importers/roster/row.ts";
import { readGoods, withGoods } from "../characters/goods.ts";
import { companionsIn, newcomerAmong } from "../characters/newcomers.ts";
import { checkRoomForBytes, checkRoomForCharacters } from "../characters/room.ts";
import { stageCharacter } from "../characters/stage.ts";
import { newId } from "../keys.ts";
import { bytesOf } from "../log/entry-size.ts";
import type { Call } from "../operation.ts";
import { checkPartyName, checkRoomForParties } from "../parties/operations.ts";
import { partyOfEveryone, takeStashAlong } from "../parties/stash.ts";
import { changeHouseRules } from "../settings/house-rules.ts";
import { type CharacterState, isActive, noteKey, partyKey } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { upToDate } from "../time/accrual.ts";
import { withSchedule } from "../time/schedule.ts";

export interface StagedRow {
  /** The row of the spreadsheet. */
  readonly row: number;
  /** It is absent for a new character. */
  readonly before?: CharacterState;
  readonly after: CharacterState;
  /** The text of the GM's secret note, if it is new or has changed. */
  readonly note?: string;
}

export interface StagedRoster {
  readonly rows: StagedRow[];
  /** The names of the new counters and parties. */
  readonly counters: string[];
  readonly parties: string[];
  readonly warnings: string[];
}

interface Listed {
  /** Their name in a roster. Of namesakes, all but the first active one have their id added. */
  readonly label: string;
  readonly character: CharacterState;
}

/** Everyone, by the key of their label. */
export function byRosterName(call: Call): Map<string, Listed> {
  const everyone = call.store.state.characters().map((character) => upToDate(call, character));
  const listing = new Map<string, Listed>();
  for (const character of everyone.toSorted((a, b) => Number(isActive(b)) - Number(isActive(a)))) {
    const called = character.sheet.name;
    const label = listing.has(nameKey(called)) ? `${called} (${character.id})` : called;
    listing.set(nameKey(label), { label, character });
  }
  return listing;
}

function stageCounters(call: Call, { counters: named, rows }: RosterImport): string[] {
  const known = countersOf(call.store.house);
  const fresh = named.filter((counter) => !hasNamed(known, counter));
  const declared = fresh.map((name) =>
    rows.some((row) => (row.counters[name] ?? 0) < 0) ? { name, min: -LIMITS.amount } : { name },
  );
  const refusal = fresh.length > 0 && orRefusal(() => changeHouseRules(call, { counters: [...known, ...declared] }));
  if (refusal instanceof Refusal)
    throw malformed("bad-roster", `A column can't become a counter. ${refusal.detail}`, "text");
  return fresh;
}

function stageParties({ store }: Call, rows: readonly RosterRow[]): string[] {
  const named = new Map(rows.flatMap(({ party }) => (party === undefined ? [] : [[nameKey(party), party] as const])));
  const fresh = [...named.values()].filter((party) => !hasNamed(store.state.parties(), party));
  checkRoomForParties(store, fresh.length);
  const taken = [...store.state.cards(), ...rows];
  for (const party of fresh) {
    checkPartyName(party, taken);
    const id = newId("p");
    store.state.set(partyKey(id), { id, name: party });
  }
  return fresh;
}

/** The fields of a sheet that a row changes. */
function fieldsStated({ ruleset, house }: Store, row: RosterRow, held: Character | undefined): object {
  const { name: _name, counters, status, coins, hp, ...cells } = row;
  const stated = new Map<string, unknown>(
    Object.entries(cells).filter(([field, cell]) => field in ruleset.fields && cell !== undefined),
  );
  const counts = Object.entries(counters).map(([typed, count]) => [findNamed(countersOf(house), typed)?.name, count]);
  if (counts.length > 0) stated.set("counters", Object.fromEntries(counts));
  if (hp) {
    const max = hp.max ?? Math.max(hp.current ?? 0, held?.hp.max ?? 0);
    stated.set("hp", { current: hp.current ?? held?.hp.current, max });
  }
  // A purse that is already worth that much keeps its own mix of coins.
  if (coins !== undefined && coins !== (held && worth(held.coins)))
    stated.set("coins", deposit({ gp: 0, sp: 0, cp: 0 }, coins));
  const wasDead = held !== undefined && isDead(held);
  if (status !== undefined && (status === "dead") !== wasDead) {
    const others = held?.conditions.filter((condition) => !sameName(condition, DEAD)) ?? [];
    stated.set("conditions", wasDead ? others : [...others, DEAD]);
  }
  return Object.fromEntries(stated);
}

function sheetFrom(store: Store, row: RosterRow, held: Character | undefined): Character {
  const { ruleset, house } = store;
  const typed = overlaid(held ?? { name: row.name }, fieldsStated(store, row, held));
  const sheet = withCounters(orThrow(readSheet(ruleset, house, typed)), house);
  for (const { name, min = 0, max = Number.POSITIVE_INFINITY } of countersOf(house)) {
    const value = sheet.counters?.[name] ?? min;
    if (value !== held?.counters?.[name] && (value < min || value > max))
      throw malformed(
        "invalid-value",
        `${name} can't go ${value < min ? `below ${min}` : `above ${max}`}. The house rules set that limit.`,
      );
  }
  if (held || !row.gear) return sheet;
  return withGoods(store, sheet, readGoods(store, { items: row.gear.map((item) => ({ quantity: 1, ...item })) }));
}

/** Returns each row's character as the roster leaves them, and warns of any who keep a player that it doesn't name. */
function rowsAfter(call: Call, rows: readonly RosterRow[], warn: (warning: string) => void): StagedRow[] {
  const { store } = call;
  const [known, members] = [byRosterName(call), store.members.all()];
  const membersByName = new Map(members.map((member) => [nameKey(member), member]));
  const partyIds = new Map(store.state.parties().map((party) => [nameKey(party), party.id]));
  const companions = new Map([undefined, ...partyIds.values()].map((party) => [party, companionsIn(call, party)]));
  const partyOfNewcomers = rows.some((row) => row.party !== undefined) ? undefined : partyOfEveryone(store);

  return rows.map((row) => {
    const before = known.get(nameKey(row))?.character;
    const sheet = orRefusal(() => sheetFrom(store, row, before?.sheet));
    if (sheet instanceof Refusal) throw malformed("bad-roster", `In row ${row.row}: ${sheet.detail}`, `row ${row.row}`);
    const usualParty = before ? before.party : partyOfNewcomers;
    const party = row.party === undefined ? usualParty : partyIds.get(nameKey(row.party));
    const retired =
      row.status === undefined || row.status === "dead" ? (before?.retired ?? false) : row.status === "retired";
    let after = before
      ? { ...before, sheet, party, retired }
      : newcomerAmong(call, companions.get(party) ?? [], {
          id: newId("c"),
          owner: call.member.id,
          sheet,
          retired,
          party,
        });

    const named = row.player === undefined ? undefined : membersByName.get(nameKey(row.player));
    const owner = members.find(({ id, role }) => id === before?.owner && role === "player");
    if (named) after = { ...after, owner: named.id, player: undefined };
    else if (row.player && owner)
      warn(`${sheet.name} stays with ${owner.name}, because no member is called ${row.player}.`);
    else if (row.player) after = { ...after, player: row.player };
    const isKept = row.secretNote && row.secretNote === store.state.get(noteKey(after.id))?.text;
    const note = isKept ? undefined : row.secretNote;
    return {
      row: row.row,
      before,
      note,
      after: withSchedule(after, { banked: row.allowance ?? after.schedule.banked }),
    };
  });
}

export function stageRoster(call: Call, roster: RosterImport): StagedRoster {
  const { store } = call;
  const counters = stageCounters(call, roster);
  const parties = stageParties(call, roster.rows);
  const warnings = [...roster.warnings];
  for (const field of ["class", "ancestry"] as const) {
    if (!(field in store.ruleset.fields) && roster.rows.some((row) => row[field] !== undefined))
      warnings.push(`The column for ${field} is left out. In ${store.ruleset.title}, set that on each sheet.`);
  }

  // Every character is worked out before any is staged, because each lookup reads all that is staged.
  const rows = rowsAfter(call, roster.rows, (warning) => warnings.push(warning));
  if (rows.some(({ before }, at) => before && roster.rows[at]?.gear))
    warnings.push("Gear is read only for new characters, because the others' packs change in play.");
  if (rows.some(({ before, after }) => after.player && after.player !== before?.player))
    warnings.push("Players who have not joined yet pick their characters when they do, and you approve that.");
  const added = rows.filter(({ before }) => !before);
  checkRoomForCharacters(store, added.length);
  checkRoomForBytes(store, bytesOf([added, rows.map(({ before, note }) => before && note)]), "text");
  for (const { after, note } of rows) {
    const { id } = after;
    stageCharacter(call, after);
    if (note) store.state.set(noteKey(id), { id, character: id, text: note, shared: false });
  }
  if (rows.some(({ before, after }) => before && before.party !== after.party)) takeStashAlong(store);
  return { rows, counters, parties, warnings };
}
