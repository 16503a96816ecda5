import assert from "node:assert/strict";
import { Refusal } from "../../src/engine/refusal.ts";
import { Mutator } from "./mutate.ts";

/** A parser under trial. */
export interface Target {
  next(mutator: Mutator): string;
  /** Throws a `RefusalError` to refuse. Any other throw is a find. */
  check(input: string): unknown;
}

export interface Outcome {
  inputs: number;
  accepted: number;
  slowestMs: number;
  slowest?: string;
  /** Each kind of fault, with the shortest input that shows it. */
  readonly finds: Map<string, string>;
}

export function noteFind({ finds }: Outcome, fault: string, input: string): void {
  if (!finds.has(fault)) console.error(`Found: ${fault}`);
  if (input.length < (finds.get(fault)?.length ?? Infinity)) finds.set(fault, input);
}

async function accepts(target: Target, input: string): Promise<boolean> {
  let refusal: Refusal;
  try {
    await target.check(input);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error;
  }
  assert.match(refusal.code, /^[a-z0-9-]+$/, "A refusal has no code");
  assert(refusal.detail.length > 10 && refusal.detail.length < 2_000, "A refusal is not a short sentence");
  return false;
}

async function msFor(target: Target, input: string): Promise<number> {
  const start = performance.now();
  await accepts(target, input);
  return performance.now() - start;
}

export async function trial(target: Target, count: number, seed: number): Promise<Outcome> {
  // Most inputs are refused by a throw, and one frame is enough to tell faults apart.
  Error.stackTraceLimit = 1;
  const mutator = new Mutator(seed);
  const outcome: Outcome = { inputs: 0, accepted: 0, slowestMs: 0, finds: new Map() };
  for (; outcome.inputs < count; outcome.inputs++) {
    const input = target.next(mutator);
    try {
      const start = performance.now();
      if (await accepts(target, input)) outcome.accepted++;
      // A pause of the machine or of the collector does not come three times running.
      let ms = performance.now() - start;
      for (let again = 0; again < 3 && ms > outcome.slowestMs; again++) ms = Math.min(ms, await msFor(target, input));
      if (ms > outcome.slowestMs) Object.assign(outcome, { slowestMs: ms, slowest: input });
      if (ms > 100) noteFind(outcome, "It takes over 100 ms", input);
    } catch (error) {
      const { message, stack = "" } = error as Error;
      noteFind(outcome, `${message.split("\n")[0]?.slice(0, 80)} ${/^ +at (.*)/m.exec(stack)?.[1]}`, input);
    }
  }
  return outcome;
}
