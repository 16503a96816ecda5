// A recap covers a span of the log: the last few sessions, or the days between two dates.

import * as z from "zod";
import { integer, name } from "../../engine/input/fields.ts";
import { malformed } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import { dateOf, dayNamed } from "../../present/date.ts";
import { characterField, findCharacter } from "../characters/find.ts";
import type { Entry } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Call } from "../operation.ts";
import { orderOf } from "../storage/entries.ts";
import type { Store } from "../storage/store.ts";
import { entryFor } from "./entry-view.ts";

export const spanFields = z.strictObject({
  character: characterField.optional().meta({ description: "Only this character's entries." }),
  sessions: integer(1, 1_000).optional().meta({
    title: "Sessions",
    description: "Only the last so many sessions, with what led up to them and what has happened since.",
  }),
  from: name.optional().meta({ title: "From", description: "The first day, as a number or a date." }),
  to: name.optional().meta({ title: "To", description: "The last day, as a number or a date." }),
});

/** The part of the log that is still to be read. */
export interface Span {
  /** These two are values of `order`, and neither is included. */
  readonly after: number;
  readonly before: number;
  /** Parties keep their own dates, so entries of other days can lie between those two. */
  readonly firstDay: number;
  readonly lastDay: number;
  /** The id of the character whose entries are wanted. */
  readonly character?: string;
}

function readDay({ store: { state } }: Call, typed: string, field: string): number {
  const [{ calendar }, { day: today }] = [state.get("policy"), state.get("clock")];
  const [, number] = /^(?:day\s*)?(\d+)$/i.exec(typed) ?? [];
  // A date without a year is taken to be in the past year.
  const year = calendar?.months.reduce((sum, { days }) => sum + days, 0) ?? 0;
  const day =
    number === undefined ? calendar && dayNamed(typed, calendar, Math.max(today - year + 1, 1)) : Number(number);
  if (typeof day === "number") return day;
  throw malformed(
    "invalid-value",
    `There is no day ${quoted(typed)}. Write it like "${dateOf(today, calendar)}".`,
    field,
  );
}

/** The `order` of the session before the last few, or 0 if there is none. */
function sessionBefore({ db }: Store, count: number, character: string | undefined): number {
  const query = `SELECT position FROM entries WHERE status = 'done' AND body ->> 'kind' = 'session'
    AND (?1 IS NULL OR EXISTS (SELECT 1 FROM appearances WHERE character = ?1 AND position = entries.position))
    ORDER BY position DESC LIMIT 1 OFFSET ?2`;
  return db.number(query, character ?? null, count);
}

export function spanOf(call: Call, { character, sessions, from, to }: z.output<typeof spanFields>): Span {
  const { db, entries } = call.store;
  const id = character && findCharacter(call, character, "character").id;
  const whole = {
    after: sessions === undefined ? 0 : sessionBefore(call.store, sessions, id),
    before: entries.nextOrder(),
    firstDay: from === undefined ? 0 : readDay(call, from, "from"),
    lastDay: to === undefined ? Number.MAX_SAFE_INTEGER : readDay(call, to, "to"),
    character: id,
  };
  if (from === undefined && to === undefined) return whole;
  const query =
    "SELECT min(position) AS first, max(position) AS last FROM entries WHERE body ->> 'day' BETWEEN ? AND ?";
  const ends = db.first<{ first: number | null; last: number | null }>(query, whole.firstDay, whole.lastDay);
  return { ...whole, after: Math.max(whole.after, (ends?.first ?? whole.before) - 1), before: (ends?.last ?? 0) + 1 };
}

/** The first page of a span, oldest first, and the span that is left. */
export function pageOf(call: Call, span: Span): { entries: Entry[]; rest?: Span } {
  const { stored, more } = call.store.entries.page({ ...span, limit: CAMPAIGN_LIMITS.logPage });
  const last = stored.at(-1);
  const rest = more && last ? { ...span, after: orderOf(last) } : undefined;
  const within = stored.filter(({ day }) => day >= span.firstDay && day <= span.lastDay);
  return { entries: within.map((one) => entryFor(call, one)), rest };
}
