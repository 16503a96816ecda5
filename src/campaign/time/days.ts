import type { Time } from "../../engine/run/activity.ts";
import type { CharacterState } from "../state.ts";
import { isActive, projectKey } from "../state.ts";
import type { Store } from "../storage/store.ts";

export function dayOf({ state }: Store, character: CharacterState): number {
  return Math.max(character.day ?? 0, state.get("calendar").day);
}

/** What a character has done on their present day. */
export function todayOf(store: Store, character: CharacterState): CharacterState["today"] {
  return character.today?.day === dayOf(store, character) ? character.today : undefined;
}

export function fullDaysIn({ days = 0, hours = 0, minutes = 0 }: Time): number {
  return Math.floor(days + hours / 24 + minutes / (24 * 60));
}

/** Lets days pass for those who act together. The days count against each one's downtime first, and all end on one day. */
export function afterDays(store: Store, together: readonly CharacterState[], days: number): CharacterState[] {
  const ownEnd = (character: CharacterState): number =>
    dayOf(store, character) + Math.max(0, days - (character.spareDays ?? 0));
  const day = Math.max(...together.map(ownEnd));
  return together.map((character) => {
    const outlastsDowntime = day > dayOf(store, character);
    const spareDays = outlastsDowntime ? 0 : Math.max(0, (character.spareDays ?? 0) - days);
    return { ...character, day: outlastsDowntime ? day : character.day, spareDays };
  });
}

/** Moves the campaign's day forward, and with it the projects that advance by themselves. */
export function advanceCalendar({ state }: Store, day: number, start = day): void {
  const days = day - state.get("calendar").day;
  state.set("calendar", { day, start });
  for (const shared of state.projects()) {
    const { project, perDay, finished } = shared;
    if (!perDay || finished || days <= 0) continue;
    const progress = Math.min(project.goal, Math.round((project.progress + perDay * days) * 100) / 100);
    state.set(projectKey(project.name), {
      ...shared,
      project: { ...project, progress },
      finished: progress >= project.goal,
    });
  }
}

/** If every active character is past the campaign's day, advances it to the earliest of their days. */
export function catchUpCalendar(store: Store): void {
  const { day } = store.state.get("calendar");
  const characters = store.state.characters();
  if (characters.some((character) => (character.day ?? 0) <= day && isActive(character))) return;
  const days = characters.filter(isActive).map((character) => dayOf(store, character));
  if (days.length > 0) advanceCalendar(store, Math.min(...days));
}
