import type { Buffer } from "node:buffer";
import type * as z from "zod";
import { read } from "../engine/input/input.ts";
import { readJson } from "../engine/input/json.ts";
import { orThrow } from "../engine/refusal.ts";

export function formIn(body: Buffer): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(body.toString()));
}

export function jsonIn<T extends z.ZodType>(schema: T, body: Buffer): z.output<T> {
  return orThrow(read(schema, orThrow(readJson(body.toString()))));
}
