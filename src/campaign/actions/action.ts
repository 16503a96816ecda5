import { freshSeed } from "../../engine/dice/sources.ts";
import { orThrow, Refusal } from "../../engine/refusal.ts";
import type { Report } from "../../engine/run/run.ts";
import { play } from "../../engine/run/run.ts";
import { costsOf } from "../../engine/run/turn.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { gainItem } from "../../engine/sheet/effects.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import type { Copper } from "../../engine/sheet/money.ts";
import { listed } from "../../engine/words.ts";
import type { Applied } from "../approvals/proposals.ts";
import { proposal } from "../approvals/proposals.ts";
import { differencesBetween } from "../characters/differences.ts";
import { withEffects } from "../characters/effects.ts";
import { controls } from "../characters/find.ts";
import type { EntryDraft } from "../log/ledger.ts";
import type { Call } from "../operation.ts";
import { sharedPartyOf, stashHolder } from "../parties/stash.ts";
import { SECRET_REASON } from "../refusals.ts";
import type { CharacterState } from "../state.ts";
import { refOf } from "../state.ts";
import { revealTrail } from "../travel/fog.ts";
import { stageAftermath } from "./aftermath.ts";
import { fitResult, roomForResult } from "./entry-size.ts";
import { splitOptions } from "./owned-options.ts";
import type { Prepared } from "./prepare.ts";
import { prepare } from "./prepare.ts";
import { actionTerms } from "./terms.ts";
import { amendedLines, requestedLines, waitingSummary } from "./wording.ts";

function describeAction(
  { input: { ruleset, activity }, party, typed }: Prepared,
  note: string | undefined,
): EntryDraft {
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

/** Stages a group's loot into its stash, and adds that to the result. */
function withLootStashed({ store }: Call, { party, loot }: Prepared, report: Report): Report {
  if (loot.length === 0) return report;
  const holder = stashHolder(store, sharedPartyOf(store, party));
  const sheet = withEffects(
    store.ruleset,
    holder.sheet,
    loot.map((item) => gainItem(holder.sheet, item)),
  );
  holder.save(sheet);
  const stashed = `Into ${holder.name}: ${listed(loot.map(describeItem))}.`;
  return {
    ...report,
    summary: report.changes.length > 0 ? `${report.summary} ${stashed}` : stashed,
    changes: [...report.changes, ...differencesBetween(store, holder.sheet, sheet)],
  };
}

function roll(call: Call, prepared: Prepared, faces: readonly number[] | undefined, room: number): Required<Applied> {
  const played = orThrow(play(prepared.input, faces ? { faces } : { seed: freshSeed() }));
  const report = withLootStashed(call, prepared, played.report);
  const veiled = played.veiled();
  const entry = fitResult({ ...report, veiled }, room);
  if (report.rolls.length > 0) entry.dice = faces ? "table" : "server";
  if (veiled || report.rolls.some(({ secret }) => secret)) entry.secret = true;
  else revealTrail(call.store, report.details);
  if (prepared.input.activity.findings) entry.findings = [];
  return { entry, sheets: stageAftermath(call, prepared, played) };
}

/** Why a player's request waits whatever its options are, because it lets time pass. */
function timeClaims({ store }: Call, { input: { activity }, party }: Prepared): string[] {
  const inDowntime = store.state.get("policy").accrual !== null || party.every(({ downtime }) => downtime);
  if (activity.asksGm === undefined || (activity.asksGm === "outside-downtime" && inDowntime)) return [];
  return [activity.journey ? "a journey" : "time that passes"];
}

export const action = proposal({
  id: "action",
  terms: actionTerms,
  // Others may have joined an open activity since it was proposed.
  identity: (terms) => (terms.open ? { ...terms, characters: terms.characters.slice(0, 1) } : terms),
  check(call, by, terms, gmChanges) {
    const prepared = prepare(call, by, terms, gmChanges);
    const { plan, party } = prepared;
    const { activity } = prepared.input;
    // A refusal that rests on the hidden map would give it away, so only the GM gets it, on approving.
    const isUnchecked = plan instanceof Refusal && prepared.hidden && by.role === "player" && !gmChanges;
    // A refusal by the rules is not final while others may still join, or the GM may still change the options.
    const mayChange = !gmChanges && (terms.open || terms.ask) && plan instanceof Refusal && plan.status === 422;
    if (plan instanceof Refusal && prepared.hidden && !isUnchecked && !mayChange && !call.seesSecrets)
      throw SECRET_REASON;
    const { claims = [] } = isUnchecked || mayChange ? {} : orThrow(plan);

    const owed = copperOwed(prepared);
    const costs = party.map((character, index) => ({ ...refOf(character), cp: owed[index] ?? 0 }));
    const hasStake = (character: CharacterState, index: number): boolean =>
      (activity.who === "party" && !(activity.journey && character.journey)) || (owed[index] ?? 0) > 0;
    const described = describeAction(prepared, terms.note);
    const requested = requestedLines(call.store, activity, party, terms);
    const amended = amendedLines(activity, terms.options, gmChanges);
    const room = roomForResult([described, requested, amended]);
    const waitsForTime = timeClaims(call, prepared);

    return {
      describe: () => described,
      requested,
      claims: [...claims, ...(isUnchecked ? [] : waitsForTime)],
      gmReasons: [...(terms.ask ? ["the GM was asked"] : []), ...(isUnchecked ? [waitsForTime[0] ?? "the map"] : [])],
      consent: party.filter((character, index) => !controls(by, character) && hasStake(character, index)).map(refOf),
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
