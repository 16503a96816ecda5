import { createHash, timingSafeEqual } from "node:crypto";

/** Compares in constant time. It compares digests, because those have the same length whatever was sent. */
export function sameSecret(sent: string | null | undefined, secret: string): boolean {
  const digest = (text: string): Uint8Array => createHash("sha256").update(text).digest();
  return typeof sent === "string" && timingSafeEqual(digest(sent), digest(secret));
}
