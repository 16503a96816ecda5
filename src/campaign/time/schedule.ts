// One character's days and allowance.
import type { Time } from "../../engine/run/activity.ts";
import { type CharacterState, ownDayOf, type Schedule } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { placeOf } from "../travel/whereabouts.ts";

/** The day that it is for a character. Nobody is behind the campaign's day, except on a journey. */
export function dayOf({ state }: Store, character: CharacterState): number {
  const own = ownDayOf(character);
  return character.where.kind === "journey" ? own : Math.max(own, state.get("clock").day);
}

/** What a character has done on their present day. */
export function todayOf(store: Store, character: CharacterState): Schedule["today"] {
  const { today } = character.schedule;
  return today?.day === dayOf(store, character) ? today : undefined;
}

export function withSchedule(character: CharacterState, changes: Partial<Schedule>): CharacterState {
  return { ...character, schedule: { ...character.schedule, ...changes } };
}

/** All that they can spend now. */
export function allowanceOf({ schedule: { downtime, banked } }: CharacterState): number {
  return (downtime?.open?.left ?? 0) + banked;
}

/** Whether they may do downtime activities, as far as their allowance goes. */
export function isInDowntime({ state }: Store, { schedule }: CharacterState): boolean {
  return schedule.downtime?.open !== undefined || schedule.banked > 0 || state.get("policy").accrual !== null;
}

/** The days of their open downtime that no activity has used. */
export function idleDaysOf({ schedule: { downtime } }: CharacterState): number {
  return downtime?.open ? downtime.days - downtime.open.daysUsed : 0;
}

/** Ends their downtime, if one is open. What is left of its allowance lapses. */
export function withDowntimeEnded(character: CharacterState): CharacterState {
  const { downtime } = character.schedule;
  if (!downtime?.open) return character;
  const { open: _, ...dates } = downtime;
  return withSchedule(character, { downtime: dates });
}

export function fullDaysIn({ days = 0, hours = 0, minutes = 0 }: Time): number {
  return Math.floor(days + hours / 24 + minutes / (24 * 60));
}

/** How many days end while an allowance falls from one amount to another. It is 0 if its unit is no length of time. */
export function daysEnding(store: Store, character: CharacterState, from: number, to: number): number {
  const perDay = store.ruleset.allowance.perDay?.[placeOf(store, character).town === undefined ? "road" : "town"];
  return perDay === undefined ? 0 : Math.ceil(from / perDay) - Math.ceil(to / perDay);
}

/**
 * Takes an activity's allowance and days from those who do it together. The open downtime's allowance and idle days
 * are used first. Any further days pass on the calendar, and everyone then ends on the same day.
 */
export function afterSpending(
  store: Store,
  together: readonly CharacterState[],
  { allowance, days }: { allowance: number; days: number },
): CharacterState[] {
  const fromBank = ({ schedule }: CharacterState): number =>
    Math.max(0, allowance - (schedule.downtime?.open?.left ?? 0));
  const ownEnd = (character: CharacterState): number => {
    const { banked } = character.schedule;
    const bankedDays = daysEnding(store, character, banked, banked - fromBank(character));
    return dayOf(store, character) + Math.max(bankedDays, days - idleDaysOf(character));
  };
  const end = Math.max(...together.map(ownEnd));

  return together.map((character) => {
    const { day, downtime, banked } = character.schedule;
    const runsOn = end > dayOf(store, character);
    const open = downtime?.open && {
      ...downtime.open,
      left: Math.max(0, downtime.open.left - allowance),
      daysUsed: runsOn ? downtime.days : Math.min(downtime.days, downtime.open.daysUsed + days),
    };
    return withSchedule(character, {
      day: runsOn ? end : day,
      downtime: open ? { ...downtime, open } : downtime,
      banked: banked - fromBank(character),
    });
  });
}
