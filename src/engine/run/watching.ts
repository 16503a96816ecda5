/** What a result depended on: the house rules that were read, and the fields of each member's sheet. */
export interface UsedFields {
  readonly house: Set<string>;
  readonly sheets: readonly Set<string>[];
}

export function nothingUsed(party: readonly unknown[]): UsedFields {
  return { house: new Set(), sheets: party.map(() => new Set()) };
}

/** Gives a view of a record that adds the name of each field that is read to `used`. */
export function watched<T extends object>(record: T, used: Set<string>): T {
  return new Proxy(record, {
    get(target, field) {
      if (typeof field === "string") used.add(field);
      return Reflect.get(target, field);
    },
  });
}
