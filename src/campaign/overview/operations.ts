import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { orThrow } from "../../engine/refusal.ts";
import { findRuleset } from "../../rules/index.ts";
import type { Created, Member } from "../contract.ts";
import { newId } from "../keys.ts";
import { issueInvite } from "../members/membership.ts";
import { operation } from "../operation.ts";
import { policy, type Singles, type StateKey } from "../state.ts";
import { goOn } from "../steps.ts";
import type { Store } from "../storage/store.ts";
import { campaignFor, charactersFor } from "./view.ts";

export function handKeys(store: Store, gm: Member): Created {
  return { id: store.id, gmKey: store.members.issueKey(gm.id), inviteKey: issueInvite(store) };
}

export const create = operation({
  who: "founder",
  summary: "Create a campaign",
  answer: "Its id, the GM's key and the invite key, which are shown only this once.",
  input: z.strictObject({
    name,
    ruleset: name,
    approval: policy.shape.approval.default("claims"),
    gmName: name.default("GM"),
    timeZone: policy.shape.timeZone.default("UTC"),
  }),
  example: { name: "The Fallow Marches", ruleset: "shadowdark" },
  issuesKey: true,
  run({ store }, { ruleset, gmName, ...chosen }) {
    store.meta.set("ruleset", orThrow(findRuleset(ruleset)).id);
    const first: Singles = {
      policy: { ...chosen, accrual: null, showMap: false },
      calendar: { day: 1, start: 1 },
      towns: [],
      houseRules: {},
      standing: {},
      map: null,
      purse: { gp: 0, sp: 0, cp: 0 },
    };
    for (const [key, value] of Object.entries(first)) store.state.write(key as StateKey, value, 0);
    const gm: Member = { id: newId("m"), name: gmName, role: "gm" };
    store.members.add([gm]);
    return handKeys(store, gm);
  },
});

export const view = operation({
  who: "member",
  route: "GET /",
  summary: "Read a campaign",
  answer: "Its day, purse, towns, projects, members and characters, and what is pending.",
  input: z.strictObject({}),
  reads: true,
  inParts: { type: "application/json" },
  run(call) {
    const [first] = call.cursor;
    const { characters, next } = charactersFor(call, first);
    const open =
      first === undefined
        ? JSON.stringify(campaignFor(call, call.member, characters)).slice(0, -"]}".length)
        : characters.map((character) => `,${JSON.stringify(character)}`).join("");
    return next === undefined ? `${open}]}` : goOn(open, [next]);
  },
});

export const deleteCampaign = operation({
  who: "gm",
  route: "DELETE /",
  summary: "Delete a campaign, for good",
  answer: "That it is gone.",
  input: z.strictObject({}),
  duringImport: true,
  run({ store }) {
    store.news.push({ deleted: true });
    return { deleted: true } as const;
  },
});
