import { step, stubOf } from "../../campaign/client.ts";
import type { CampaignRequest } from "../../campaign/dispatch.ts";
import type { Operation } from "../../campaign/operation.ts";
import { stop } from "../../campaign/refusals.ts";
import { type Cursor, type Piece, readCursor } from "../../campaign/steps.ts";
import { malformed, RefusalError } from "../../engine/refusal.ts";
import type { Env } from "../../env.ts";
import { PRIVATE } from "./requests.ts";

export const PART = 'To get it in parts: "first", then each answer\'s `Next-Part` header until there is none.';

const encoder = new TextEncoder();

function cursorOf(part: string | undefined): Cursor | undefined {
  if (part === undefined || part === "first") return undefined;
  return readCursor(part) ?? stop(malformed("invalid-value", 'part must be "first", or a Next-Part header.', "part"));
}

/** workerd ends a failed stream as it does a whole one, so the file itself has to say so. */
function cutShort(error: unknown): Piece {
  if (!(error instanceof RefusalError)) console.error(error);
  const why = error instanceof RefusalError ? error.message : "Try again.";
  return { text: `\n\nThis download was cut short. ${why}\n` };
}

/** Asks for each piece as the last is taken, so neither side ever holds the whole. */
function streamOf(first: Piece, after: (cursor: Cursor) => Promise<Piece>): ReadableStream {
  let { next } = first;
  return new ReadableStream({
    start: (controller): void => controller.enqueue(encoder.encode(first.text)),
    async pull(controller): Promise<void> {
      if (!next) return controller.close();
      const piece = await after(next).catch(cutShort);
      next = piece.next;
      controller.enqueue(encoder.encode(piece.text));
    },
  });
}

/** All of a long answer or, for a client that asks with `part`, one step's worth. */
export async function answerInParts(
  env: Env,
  id: string,
  { params: { part, ...params } = {}, ...envelope }: CampaignRequest,
  { type, saveAs }: NonNullable<Operation["inParts"]>,
): Promise<Response> {
  // A stub for each step, as one breaks for good when its object restarts.
  const from = (cursor: Cursor | undefined): Promise<Piece> =>
    step(stubOf(env, id), { ...envelope, params, cursor, stepwise: part !== undefined });
  // The first is awaited here, so that a refusal gets its own status.
  const first = await from(cursorOf(part));
  const headers = new Headers({ "content-type": part ? "application/octet-stream" : type, ...PRIVATE });
  if (saveAs) headers.set("content-disposition", `attachment; filename="${saveAs}"`);
  if (first.next && part) headers.set("next-part", first.next.join("."));
  return new Response(first.next && !part ? streamOf(first, from) : first.text, { headers });
}
