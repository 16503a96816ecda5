import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { readJson } from "../engine/input/json.ts";
import { LIMITS } from "../engine/limits.ts";
import { orThrow, pastLimit } from "../engine/refusal.ts";
import { grouped } from "../engine/words.ts";

/** Refuses a body of more than `maxSize` bytes, so that the handlers after it can read theirs whole. */
export function limitBody(maxSize: number = LIMITS.body): MiddlewareHandler {
  return bodyLimit({
    maxSize,
    onError() {
      throw pastLimit(`The request's body is at most ${grouped(maxSize / 1024)} KB.`);
    },
  });
}

export async function jsonOf(request: Pick<Request, "text">): Promise<unknown> {
  return orThrow(readJson(await request.text()));
}
