import type { Buffer } from "node:buffer";
import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { Refusal, RefusalError } from "../engine/refusal.ts";
import { COMMAND_LIMITS } from "./limits.ts";

/** The same for every cause, an unset secret among them. */
export function unverified(): RefusalError {
  return new RefusalError(
    new Refusal(401, "unverified", "This request does not prove that it came from the platform."),
  );
}

/** Compares digests, as those have one length whatever was sent. */
export function sameSecret(sent: string | null | undefined, secret: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return typeof sent === "string" && timingSafeEqual(digest(sent), digest(secret));
}

export function hmacHex(secret: string, ...parts: readonly (string | Uint8Array)[]): string {
  return parts.reduce((hmac, part) => hmac.update(part), createHmac("sha256", secret)).digest("hex");
}

export function isFresh(timestamp: string): boolean {
  return /^\d{1,12}$/.test(timestamp) && Math.abs(Date.now() / 1000 - Number(timestamp)) <= COMMAND_LIMITS.clockSkew;
}
