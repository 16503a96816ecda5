import type { Buffer } from "node:buffer";
import { createHmac } from "node:crypto";
import type * as z from "zod";
import { read } from "../engine/input/input.ts";
import { readJson } from "../engine/input/json.ts";
import { orThrow, Refusal } from "../engine/refusal.ts";
import type { Message } from "../present/messages/message.ts";
import type { Server } from "./delivery.ts";
import { COMMAND_LIMITS } from "./limits.ts";

export const WORKING = "Working on it…";

/** One request from a platform. */
export interface Webhook extends Server {
  readonly request: Request;
  readonly body: Buffer;
  /** What the platform's requests are verified with. */
  readonly secret: string;
  /** Keeps work going after the response has been sent. */
  readonly background: (work: Promise<unknown>) => void;
}

/** The refusal is the same whatever the cause, so it doesn't show whether the secret is set. */
export function unverified(): Refusal {
  return new Refusal(401, "unverified", "This request does not prove that it came from the platform.");
}

export function hmacHex(secret: string, ...parts: readonly (string | Uint8Array)[]): string {
  return parts.reduce((hmac, part) => hmac.update(part), createHmac("sha256", secret)).digest("hex");
}

export function isFresh(timestamp: string): boolean {
  return /^\d{1,12}$/.test(timestamp) && Math.abs(Date.now() / 1000 - Number(timestamp)) <= COMMAND_LIMITS.clockSkew;
}

export function formIn(body: Buffer): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(body.toString()));
}

export function jsonIn<T extends z.ZodType>(schema: T, body: Buffer | string): z.output<T> {
  return orThrow(read(schema, orThrow(readJson(body.toString()))));
}

interface Answering {
  /** The response that holds the answer. */
  now(message: Message): Response | Promise<Response>;
  /** The response that says that an answer will follow. */
  acknowledge(): Response;
  later(message: Message): Promise<unknown>;
}

/** Past its deadline a platform shows an error, although the command still happens. So a slow one is answered later. */
export async function answerInTime(
  { background }: Webhook,
  answer: Promise<Message>,
  { now, acknowledge, later }: Answering,
): Promise<Response> {
  const message = await new Promise<Message | undefined>((resolve, reject) => {
    const deadline = setTimeout(() => resolve(undefined), COMMAND_LIMITS.acknowledgeAfter);
    answer.then(resolve, reject).finally(() => clearTimeout(deadline));
  });
  if (message) return now(message);
  background(answer.then(later));
  return acknowledge();
}
