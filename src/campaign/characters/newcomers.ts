// Where and when a new character begins.
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Reader } from "../operation.ts";
import { type CharacterState, isActive, ownDayOf } from "../state.ts";
import { withDowntimeOf } from "../time/downtime.ts";
import { inOnePlace } from "../travel/whereabouts.ts";
import { characterOn } from "./find.ts";

/** The first few active members of a party or, without one, of those who are in none. */
export function companionsIn(reader: Reader, party: string | undefined): CharacterState[] {
  const cards = reader.store.state.cards({ party: party ?? null, active: 1 }, CAMPAIGN_LIMITS.companions);
  return cards.map((card) => characterOn(reader, card));
}

/** A newcomer starts where their companions are, if those are all in one place, and shares their open downtime. */
export function newcomerAmong(
  { store, now }: Reader,
  companions: readonly CharacterState[],
  given: Omit<CharacterState, "where" | "schedule">,
): CharacterState {
  const alone: CharacterState = { ...given, where: { kind: "unset" }, schedule: { day: 0, banked: 0, accruedAt: now } };
  const [first] = companions;
  if (!first || !isActive(alone)) return alone;
  const isTogether = first.where.kind !== "journey" && companions.every((other) => inOnePlace(store, first, other));
  const schedule = { ...alone.schedule, day: Math.min(...companions.map(ownDayOf)) };
  return withDowntimeOf(store, isTogether ? { ...alone, where: first.where, schedule } : alone, companions);
}
