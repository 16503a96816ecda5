import { orThrow, pastLimit } from "../../engine/refusal.ts";
import { readSheet } from "../../engine/run/request.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Store } from "../storage/store.ts";

/** A sheet that the campaign has room for. */
export function admitSheet({ ruleset, house, state }: Store, typed: unknown, replaced?: Character): Character {
  const sheet = orThrow(readSheet(ruleset, house, typed));
  const size = Buffer.byteLength(JSON.stringify(sheet));
  // Play can grow a sheet past the limit, and such a sheet must still take small edits.
  if (replaced && size <= Buffer.byteLength(JSON.stringify(replaced)) + 1024) return sheet;
  if (size > CAMPAIGN_LIMITS.sheet) {
    throw pastLimit(`A sheet in a campaign is at most ${CAMPAIGN_LIMITS.sheet / 1024} KB.`, "character");
  }
  if (state.size() + size > CAMPAIGN_LIMITS.state) {
    throw pastLimit(`A campaign's sheets come to at most ${CAMPAIGN_LIMITS.state / 1024 ** 2} MB.`, "character");
  }
  return sheet;
}
