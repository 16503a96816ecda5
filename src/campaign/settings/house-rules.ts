import * as z from "zod";
import { metaOf } from "../../engine/input/schemas.ts";
import { findNamed, keyFor } from "../../engine/names.ts";
import { isRecord, merged, own } from "../../engine/records.ts";
import { orThrow, pastLimit } from "../../engine/refusal.ts";
import { readHouseRules } from "../../engine/run/request.ts";
import type { HouseRules } from "../../engine/run/ruleset.ts";
import { packField, withPack } from "../../rules/packs.ts";
import { keepCounterValues } from "../characters/counters.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { bytesOf } from "../log/entry-size.ts";
import { writeEntry } from "../log/write.ts";
import { type Call, operation } from "../operation.ts";
import type { Store } from "../storage/store.ts";

/** A house rule that has parts, such as a table for each terrain, is changed part by part. Any other is replaced. */
function ruleAfter({ state, ruleset }: Store, key: string, value: unknown): unknown {
  const held = own(state.get("houseRules"), key);
  const schema = ruleset.rulings[key]?.schema;
  if (!isRecord(held) || !isRecord(value) || !schema || metaOf(schema).control) return value;
  return merged(held, Object.fromEntries(Object.entries(value).map(([part, each]) => [keyFor(held, part), each])));
}

/** Stages changes to the house rules, whose keys may be spelt loosely. null restores a default. */
export function changeHouseRules(call: Call, changes: HouseRules): void {
  const { state, ruleset } = call.store;
  const changed = Object.entries(changes).map(([typed, value]) => {
    const key = findNamed(Object.keys(ruleset.rulings), typed) ?? typed;
    return [key, ruleAfter(call.store, key, value)];
  });
  const houseRules = orThrow(readHouseRules(ruleset, merged(state.get("houseRules"), Object.fromEntries(changed))));
  if (bytesOf(houseRules) > CAMPAIGN_LIMITS.houseRules) {
    throw pastLimit(`A campaign's house rules come to at most ${CAMPAIGN_LIMITS.houseRules / 1024} KB.`, "houseRules");
  }
  keepCounterValues(call, houseRules);
  state.set("houseRules", houseRules);
}

const input = z.strictObject({ pack: packField });

export const previewPack = operation({
  who: "gm",
  route: "POST /packs/preview",
  summary: "See what a pack would add to the house rules, and what it would replace",
  answer: "Its `title` and `description`, with `adds` and `replaces`.",
  input,
  reads: true,
  run({ store }, { pack }) {
    const { houseRules: _, ...preview } = orThrow(withPack(store.ruleset, store.state.get("houseRules"), pack));
    return preview;
  },
});

export const addPack = operation({
  who: "gm",
  route: "POST /packs",
  summary: "Add a pack to the house rules",
  answer: "Its entry. One undo takes the pack out again.",
  input,
  run(call, { pack }) {
    const { title, houseRules } = orThrow(withPack(call.store.ruleset, call.store.state.get("houseRules"), pack));
    changeHouseRules(call, houseRules);
    return writeEntry(call, {
      kind: "settings",
      title: "Pack",
      summary: `${call.member.name} adds the pack ${title}.`,
    });
  },
});
