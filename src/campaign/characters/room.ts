// The limits on a campaign's characters.

import { orThrow, pastLimit } from "../../engine/refusal.ts";
import { readSheet } from "../../engine/run/request.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { grouped } from "../../engine/words.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { bytesOf } from "../log/entry-size.ts";
import type { Store } from "../storage/store.ts";

export function checkRoomForCharacters({ state }: Store, count: number): void {
  if (state.cards().length + count > CAMPAIGN_LIMITS.characters) {
    throw pastLimit(`A campaign has at most ${grouped(CAMPAIGN_LIMITS.characters)} characters.`);
  }
}

export function checkRoomForBytes({ state }: Store, bytes: number, field: string): void {
  if (state.size() + bytes > CAMPAIGN_LIMITS.state) {
    throw pastLimit(`A campaign's sheets come to at most ${CAMPAIGN_LIMITS.state / 1024 ** 2} MB.`, field);
  }
}

/** Reads a sheet, and refuses it if the campaign has no room for it. */
export function admitSheet(store: Store, typed: unknown, replaced?: Character): Character {
  const sheet = orThrow(readSheet(store.ruleset, store.house, typed));
  const size = bytesOf(sheet);
  // Play can grow a sheet past the limit, and such a sheet must still take small edits.
  if (replaced && size <= bytesOf(replaced) + 1024) return sheet;
  if (size > CAMPAIGN_LIMITS.sheet) {
    throw pastLimit(`A sheet in a campaign is at most ${CAMPAIGN_LIMITS.sheet / 1024} KB.`, "character");
  }
  checkRoomForBytes(store, size, "character");
  return sheet;
}
