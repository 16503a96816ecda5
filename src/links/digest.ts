import { crc32 } from "node:zlib";
import { isRecord } from "../engine/records.ts";
import type { Played } from "../engine/run/run.ts";

/** JSON with the keys of every object sorted, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, inner) =>
    isRecord(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
}

/** Covers the outcome, every roll, every effect in full and the time taken. It leaves out wording, which may change. */
export function digestOf({ report, effects }: Played): number {
  const rolls = report.rolls.map(({ total, dc, success }) => [total, dc, success]);
  const changes = effects.map((effect) => ({ ...effect, who: effect.who.name }));
  return crc32(JSON.stringify([report.outcome, rolls]) + canonicalJson([changes, report.time]));
}
