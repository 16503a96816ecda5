// Rewrites a campaign that has the state and the undo steps of database versions 1 to 3, or of export versions 1 and 2.
// Those steps were patches that led back to the values before an entry. Following them from the present gives both
// sides of every entry, so each gets the difference that it would have if it were made today.

import * as z from "zod";
import { hexField } from "../../engine/hex/schema.ts";
import { count, listOf, name } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { LIMITS } from "../../engine/limits.ts";
import { hasSameName, indexOfSameName, nameKey } from "../../engine/names.ts";
import { isRecord, merged, withValueAt } from "../../engine/records.ts";
import { orThrow } from "../../engine/refusal.ts";
import { EMPTY_STASH } from "../../engine/sheet/amounts.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { differenceBetween } from "../../engine/sheet/difference.ts";
import { hashOf } from "../keys.ts";
import { differenceInRow, movedBetween, type RowDifference, rowDifference } from "../log/difference.ts";
import type { StoredEntry } from "../log/entry.ts";
import type { CharacterState, Downtime, JourneyState, Policy, Singletons, StateKey, Whereabouts } from "../state.ts";
import { characterKey, characterState, fields, isKeyOf, journeyKey, PURSE, ref, stashKey, town } from "../state.ts";
import { Refills } from "../time/accrual.ts";
import { isRevealed, setRevealed } from "../travel/fog.ts";
import { occupiedHexes } from "../travel/whereabouts.ts";
import type { Store } from "./store.ts";

const patch = z.array(z.tuple([listOf(z.string(), LIMITS.nesting), z.unknown().optional()]));
/** For each key: the entry that had changed it before, and what to put at each path. */
export const oldUndoSteps = z.array(z.tuple([z.string(), count, patch]));
type OldUndoSteps = z.output<typeof oldUndoSteps>;

const oldCharacter = characterState.omit({ where: true, schedule: true }).extend({
  place: z.looseObject({ town: name.optional(), townLevel: count.optional(), hex: hexField.optional() }),
  journey: z.unknown().optional(),
  journeyId: z.string().max(64).optional(),
  trueHex: hexField.optional(),
  day: z.int().min(0).default(0),
  spareDays: count.default(0),
  today: characterState.shape.schedule.shape.today,
  downtime: z.boolean(),
  left: count,
  granted: count,
  until: count,
  accruedAt: characterState.shape.schedule.shape.accruedAt,
});
type OldCharacter = z.output<typeof oldCharacter>;

type Row = [key: StateKey, value: unknown];
/** The old state at one moment, with the entry that had changed each key last. */
type OldState = Map<string, { value: unknown; entry: number }>;

function whereaboutsOf({ place: { town, townLevel: _, hex, ...rest }, journey, journeyId }: OldCharacter): Whereabouts {
  if (journey !== undefined)
    return { kind: "journey", journey: journeyId ?? hashOf(JSON.stringify(journey)).slice(0, 16) };
  const standing = Object.keys(rest).length > 0 ? { standing: rest } : {};
  if (town !== undefined) return { kind: "town", town: nameKey(town), ...standing };
  return hex === undefined ? { kind: "unset", ...standing } : { kind: "hex", hex, ...standing };
}

/** One number held both kinds of allowance. Where any of it may have accrued, all of it is banked, so that none lapses. */
function characterRows(old: OldCharacter, accrues: boolean, today: number): Row[] {
  const { id, owner, sheet, lastImport, retired, party, left, granted, until, spareDays } = old;
  const banked = old.downtime && !accrues ? 0 : left;
  const isOpen = old.downtime || (accrues && granted > left);
  const end = Math.max(until, spareDays > 0 ? old.day : 0);
  const days = Math.min(spareDays, end);
  const open = isOpen ? { daysUsed: 0, granted: Math.max(0, granted - banked), left: left - banked } : undefined;
  const downtime: Downtime = { openedOn: until - 1, firstDay: end - days, days, open };
  const where = whereaboutsOf(old);
  const schedule = {
    // Travellers used to be carried along by the campaign's day.
    day: where.kind === "journey" ? Math.max(old.day, today) : old.day,
    downtime: isOpen || until > 0 ? downtime : undefined,
    banked,
    accruedAt: old.accruedAt,
    today: old.today,
  };
  const character: CharacterState = { id, owner, sheet, lastImport, retired, party, where, schedule };
  if (where.kind !== "journey") return [[characterKey(id), character]];
  const { journey: resume, place, trueHex } = old;
  const journey: JourneyState = { id: where.journey, resume, knownHex: place.hex, trueHex, earlierLegs: [] };
  return [
    [characterKey(id), character],
    [journeyKey(journey.id), journey],
  ];
}

