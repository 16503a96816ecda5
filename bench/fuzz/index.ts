import { report } from "../measure.ts";
import { startRig } from "../rig.ts";
import { exportRecords, sampleExports, wholeExports } from "./exports.ts";
import { PARSERS } from "./parsers.ts";
import { type Outcome, trial } from "./target.ts";

const NAMES = [...Object.keys(PARSERS), "exports", "campaigns"];

async function served<T>(work: (origin: string) => Promise<T>): Promise<T> {
  const rig = await startRig();
  return work(rig.origin).finally(rig.stop);
}

async function run(name: string, count: number | undefined, seed: number): Promise<Outcome> {
  if (name === "campaigns") return served((origin) => wholeExports(origin, count ?? 3_000, seed));
  return trial(PARSERS[name] ?? exportRecords(await served(sampleExports)), count ?? 1_000_000, seed);
}

/** Feeds mutated input to one parser, or to each. `exports` and `campaigns` need the built Worker. */
async function fuzz(parser?: string, count?: number, seed = 1): Promise<void> {
  if (parser && !NAMES.includes(parser)) throw new Error(`The parsers are ${NAMES.join(", ")}.`);
  const rows: (string | number)[][] = [];
  for (const name of parser ? [parser] : NAMES) {
    const { inputs, accepted, slowestMs, slowest, finds } = await run(name, count, seed);
    if (slowest && slowestMs > 10) console.error(`${name}: the slowest is ${JSON.stringify(slowest.slice(0, 200))}`);
    rows.push([name, inputs.toLocaleString("en"), accepted.toLocaleString("en"), slowestMs, finds.size]);
    for (const [fault, input] of finds) console.error(`\n${name}: ${fault}\n${JSON.stringify(input)}`);
    if (finds.size > 0) process.exitCode = 1;
  }
  report(`Fuzzing, seed ${seed}`, ["Parser", "Inputs", "Accepted", "Slowest, ms", "Faults"], rows);
}

const [parser, ...numbers] = process.argv.slice(2);
await fuzz(parser, ...numbers.map(Number));
