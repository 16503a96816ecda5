import type { Env } from "../../env.ts";
import type { Entry } from "../contract.ts";
import type { CampaignRequest } from "../dispatch.ts";
import type { Operation } from "../operation.ts";
import type { Store } from "../storage/store.ts";

/** Part of schema version 1. */
export const ANNOUNCE_TABLES = "";

export const announceOperations: Readonly<Record<string, Operation>> = {};

/**
 * Called straight after a write, before anything is awaited, so what it stores is saved with that write.
 * `entries` gives the public part of those that were made or changed.
 */
export function afterCommit(_store: Store, _request: CampaignRequest, _entries: () => Entry[]): void {}

export async function onAlarm(_store: Store, _env: Env): Promise<void> {}