/** The rows that an old key stands for today. */
function rowsFor(key: string, old: OldState): Row[] {
  const oldValue = (wanted: string): unknown => old.get(wanted)?.value ?? null;
  const checked = <T>(schema: z.ZodType<T>, wanted = key): T =>
    orThrow(read(schema, oldValue(wanted), `state.${wanted}`));
  const calendar = (): Singletons["clock"] => {
    const { day, start } = checked(z.strictObject({ day: count, start: count }), "calendar");
    return { day, downtimeFrom: start };
  };

  if (key === "calendar") return [["clock", calendar()]];
  if (key === "towns") return [[key, checked(z.array(town)).map((each) => ({ ...each, id: nameKey(each) }))]];
  if (key === "purse" || key === "goods") {
    return [[stashKey(PURSE), { ...EMPTY_STASH, coins: oldValue("purse"), ...(oldValue("goods") as object) }]];
  }
  if (key.startsWith("party:")) {
    const { stash, ...party } = oldValue(key) ? checked(ref.extend({ stash: fields })) : { stash: EMPTY_STASH };
    return [
      [key as StateKey, oldValue(key) && party],
      [stashKey(key.slice("party:".length)), stash],
    ];
  }
  if (!key.startsWith("character:") || !oldValue(key)) return [[key as StateKey, oldValue(key)]];
  return characterRows(checked(oldCharacter), Boolean((oldValue("policy") as Policy | null)?.accrual), calendar().day);
}

/** In the first release a character could be in a town that was not on the list, or that had no hex there. */
function listTownsOf(keys: readonly string[], old: OldState): void {
  const row = old.get("towns");
  const towns = z.array(town).safeParse(row?.value).data;
  if (!row || !towns) return;
  for (const key of keys.filter((each) => each.startsWith("character:"))) {
    const place = oldCharacter.shape.place.safeParse((old.get(key)?.value as OldCharacter | null)?.place).data;
    if (place?.town === undefined) continue;
    if (!hasSameName(towns, place.town)) towns.push({ name: place.town, level: place.townLevel });
    const listed = towns[indexOfSameName(towns, place.town)] as z.output<typeof town>;
    if (!towns.some(({ hex }) => hex === place.hex) && place.hex) listed.hex ??= place.hex;
  }
  row.value = towns;
}

/** A character as they were just before an entry, with the allowance that had accrued by then. */
function withAccrual(before: CharacterState, after: CharacterState | null, policy: Policy): CharacterState {
  const { accrual, timeZone } = policy;
  if (!accrual || !after || after.schedule.accruedAt === before.schedule.accruedAt) return before;
  return new Refills(accrual, timeZone).applyTo(before, after.schedule.accruedAt);
}

/** Walks from the present back through the log, and gives each entry its difference. */
class History {
  /** The converted rows as they were straight after the next entry to be converted. */
  private readonly rows: Map<StateKey, unknown>;
  private readonly begun = new Set<number>();

  constructor(
    private readonly store: Store,
    private readonly old: OldState,
    present: readonly Row[],
  ) {
    this.rows = new Map(present);
  }

