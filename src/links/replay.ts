import * as z from "zod";
import { LIMITS } from "../engine/limits.ts";
import { Refusal } from "../engine/refusal.ts";
import { takingPart } from "../engine/run/activity.ts";
import { type FreeRoll, freeRoll } from "../engine/run/free-roll.ts";
import { play, type Result, resultOf } from "../engine/run/run.ts";
import { namesOf } from "../engine/words.ts";
import { requestFor } from "../rules/index.ts";
import { unseal } from "./envelope.ts";
import { digestOf } from "./token.ts";

export interface Replay {
  readonly title: string;
  readonly kicker: string;
  /** Absent when today's rules refuse what the link holds. */
  readonly result?: Result | FreeRoll;
  /** Present when today's rules give another result than the link was made with. */
  readonly firstOutcome?: string;
}

const word = z.string().max(LIMITS.name);
const diceInput = z.union([
  z.string().transform((seed) => ({ seed })),
  z.array(z.number()).transform((faces) => ({ faces })),
]);
const rollContents = z.tuple([diceInput, z.number(), z.string()]);
const activityContents = z.tuple([diceInput, word, z.number(), word, word, z.unknown(), z.unknown()], z.unknown());

function replayRoll([dice, total, notation]: z.output<typeof rollContents>): Replay | undefined {
  const result = freeRoll({ notation, ...dice });
  if (result instanceof Refusal) return undefined;
  const firstOutcome = result.total === total ? undefined : String(total);
  return { title: `${result.notation} = ${result.total}`, kicker: "Dice", result, firstOutcome };
}

function replayActivity(contents: z.output<typeof activityContents>): Replay {
  const [dice, outcome, digest, rulesetId, activityId, sheets, options, repeat, houseRules] = contents;
  const request = {
    [Array.isArray(sheets) ? "party" : "character"]: sheets,
    options,
    houseRules,
    repeat: repeat || undefined,
  };
  const order = requestFor(rulesetId, activityId, { ...request, ...dice });
  const played = order instanceof Refusal ? order : play(order, order.diceInput);
  if (order instanceof Refusal || played instanceof Refusal) {
    return { title: activityId, kicker: rulesetId, firstOutcome: outcome };
  }
  const { activity, ruleset, party } = order;
  return {
    title: `${namesOf(takingPart(activity, party))}: ${activity.title}`,
    kicker: ruleset.title,
    firstOutcome: digestOf(played) === digest && played.report.outcome === outcome ? undefined : outcome,
    result: resultOf(order, played),
  };
}

/** Rolls a link's dice again. Nothing, if the link is not whole. */
export function replay(token: string): Replay | undefined {
  const contents = unseal(token);
  const activity = activityContents.safeParse(contents);
  if (activity.success) return replayActivity(activity.data);
  const roll = rollContents.safeParse(contents);
  return roll.success ? replayRoll(roll.data) : undefined;
}
