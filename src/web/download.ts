import type { Character } from "../engine/sheet/character.ts";

/** Saves a file on the user's device. */
export function download(name: string, contents: BlobPart, type = "application/json"): void {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file that imports again unchanged. */
export function downloadSheet(ruleset: string, character: Character): void {
  download(`${character.name}.json`, JSON.stringify({ version: 1, ruleset, character }, undefined, 2));
}