  convert(id: number): void {
    if (this.begun.has(id)) return;
    this.begun.add(id);
    const { entries } = this.store;
    const steps = entries.oldStepsOf(id) as OldUndoSteps;
    // A request that was approved late changed its rows after entries that come later in the log.
    for (const [key] of steps) {
      for (let last = this.lastEntryOf(key); last > 0 && !this.begun.has(last); last = this.lastEntryOf(key))
        this.convert(last);
    }
    if (steps.length === 0 || steps.some(([key]) => this.lastEntryOf(key) !== id)) return;
    try {
      entries.setDifference(id, z.array(rowDifference).parse(this.stepBack(id, steps)));
    } catch {
      // An imported file can hold any steps. An entry whose steps make no sense just can't be undone.
    }
  }

  private lastEntryOf(key: string): number {
    return this.old.get(key)?.entry ?? 0;
  }

  private stepBack(id: number, steps: OldUndoSteps): RowDifference[] {
    const { old, rows, store } = this;
    for (const [key, entry, changes] of steps) {
      const value = changes.reduce((held, [path, next]) => withValueAt(held, path, next), old.get(key)?.value);
      old.set(key, { value, entry });
    }
    const earlierOf = new Map([
      ["towns", this.lastEntryOf("towns")],
      ...steps.map(([key, entry]) => [key, entry] as const),
    ]);
    listTownsOf([...(steps.some(([key]) => key === "towns") ? old : earlierOf).keys()], old);
    return [...earlierOf].flatMap(([oldKey, earlier]) =>
      rowsFor(oldKey, old).flatMap(([key, before]) => {
        if (key.startsWith("journey:")) {
          if (!store.state.has(key)) store.state.write(key, before, earlier || id);
          return [];
        }
        const after = rows.get(key) ?? null;
        rows.set(key, before);
        if (!isKeyOf("character", key) || !before) return differenceInRow(store, { key, earlier }, before, after);
        const { schedule } = before as CharacterState;
        const start = withAccrual(
          before as CharacterState,
          after as CharacterState,
          old.get("policy")?.value as Policy,
        );
        const accrued = movedBetween(schedule.banked, start.schedule.banked);
        return differenceInRow(store, { key, earlier, accrued }, start, after);
      }),
    );
  }
}

/** A waiting edit used to hold whole fields, and a waiting change of members also held the party's name. */
function upgradedTerms(store: Store, { request, summary }: StoredEntry): Record<string, unknown> | undefined {
  if (request?.proposal === "party" && !request.terms.isNew && !summary.includes(" is now called ")) {
    return { ...request.terms, name: undefined };
  }
  const { from, to, ...rest } = request?.terms ?? {};
  const sheet = request?.proposal === "edit" && store.state.get(characterKey(`${rest.id}`))?.sheet;
  if (!sheet || !isRecord(from) || !isRecord(to)) return undefined;
  const [before, after] = [from, to].map((some) => store.ruleset.sheet.safeParse(merged({ ...sheet }, some)).data);
  return before && after && { ...rest, difference: differenceBetween<Character>(store, before, after) };
}

/** `check` gives a converted row as it is to be written, or refuses it. */
export function upgradeCampaign(store: Store, check = (_key: StateKey, value: unknown): unknown => value): void {
  const { state, entries } = store;
  const old: OldState = new Map(
    state.takeRows().map(({ key, entry, value }) => [key, { entry, value: JSON.parse(value) }]),
  );
  listTownsOf([...old.keys()], old);

  const present = [...old].flatMap(([oldKey, { entry }]) =>
    rowsFor(oldKey, old).map(([key, value]): Row => {
      state.write(key, check(key, value), Math.max(entry, state.lastEntryOf(key)));
      return [key, value];
    }),
  );
  const history = new History(store, old, present);
  for (const id of entries.withOldSteps()) history.convert(id);
  entries.dropOldSteps();
  // Players see the hex in which they stand, which an earlier release did not always reveal.
  const unseen = store.map ? occupiedHexes(store, state.characters()).filter((hex) => !isRevealed(store, hex)) : [];
  setRevealed(store, unseen, true);
  state.commit((key) => state.lastEntryOf(key));

  for (const entry of [...entries.pending()]) {
    const terms = upgradedTerms(store, entry);
    if (terms && entry.request) entries.rewrite({ ...entry, request: { ...entry.request, terms } });
  }
}
