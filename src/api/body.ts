import { Buffer } from "node:buffer";
import { readJson } from "../engine/json.ts";
import { LIMITS } from "../engine/limits.ts";
import { orThrow, pastLimit, RefusalError } from "../engine/refusal.ts";
import { grouped } from "../engine/words.ts";

const decoder = new TextDecoder();

function tooLarge(most: number): RefusalError {
  return new RefusalError(pastLimit(`The request's body is at most ${grouped(most / 1024)} KB.`));
}

function hasLength(request: Request, most: number): boolean {
  const length = request.headers.get("content-length");
  if (Number(length) > most) throw tooLarge(most);
  return length !== null;
}

/** Reads no further than the limit, even when the sender gave no length. */
export async function bytesOf(request: Request, most: number = LIMITS.body): Promise<Uint8Array> {
  if (hasLength(request, most) || !request.body) return new Uint8Array(await request.arrayBuffer());
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body) {
    size += chunk.length;
    if (size > most) throw tooLarge(most);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function textOf(request: Request, most: number = LIMITS.body): Promise<string> {
  return hasLength(request, most) ? request.text() : bytesOf(request, most).then((bytes) => decoder.decode(bytes));
}

export async function jsonOf(request: Request, most?: number): Promise<unknown> {
  return orThrow(readJson(await textOf(request, most)));
}
