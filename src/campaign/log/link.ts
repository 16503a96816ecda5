import { Buffer } from "node:buffer";
import { freshSeed } from "../../engine/dice/sources.ts";

// An entry's token is a format version, the campaign's id, a random code of the entry's own, and its number.
const TOKEN = /^1([\w-]{43})([0-9a-z]{12})([0-9a-z]{1,6})$/;

export function newCode(): string {
  return freshSeed().slice(0, 12);
}

/** What the tokens of one campaign start with. */
export function tokenStart(campaignId: string): string {
  return `1${Buffer.from(campaignId, "hex").toString("base64url")}`;
}

export function entryLink(origin: string, start: string, code: string, entry: number): string {
  return `${origin}/e/${start}${code}${entry.toString(36)}`;
}

export function readToken(token: string): { campaignId: string; code: string; entry: number } | undefined {
  const [, id, code, entry] = TOKEN.exec(token) ?? [];
  if (!id || !code || !entry) return undefined;
  return { campaignId: Buffer.from(id, "base64url").toString("hex"), code, entry: Number.parseInt(entry, 36) };
}
