import { integer } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { orThrow } from "../../engine/refusal.ts";
import { findActivity } from "../../engine/run/request.ts";
import { play } from "../../engine/run/run.ts";
import type { Change } from "../../engine/sheet/changes.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { formatMoney } from "../../engine/sheet/money.ts";
import { capitalised, counted } from "../../engine/words.ts";
import { dateOf } from "../../present/date.ts";
import { withEffects } from "../characters/goods.ts";
import { describeGroup } from "../characters/groups.ts";
import { stageCharacter } from "../characters/stage.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Call } from "../operation.ts";
import { type CharacterState, type Downtime, ownDayOf } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { placeField, settlePlace, type TypedPlace } from "../travel/places.ts";
import { placeOf, revealArrivals, sayNoTown, whereaboutsOf } from "../travel/whereabouts.ts";
import { withDowntimeEnded, withSchedule } from "./schedule.ts";

export const downtimeFields = {
  days: integer(1, CAMPAIGN_LIMITS.downtimeDays).default(1).meta({ title: "Days" }),
  place: placeField
    .optional()
    .meta({ title: "Where", description: "Leave it empty, and everyone stays where they are." }),
};

export interface OpenedDowntime {
  /** It is absent if everyone is on a journey, so that nobody got the downtime. */
  readonly firstDay?: number;
  /** A few sentences. */
  readonly summary: string;
  /** Each character's allowance, if they differ. */
  readonly changes: Change[];
}

type Dates = Omit<Downtime, "open">;

/**
 * Moves the campaign's day, and returns the day on which it counts this downtime as opened. If downtime is opened for
 * two groups in a row, the day moves only once. It moves again when any character gets downtime a second time.
 */
function moveClockFor({ state }: Store, days: number, group: readonly CharacterState[]): number {
  const { day, downtimeFrom } = state.get("clock");
  const hadNone = ({ schedule }: CharacterState): boolean => (schedule.downtime?.openedOn ?? -1) < downtimeFrom;
  const openedOn = group.length > 0 && group.every(hadNone) ? downtimeFrom : day;
  if (openedOn + days > day) state.set("clock", { day: openedOn + days, downtimeFrom: openedOn });
  return openedOn;
}

/** The sheet after the activity with which the rule set opens a downtime, if it has one. That activity rolls nothing. */
function afterOpening({ ruleset, house }: Store, sheet: Character): Character {
  const { opening } = ruleset.allowance;
  if (!opening) return sheet;
  const activity = orThrow(findActivity(ruleset, house, opening));
  const options = orThrow(read(activity.options, {}));
  return orThrow(play({ ruleset, activity, house, options, party: [sheet] }, { faces: [] })).party[0] ?? sheet;
}

function isInTown(store: Store, character: CharacterState): boolean {
  return placeOf(store, character).town !== undefined;
}

/** Gives a character a downtime. If they are still busy when it begins, those days count as used. */
function withDowntime(store: Store, character: CharacterState, dates: Dates, joinedLate?: true): CharacterState {
  const { firstDay, days } = dates;
  const granted = store.ruleset.allowance.grant({ days, inTown: isInTown(store, character), sheet: character.sheet });
  const reached = ownDayOf(character);
  const daysUsed = Math.min(days, Math.max(0, reached - firstDay));
  return withSchedule(character, {
    day: reached > firstDay + days ? reached : character.schedule.day,
    downtime: { ...dates, open: { daysUsed, granted, left: granted, joinedLate } },
    today: undefined,
  });
}

/** Gives a new character the downtime that is open for their companions, with the same dates. */
export function withDowntimeOf(
  store: Store,
  newcomer: CharacterState,
  companions: readonly CharacterState[],
): CharacterState {
  const open = companions.flatMap(({ schedule: { downtime } }) => (downtime?.open ? downtime : []));
  const latest = open.toSorted((a, b) => b.firstDay - a.firstDay)[0];
  if (!latest) return newcomer;
  const { openedOn, firstDay, days } = latest;
  const ready = withSchedule({ ...newcomer, sheet: afterOpening(store, newcomer.sheet) }, { day: 0 });
  return withDowntime(store, ready, { openedOn, firstDay, days }, true);
}

