import * as z from "zod";
import { freshSeed } from "../../engine/dice/sources.ts";
import { listOf, name, text } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { isRecord } from "../../engine/records.ts";
import { orThrow, Refusal } from "../../engine/refusal.ts";
import { diceFields, repeatField } from "../../engine/run/request.ts";
import { play } from "../../engine/run/run.ts";
import { costsOf } from "../../engine/run/turn.ts";
import { clipped, namesOf } from "../../engine/words.ts";
import { type Done, proposal } from "../approvals/proposals.ts";
import { characterField, controls } from "../characters/find.ts";
import type { Line } from "../log/ledger.ts";
import type { Call } from "../operation.ts";
import { fields, refOf } from "../state.ts";
import { stageAftermath } from "./aftermath.ts";
import { type ActionTerms, type Prepared, prepare } from "./job.ts";
import { splitOptions } from "./owned-options.ts";

export const rulingFields = {
  options: fields.optional().meta({ description: "The activity's options." }),
  faces: diceFields.faces.meta({ description: "GM only: dice rolled at the table, used in order." }),
  free: z.boolean().optional().meta({ description: "GM only: it takes no allowance, and may be done anywhere." }),
};

export const actionFields = {
  activity: name,
  characters: listOf(characterField, LIMITS.party).min(1).meta({ description: "The first leads." }),
  ...rulingFields,
  repeat: repeatField,
  note: text.optional(),
  ask: z.boolean().optional().meta({ description: "Wait for the GM, who can set their own options on approval." }),
  open: z.boolean().optional().meta({ description: "Wait for others to join. Approving it yourself starts it." }),
};

function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (!isRecord(value)) return String(value);
  return Object.entries(value)
    .map(([key, inner]) => (key === "name" ? inWords(inner) : `${key} ${inWords(inner)}`))
    .join(", ");
}

function lineOf(
  { job: { ruleset, activity }, party, typed }: Prepared,
  { note, repeat }: ActionTerms,
  rolled: boolean,
): Line {
  const characters = party.map(refOf);
  const split = splitOptions(activity, typed);
  const asked = rolled ? "" : clipped(inWords(repeat ? { ...split.options, repeat } : split.options), 300);
  const summary = rolled ? "" : `${namesOf(characters)}: ${activity.title}${asked && ` (${asked})`}.`;
  return {
    kind: "action",
    title: activity.title,
    summary,
    characters,
    note,
    ruleset: ruleset.id,
    activity: activity.id,
    ...split,
  };
}

function roll(call: Call, prepared: Prepared, faces: readonly number[] | undefined): Done {
  const played = orThrow(play(prepared.job, faces ? { faces } : { seed: freshSeed() }));
  const { report } = played;
  const veiled = played.veiled();
  const line: Done["line"] = { ...report, veiled };
  if (report.rolls.length > 0) line.dice = faces ? "table" : "server";
  if (veiled || report.rolls.some(({ secret }) => secret)) line.secret = true;
  if (prepared.job.activity.findings) line.findings = [];
  return { line, sheets: stageAftermath(call, prepared, played) };
}

export const action = proposal({
  id: "action",
  terms: z.strictObject(actionFields),
  deed(call, by, terms, ruling) {
    const prepared = prepare(call, by, terms, ruling);
    const { job, plan, party } = prepared;
    // While others may join or the GM may rule, what stands in the way may yet go.
    const early = !ruling && (terms.open || terms.ask);
    const quoted = plan instanceof Refusal && early && plan.status === 422 ? {} : orThrow(plan);
    const costs = costsOf(quoted);
    const spends = (seat: number): boolean => job.activity.who === "party" || (costs[seat] ?? 0) > 0;
    let rolled = false;
    return {
      line: () => lineOf(prepared, terms, rolled),
      claims: quoted.claims,
      asks: terms.ask ? ["the GM was asked"] : undefined,
      consent: party.filter((character, seat) => !controls(by, character) && spends(seat)).map(refOf),
      open: terms.open,
      enact() {
        rolled = true;
        return roll(call, prepared, ruling?.faces ?? terms.faces);
      },
    };
  },
});
