import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { readJson } from "../engine/input/json.ts";
import { LIMITS } from "../engine/limits.ts";
import { orThrow, pastLimit, RefusalError } from "../engine/refusal.ts";
import { grouped } from "../engine/words.ts";

const CHUNK = 128 * 1024;
const decoder = new TextDecoder();

function tooLarge(max: number): RefusalError {
  return new RefusalError(pastLimit(`The request's body is at most ${grouped(max / 1024)} KB.`));
}

/** Refuses a body of more than `maxSize` bytes, so that the handlers after it can read theirs whole. */
export function limitBody(maxSize: number = LIMITS.body): MiddlewareHandler {
  return bodyLimit({
    maxSize,
    onError() {
      throw tooLarge(maxSize);
    },
  });
}

function hasLength(request: Request, max: number): boolean {
  const length = request.headers.get("content-length");
  if (Number(length) > max) throw tooLarge(max);
  return length !== null;
}

/** Reads no further than the limit, even when the sender gave no length. */
export async function bytesOf(request: Request, max: number = LIMITS.body): Promise<Uint8Array> {
  if (hasLength(request, max) || !request.body) return new Uint8Array(await request.arrayBuffer());
  // Taking the runtime's 4 KB chunks one by one would cost five times as much.
  const reader = request.body.getReader({ mode: "byob" });
  const chunks: Uint8Array[] = [];
  for (let size = 0; size <= max; ) {
    const { value } = await reader.readAtLeast(CHUNK, new Uint8Array(CHUNK));
    if (!value?.length) return Buffer.concat(chunks);
    chunks.push(value);
    size += value.length;
  }
  throw tooLarge(max);
}

export function textOf(request: Request, max: number = LIMITS.body): Promise<string> {
  return hasLength(request, max) ? request.text() : bytesOf(request, max).then((bytes) => decoder.decode(bytes));
}

export async function jsonOf(request: Request, max?: number): Promise<unknown> {
  return orThrow(readJson(await textOf(request, max)));
}
