// The build runs this module and bundles only the strings that it exports, so no request has to compute them.
import { writeDocuments } from "./api/reference/documents.ts";
import { chatEndpoints } from "./chat/index.ts";

export const { catalogue, openApi, manual } = writeDocuments(chatEndpoints);
