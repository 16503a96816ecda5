import type { Fields } from "./activity.ts";

/** What a result depended on: the house rules that were read, and the fields of each member's sheet. */
export interface UsedFields {
  readonly house: Set<string>;
  readonly sheets: readonly Set<string>[];
}

export function nothingUsed(party: readonly unknown[]): UsedFields {
  return { house: new Set(), sheets: party.map(() => new Set()) };
}

/** Gives a stand-in for a record, which adds to `used` each field that is read. It can't be spread. */
export type Watch = <T extends object>(record: T, used: Set<string>) => T;

/** For records with these fields. A Proxy would do, at ten times the cost of each read. */
export function watchOf(fields: readonly string[]): Watch {
  class Watched {
    constructor(
      readonly $record: Fields,
      readonly $used: Set<string>,
    ) {}
  }
  for (const field of fields) {
    Object.defineProperty(Watched.prototype, field, {
      get(this: Watched): unknown {
        this.$used.add(field);
        return this.$record[field];
      },
    });
  }
  return (record, used) => new Watched(record as Fields, used) as never;
}
