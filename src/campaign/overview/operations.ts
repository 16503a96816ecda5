import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { orThrow } from "../../engine/refusal.ts";
import { findRuleset } from "../../rules/index.ts";
import type { Member } from "../contract.ts";
import { newId } from "../keys.ts";
import { issueInvite } from "../members/membership.ts";
import { operation } from "../operation.ts";
import { policy, REQUIRED_KEYS, type Singletons } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { campaignFor } from "./view.ts";

/** The answer to creating or importing a campaign. */
export interface Created {
  id: string;
  gmKey: string;
  inviteKey: string;
}

export function issueFirstKeys(store: Store, gm: Member): Created {
  return { id: store.id, gmKey: store.members.issueKey(gm.id), inviteKey: issueInvite(store) };
}

export const create = operation({
  who: "founder",
  summary: "Create a campaign",
  answer: "Its id, the GM's key and the invite key, which are shown only this once.",
  input: z.strictObject({
    name: name.meta({ title: "Campaign name" }),
    ruleset: name.meta({ title: "Rule set" }),
    approval: policy.shape.approval.default("claims"),
    gmName: name.default("GM").meta({ title: "Your name" }),
    timeZone: policy.shape.timeZone.default("UTC"),
  }),
  example: { name: "The Fallow Marches", ruleset: "shadowdark" },
  issuesKey: true,
  run({ store }, { ruleset, gmName, ...chosen }) {
    store.meta.set("ruleset", orThrow(findRuleset(ruleset)).id);
    const first: Pick<Singletons, (typeof REQUIRED_KEYS)[number]> = {
      policy: { ...chosen, accrual: null, showMap: false },
      clock: { day: 1, downtimeFrom: 1 },
      towns: [],
      houseRules: {},
      standing: {},
      map: null,
    };
    for (const key of REQUIRED_KEYS) store.state.write(key, first[key], 0);
    const gm: Member = { id: newId("m"), name: gmName, role: "gm" };
    store.members.add([gm]);
    return issueFirstKeys(store, gm);
  },
});

export const view = operation({
  who: "member",
  route: "GET /",
  summary: "Read a campaign",
  answer: "Its day, parties, stash, towns, projects, members and characters, and what is pending.",
  input: z.strictObject({}),
  reads: true,
  run: (call) => campaignFor(call, call.member),
});

export const deleteCampaign = operation({
  who: "gm",
  route: "DELETE /",
  summary: "Delete a campaign, for good",
  answer: "That it is gone.",
  input: z.strictObject({}),
  duringImport: true,
  run({ store }) {
    store.notices.push({ deleted: true });
    return { deleted: true } as const;
  },
});
