// scripts/build-worker.ts runs this module and bundles the strings that it exports, so none of its imports ship.
import { writeDocuments } from "./api/reference/documents.ts";
import { chatOperations } from "./chat/index.ts";

export const { catalogue, openApi, manual } = writeDocuments(chatOperations);
