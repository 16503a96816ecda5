import type { Reader } from "../operation.ts";
import { type CharacterState, characterKey, isActive } from "../state.ts";
import { upToDate } from "../time/accrual.ts";
import { withDowntimeEnded, withSchedule } from "../time/schedule.ts";

/** Stages a character. Whoever is dead or retired, however that came about, leaves their downtime and any journey. */
export function stageCharacter(reader: Reader, character: CharacterState): void {
  const { state } = reader.store;
  const key = characterKey(character.id);
  const before = state.get(key);
  if (!isActive(character)) {
    const where = character.where.kind === "journey" ? { kind: "unset" as const } : character.where;
    state.set(key, withDowntimeEnded({ ...character, where }));
  } else if (before && !isActive(before)) {
    // Allowance does not accrue for the time that they were out of play.
    state.set(key, withSchedule(character, { accruedAt: reader.now }));
  } else state.set(key, upToDate(reader, character));
}
