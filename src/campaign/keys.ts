import { Buffer } from "node:buffer";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { freshSeed } from "../engine/dice/sources.ts";

/** Finds a key in a header. Its letters are all allowed in a WebSocket subprotocol. */
export const KEY = /il_[\w-]{43}/;

/** 256 random bits, so a fast hash is enough to store it. */
export function newKey(): string {
  return `il_${Buffer.from(crypto.getRandomValues(new Uint8Array(32))).toString("base64url")}`;
}

export function hashOf(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** The part of a public link that nobody can guess. */
export function newLinkCode(): string {
  return freshSeed().slice(0, 12);
}

/** Random, so that an id from another campaign matches nothing here. */
export function newId(prefix: "c" | "m" | "p" | "j" | "w"): string {
  return `${prefix}_${freshSeed().slice(0, 10)}`;
}
