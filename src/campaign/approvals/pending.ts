import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Filed } from "../storage/entries.ts";
import type { Store } from "../storage/store.ts";

/** Yields every pending entry, newest first. It reads a page at a time, because one entry can hold a whole sheet. */
export function* allPending({ entries }: Store): Generator<Filed> {
  let before: number | undefined;
  do {
    const { filed, more } = entries.page({ status: "pending", limit: CAMPAIGN_LIMITS.logPage, before });
    yield* filed;
    before = more ? filed.at(-1)?.entry.id : undefined;
  } while (before !== undefined);
}
