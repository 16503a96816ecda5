import type { Operation } from "../operation.ts";

/** Part of schema version 1. */
export const CHAT_TABLES = "";

export const chatOperations: Readonly<Record<string, Operation>> = {};
