import * as z from "zod";
import { orThrow } from "../../engine/refusal.ts";
import { packField, withPack } from "../../rules/packs.ts";
import { writeEntry } from "../log/write.ts";
import { operation } from "../operation.ts";
import { changeHouseRules } from "./operations.ts";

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
