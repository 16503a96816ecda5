import type { Operation } from "../operation.ts";
import { chatRead, chatWrite, enrolled, unlink } from "./channel-requests.ts";
import { customRules, doActivity, namesFor, saveSheet, sheetOf, weigh } from "./commands.ts";
import { chat, dropChannel, dropPerson, issueCode, moveChannel, redeemCode } from "./operations.ts";

/** Part of schema version 1. None of it is exported. */
export const CHAT_TABLES = `
CREATE TABLE chat_channels (id TEXT PRIMARY KEY, platform TEXT NOT NULL, channel TEXT NOT NULL, linker TEXT NOT NULL, at TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE chat_people (id TEXT PRIMARY KEY, identity TEXT NOT NULL, platform TEXT NOT NULL, name TEXT NOT NULL, member TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE chat_codes (member TEXT PRIMARY KEY, hash TEXT NOT NULL, expires INTEGER NOT NULL) WITHOUT ROWID;`;

export const chatOperations: Readonly<Record<string, Operation>> = {
  ...{ chat, issueCode, redeemCode, dropChannel, dropPerson, moveChannel },
  ...{ chatRead, chatWrite, enrolled, unlink },
  ...{ doActivity, weigh, sheetOf, saveSheet, customRules, namesFor },
};
