import * as z from "zod";
import { freshSeed } from "../../engine/dice/sources.ts";
import { listOf, name, text } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { orThrow, Refusal } from "../../engine/refusal.ts";
import { diceFields, repeatField } from "../../engine/run/request.ts";
import { play } from "../../engine/run/run.ts";
import { costsOf } from "../../engine/run/turn.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { Copper } from "../../engine/sheet/money.ts";
import { type Applied, proposal } from "../approvals/proposals.ts";
import { characterField, controls } from "../characters/find.ts";
import type { Line } from "../log/ledger.ts";
import type { Call } from "../operation.ts";
import { fields, refOf } from "../state.ts";
import { stageAftermath } from "./aftermath.ts";
import { fitResult, roomForResult } from "./entry-size.ts";
import { splitOptions } from "./owned-options.ts";
import { type Prepared, prepare } from "./prepare.ts";
import { amendedLines, requestedLines, waitingSummary } from "./wording.ts";

/** The fields of an action that a GM may also send when approving it. */
export const gmChangeFields = {
  options: fields.optional().meta({ title: "Options", description: "The activity's options." }),
  faces: diceFields.faces.meta({
    title: "Table dice",
    description: "GM only: dice rolled at the table, used in order.",
  }),
  free: z
    .boolean()
    .optional()
    .meta({ title: "Free", description: "GM only: it takes no time, and can be done anywhere." }),
};

export const actionFields = {
  activity: name.meta({ title: "Activity", description: "Its id." }),
  characters: listOf(characterField, LIMITS.party)
    .min(1)
    .meta({ title: "Characters", description: "The first leads." }),
  ...gmChangeFields,
  repeat: repeatField,
  note: text.optional().meta({ title: "Note", description: "It is kept in the log." }),
  ask: z
    .boolean()
    .optional()
    .meta({ title: "Ask the GM first", description: "The GM can set options, such as a bonus, on approval." }),
  open: z.boolean().optional().meta({ title: "Let others join first", description: "It starts when you approve it." }),
};

function describeAction({ input: { ruleset, activity }, party, typed }: Prepared, note: string | undefined): Line {
  const characters = party.map(refOf);
  const split = splitOptions(activity, typed);
  return {
    kind: "action",
    title: activity.title,
    summary: waitingSummary(activity, characters, split.options),
    characters,
    note,
    ruleset: ruleset.id,
    activity: activity.id,
    ...split,
  };
}

/** A character who cannot afford an open activity yet is still shown their share, so this asks the rule directly. */
function copperOwed({ input, plan }: Prepared): readonly Copper[] {
  const { activity, party, options, house } = input;
  const scene = { actor: party[0] as Character, party, options, house, allowanceLeft: Number.POSITIVE_INFINITY };
  const quoted = plan instanceof Refusal && plan.code === "cannot-afford" ? activity.quote?.(scene) : plan;
  return !quoted || quoted instanceof Refusal ? [] : costsOf(quoted);
}

function roll(call: Call, prepared: Prepared, faces: readonly number[] | undefined, room: number): Required<Applied> {
  const played = orThrow(play(prepared.input, faces ? { faces } : { seed: freshSeed() }));
  const { report } = played;
  const veiled = played.veiled();
  const entry = fitResult({ ...report, veiled }, room);
  if (report.rolls.length > 0) entry.dice = faces ? "table" : "server";
  if (veiled || report.rolls.some(({ secret }) => secret)) entry.secret = true;
  if (prepared.input.activity.findings) entry.findings = [];
  return { entry, sheets: stageAftermath(call, prepared, played) };
}

export const action = proposal({
  id: "action",
  terms: z.strictObject(actionFields),
  // Others may have joined an open activity since it was proposed.
  identity: (terms) => (terms.open ? { ...terms, characters: terms.characters.slice(0, 1) } : terms),
  check(call, by, terms, gmChanges) {
    const prepared = prepare(call, by, terms, gmChanges);
    const { plan, party } = prepared;
    const { activity } = prepared.input;
    // A refusal by the rules is not final while others may still join, or the GM may still change the options.
    const mayChange = !gmChanges && (terms.open || terms.ask);
    const { claims } = plan instanceof Refusal && mayChange && plan.status === 422 ? { claims: [] } : orThrow(plan);
    const owed = copperOwed(prepared);
    const costs = party.map((character, index) => ({ ...refOf(character), cp: owed[index] ?? 0 }));
    const hasStake = (index: number): boolean => activity.who === "party" || (owed[index] ?? 0) > 0;
    const described = describeAction(prepared, terms.note);
    const requested = requestedLines(activity, terms);
    const amended = amendedLines(activity, terms.options, gmChanges);
    const room = roomForResult([described, requested, amended]);
    return {
      describe: () => described,
      requested,
      claims,
      gmReasons: terms.ask ? ["the GM was asked"] : undefined,
      consent: party.filter((character, index) => !controls(by, character) && hasStake(index)).map(refOf),
      costs,
      open: terms.open,
      apply() {
        const { entry, sheets } = roll(call, prepared, gmChanges?.faces ?? terms.faces, room);
        if (amended.length === 0) return { entry, sheets };
        return { entry: { ...entry, amended, summary: `${entry.summary} The GM changed the request.` }, sheets };
      },
    };
  },
});
