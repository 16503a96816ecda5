import { JSONParser, TokenType } from "@streamparser/json";
import { LIMITS } from "../../engine/limits.ts";
import { malformed, pastLimit, Refusal } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { grouped } from "../../engine/words.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";

export const IMPORT_TOO_LARGE = pastLimit(
  `An import in one request is at most ${grouped(CAMPAIGN_LIMITS.importBody / 1024)} KB. Send a larger one in parts.`,
);

const HEADING = ["format", "version", "ruleset", "exportedBy", "gm", "counts", "members", "tally", "more"];
const OPENERS = [TokenType.LEFT_BRACE, TokenType.LEFT_BRACKET];
const CLOSERS = [TokenType.RIGHT_BRACE, TokenType.RIGHT_BRACKET];

type RowHandler = (list: "state" | "entries", row: unknown, index: number) => void;

/**
 * Reads an export as it arrives, because a large one does not fit in an object's memory once it is parsed. Each row of
 * the state and of the log goes to `onRow`, and the other fields are returned.
 */
export async function streamExport(file: ReadableStream<Uint8Array>, onRow: RowHandler): Promise<Fields> {
  const heading: Fields = {};
  const paths = [...HEADING.map((key) => `$.${key}`), "$.state.*", "$.entries.*"];
  const parser = new JSONParser({ paths, keepStack: false });
  let [bytes, depth, tokensInRow] = [0, 0, 0];

  parser.onToken = ({ token }): void => {
    depth += Number(OPENERS.includes(token)) - Number(CLOSERS.includes(token));
    if (depth > LIMITS.nesting) throw pastLimit(`An import nests at most ${LIMITS.nesting} deep.`);
    if (++tokensInRow > 4 * LIMITS.values)
      throw pastLimit(`One row of an import holds at most ${grouped(LIMITS.values)} values.`);
  };
  parser.onValue = ({ key, value, stack }): void => {
    tokensInRow = 0;
    const list = stack[1]?.key;
    if (list === "state" || list === "entries") onRow(list, value, Number(key));
    else heading[`${key}`] = value;
  };
  parser.onError = (error): void => {
    throw error instanceof Refusal ? error : malformed("bad-json", `The import is not JSON: ${error.message}.`);
  };

  // Decoding it here drops the byte-order mark that some editors add.
  for await (const text of file.pipeThrough(new TextDecoderStream())) {
    bytes += Buffer.byteLength(text);
    if (bytes > CAMPAIGN_LIMITS.importBody) throw IMPORT_TOO_LARGE;
    parser.write(text);
  }
  if (!parser.isEnded) parser.end();
  return heading;
}
