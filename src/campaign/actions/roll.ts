import { freshSeed } from "../../engine/dice/sources.ts";
import { orThrow, Refusal } from "../../engine/refusal.ts";
import { play, type Report } from "../../engine/run/run.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { listed } from "../../engine/words.ts";
import type { Applied } from "../approvals/requests.ts";
import { signedBanked } from "../characters/goods.ts";
import { describeGroup } from "../characters/groups.ts";
import { fitResult } from "../log/entry-size.ts";
import type { Call } from "../operation.ts";
import { grantTo, sharedPartyOf, stashHolder } from "../parties/stash.ts";
import { revealTrail } from "../travel/fog.ts";
import { journeyAmong, legsOf } from "../travel/journey.ts";
import { projectChanges, stageAftermath } from "./aftermath.ts";
import { isSecret, type Prepared } from "./prepare.ts";
import { playInSecret } from "./withheld.ts";

/** Stages a group's loot into its stash. Returns the summary of the result, with what the campaign has added to it. */
function stashLoot({ store }: Call, { party, loot, banked, payment }: Prepared, { summary, changes }: Report): string {
  const added: string[] = [];
  if (loot.length > 0) {
    const holder = stashHolder(store, sharedPartyOf(store, party)?.id);
    grantTo(store, holder, { sums: [], items: loot });
    added.push(`Into ${holder.name}: ${listed(loot.map(describeItem))}.`);
  }
  if (banked) added.push(`${describeGroup(party)}: ${signedBanked(store, banked)}.`);
  if (added.length > 0 && changes.length === 0) return added.join(" ");
  return [summary, ...added, ...(payment ? [`The coins come from ${payment.stash.name}.`] : [])].join(" ");
}

/** Plays an action, and stages all that it does. `room` is the bytes that its entry has for the result. */
export function rollAction(
  call: Call,
  prepared: Prepared,
  faces: readonly number[] | undefined,
  room: number,
): Required<Applied> {
  const { store } = call;
  const dice = faces ? { faces } : { seed: freshSeed() };
  const { played, withheld } = isSecret(prepared)
    ? playInSecret(store, prepared, dice)
    : { played: orThrow(play(prepared.input, dice)), withheld: undefined };
  const { changes: _, ...report } = played.report;
  const halted = prepared.input.activity.journey && journeyAmong(store, prepared.party);
  const sheets = stageAftermath(call, prepared, played);
  const veiled = played.veiled();
  const entry = fitResult({ ...report, summary: stashLoot(call, prepared, played.report), veiled }, room);
  entry.changes = projectChanges(store, prepared);
  if (withheld) entry.withheld = withheld;
  if (halted) entry.earlierLegs = legsOf(store, halted);
  if (report.rolls.length > 0) entry.dice = faces ? "table" : "server";
  if (veiled || report.rolls.some(({ secret }) => secret)) entry.secret = true;
  else revealTrail(store, { details: report.details, earlierLegs: entry.earlierLegs });
  if (prepared.input.activity.findings) entry.findings = [];
  return { entry, sheets };
}

/** Stages an action that rolls no dice and rests on nothing hidden, so that all that it does can be shown. */
export function stageIfCertain(call: Call, prepared: Prepared): void {
  if (prepared.hidden || prepared.input.activity.journey) return;
  const played = play(prepared.input, { faces: [] });
  if (played instanceof Refusal || played.veiled()) return;
  stageAftermath(call, prepared, played);
  stashLoot(call, prepared, played.report);
}
