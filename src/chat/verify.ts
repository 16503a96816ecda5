import { createHmac } from "node:crypto";
import { Refusal } from "../engine/refusal.ts";
import { COMMAND_LIMITS } from "./limits.ts";

/** The same for every cause, an unset secret among them. */
export function unverified(): Refusal {
  return new Refusal(401, "unverified", "This request does not prove that it came from the platform.");
}

export function hmacHex(secret: string, ...parts: readonly (string | Uint8Array)[]): string {
  return parts.reduce((hmac, part) => hmac.update(part), createHmac("sha256", secret)).digest("hex");
}

export function isFresh(timestamp: string): boolean {
  return /^\d{1,12}$/.test(timestamp) && Math.abs(Date.now() / 1000 - Number(timestamp)) <= COMMAND_LIMITS.clockSkew;
}