/** A newcomer already shares their party's downtime. If the GM opens the same days for them again, that replaces it. */
function withoutRepeatedDowntime(group: readonly CharacterState[], days: number): readonly CharacterState[] {
  const isRepeated = ({ schedule: { downtime } }: CharacterState): boolean =>
    downtime?.open?.joinedLate === true && downtime.days === days && downtime.open.left === downtime.open.granted;
  if (!group.every(isRepeated)) return group;
  return group.map((one) => withSchedule(one, { day: one.schedule.downtime?.firstDay ?? 0, downtime: undefined }));
}

/** Says when a downtime is, unless it simply starts on the campaign's day. */
function sayWhen({ state }: Store, { openedOn, firstDay, days }: Dates): string[] {
  const { calendar } = state.get("policy");
  const runs = `It runs from ${dateOf(firstDay, calendar)} to ${dateOf(firstDay + days, calendar)}`;
  const today = state.written("clock").day;
  if (firstDay < today) return [`${runs}, alongside the last downtime, so those days do not pass twice.`];
  return firstDay > openedOn ? [`${runs}, after the days that they have already spent.`] : [];
}

/** Warns of the cost of living, if the rule set has one. */
function sayIdleCost({ ruleset }: Store, group: readonly CharacterState[]): string[] {
  const costs = group.map(({ sheet }) => ruleset.expense?.(sheet, 1, {})?.cost ?? 0);
  const [least, most] = [Math.min(...costs), Math.max(0, ...costs)];
  const sum = least === most ? formatMoney(most) : `up to ${formatMoney(most)}`;
  return most > 0 ? [`Each idle day will cost a character ${sum} for their lifestyle, on top of any upkeep.`] : [];
}

/**
 * Stages a downtime. Without a `place` everyone spends it where they are, and those who are on a journey get none.
 * `areNamed` says that the entry's summary has already listed them.
 */
export function stageDowntime(
  call: Call,
  named: readonly CharacterState[],
  { days, place: typed }: { days: number; place?: TypedPlace },
  areNamed = false,
): OpenedDowntime {
  const { store } = call;
  const { ruleset, house } = store;
  const where = typed && settlePlace(store, typed);
  const placed = named.map((character) => (where ? { ...character, where } : character));
  const travellers = placed.filter((character) => character.where.kind === "journey");
  const aboutTravellers =
    travellers.length > 0 ? [`There is no downtime on a journey, so ${describeGroup(travellers)} got none.`] : [];
  const present = placed.filter((character) => character.where.kind !== "journey");
  if (present.length === 0 && travellers.length > 0) return { summary: aboutTravellers.join(), changes: [] };

  const group = withoutRepeatedDowntime(present, days).map(withDowntimeEnded);
  const openedOn = moveClockFor(store, days, group);
  // A group that is wholly ahead of the campaign begins its downtime on its own day.
  const firstDay = Math.max(openedOn, group.length > 0 ? Math.min(...group.map(ownDayOf)) : 0);

  const results = group.map((before) => {
    const sheet = afterOpening(store, before.sheet);
    const passing = ruleset.allowance.passDays?.({ days, inTown: isInTown(store, before), sheet }, house);
    const rested = { ...before, sheet: withEffects(ruleset, sheet, passing?.effects ?? []) };
    const character = withDowntime(store, rested, { openedOn, firstDay, days });
    stageCharacter(call, character);
    const text = `${capitalised(ruleset.allowance.unit)}: ${character.schedule.downtime?.open?.granted}`;
    return { grant: { by: sheet.name, text }, note: passing?.note, character };
  });

  const [first] = results;
  const sameGrant = results.every(({ grant }) => grant.text === first?.grant.text);
  // The summary can name a hex only once it is revealed.
  if (where) revealArrivals(store);
  const [place, another] = new Set(results.map(({ character }) => whereaboutsOf(store, character)));
  const there = place && another === undefined ? ` ${place}` : "";
  const downtime = `${counted(days, "day")} of downtime${there}`;
  const isGrantNews = first && sameGrant && first.grant.text !== `Days: ${days}`;
  const sentences = [
    areNamed && travellers.length === 0 ? `Next: ${downtime}.` : `${downtime} for ${describeGroup(group)}.`,
    ...sayWhen(store, { openedOn, firstDay, days }),
    ...(isGrantNews ? [`${first.grant.text}${group.length > 1 ? " each" : ""}.`] : []),
    ...sayIdleCost(store, group),
    ...new Set(
      results.flatMap(({ note, character }) => (note ? [note, sayNoTown(store, character) ?? []].flat() : [])),
    ),
    ...aboutTravellers,
  ];
  return { firstDay, summary: sentences.join(" "), changes: sameGrant ? [] : results.map(({ grant }) => grant) };
}
