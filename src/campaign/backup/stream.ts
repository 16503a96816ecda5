import { JSONParser, TokenType } from "@streamparser/json";
import { LIMITS } from "../../engine/limits.ts";
import { malformed, pastLimit, Refusal } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";

export const IMPORT_TOO_LARGE = pastLimit(
  `An import in one request is at most ${grouped(CAMPAIGN_LIMITS.importBody / 1024)} KB. Send a larger one in parts.`,
);

const HEADING = ["format", "version", "ruleset", "exportedBy", "gm", "counts", "members", "tally", "more"];
/** An object or a list takes this many bytes of a real export at least, on average. In memory it takes several times more. */
const BYTES_PER_CONTAINER = 16;
const ROW_BYTES = 2 * LIMITS.body;
/** The size is checked after each piece of this length. */
const PIECE = 64 * 1024;

const NEARLY_EMPTY = pastLimit("The import is mostly empty objects or lists, which no export is.");
const ROW_TOO_LARGE = pastLimit(
  `One row of an import holds at most ${grouped(LIMITS.values)} values, in ${grouped(ROW_BYTES / 1024)} KB.`,
);
const HEADING_TOO_LARGE = pastLimit(
  `Outside its state and its entries, an import holds at most ${grouped(LIMITS.keys)} values and punctuation marks.`,
);

type RowHandler = (list: "state" | "entries", row: unknown, index: number) => void;

/**
 * Reads an export as it arrives, because a large one does not fit in an object's memory once it is parsed. Each row of
 * the state and of the log goes to `onRow`, and the other fields are returned.
 */
export async function streamExport(file: ReadableStream<Uint8Array>, onRow: RowHandler): Promise<unknown> {
  const heading: Record<string, unknown> = {};
  const paths = [...HEADING.map((key) => `$.${key}`), "$.state.*", "$.entries.*"];
  // Without a buffer, the library builds a long text a character at a time, at many times its size.
  const parser = new JSONParser({ paths, keepStack: false, stringBufferSize: 16 * 1024 });
  let [bytes, depth, containers, rowStart] = [0, 0, 0, 0];
  /** The tokens of the row being read, and all those outside the rows, which stay in memory. */
  let [tokensInRow, otherTokens] = [0, 0];
  let section: unknown;

  parser.onToken = ({ token, value }): void => {
    if (depth === 1 && token === TokenType.STRING) section = value;
    const opens = token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET;
    depth += Number(opens) - Number(token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET);
    if (depth > LIMITS.nesting) throw pastLimit(`An import nests at most ${LIMITS.nesting} deep.`);
    if (opens && ++containers > LIMITS.keys + bytes / BYTES_PER_CONTAINER) throw NEARLY_EMPTY;
    if (depth > 1 && (section === "state" || section === "entries")) tokensInRow++;
    else otherTokens++;
    if (tokensInRow > 4 * LIMITS.values) throw ROW_TOO_LARGE;
    if (otherTokens > LIMITS.keys) throw HEADING_TOO_LARGE;
  };
  parser.onValue = ({ key, value, stack }): void => {
    const list = stack[1]?.key;
    if (list !== "state" && list !== "entries") {
      heading[`${key}`] = value;
      return;
    }
    [tokensInRow, rowStart] = [0, bytes];
    onRow(list, value, Number(key));
  };
  parser.onError = (error): void => {
    throw error instanceof Refusal ? error : malformed("bad-json", `The import is not JSON: ${error.message}.`);
  };

  // Decoding it here drops the byte-order mark that some editors add.
  for await (const text of file.pipeThrough(new TextDecoderStream())) {
    const received = Buffer.from(text);
    for (let at = 0; at < received.length; at += PIECE) {
      const piece = received.subarray(at, at + PIECE);
      bytes += piece.length;
      if (bytes > CAMPAIGN_LIMITS.importBody) throw IMPORT_TOO_LARGE;
      if (bytes - rowStart > ROW_BYTES) throw ROW_TOO_LARGE;
      parser.write(piece);
    }
  }
  if (!parser.isEnded) parser.end();
  return heading;
}
