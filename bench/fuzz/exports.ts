import assert from "node:assert/strict";
import { exportedEntry } from "../../src/campaign/backup/import.ts";
import { readState } from "../../src/campaign/backup/state-schemas.ts";
import type { CampaignFile, Entry } from "../../src/campaign/contract.ts";
import { cellsOf, csvLines } from "../../src/campaign/log/csv.ts";
import { recapOf } from "../../src/campaign/log/recap.ts";
import { read } from "../../src/engine/input/input.ts";
import { orThrow } from "../../src/engine/refusal.ts";
import { findRuleset, RULESETS } from "../../src/rules/index.ts";
import { clientOf } from "../../test/support/client.ts";
import { playedExport } from "../../test/support/played.ts";
import { Mutator } from "./mutate.ts";
import { noteFind, type Outcome, type Target } from "./target.ts";

export function sampleExports(origin: string): Promise<CampaignFile[]> {
  return Promise.all(RULESETS.map(({ id }) => playedExport(clientOf(origin), id)));
}

/** The checks that an import makes of each entry and each part of the state. An input is `rule set, key, JSON`. */
export function exportRecords(files: readonly CampaignFile[]): Target {
  const records = files.flatMap(({ ruleset, state, entries }) => [
    ...(state as { key: string; value: unknown }[]).map(({ key, value }) => [ruleset, key, JSON.stringify(value)]),
    ...entries.map((entry) => [ruleset, "entry", JSON.stringify(entry)]),
  ]);
  return {
    next(mutator) {
      const [ruleset, key, json = ""] = mutator.pick(records);
      return `${ruleset}\n${key}\n${mutator.json(json, 2)}`;
    },
    check(input) {
      const [id = "", key = "", json = ""] = input.split("\n");
      if (key === "entry") {
        const entries = [orThrow(read(exportedEntry, JSON.parse(json))).entry as Entry];
        assert(csvLines(entries.map(cellsOf)).length > 0, "An entry has no row of CSV");
        recapOf(entries, undefined);
        return;
      }
      const ruleset = orThrow(findRuleset(id));
      const kept = JSON.stringify(readState(ruleset, key, JSON.parse(json)));
      assert.equal(
        JSON.stringify(readState(ruleset, key, JSON.parse(kept))),
        kept,
        "State changes when imported again",
      );
    },
  };
}

/** Imports a file and plays on with it. Gives the answers, each with its route. */
async function playOn(origin: string, file: string): Promise<{ route: string; status: number; ms: number }[]> {
  const server = clientOf(origin);
  const answers: { route: string; status: number; ms: number }[] = [];
  const timed = async (route: string, ...call: Parameters<typeof server.call>) => {
    const start = performance.now();
    // A file that fails part way cuts its connection.
    const { status, body } = await server.call(...call).catch(() => ({ status: 500, body: undefined }));
    answers.push({ route, status, ms: performance.now() - start });
    return status === 200 ? body : undefined;
  };
  const made = await timed("import", "POST", "/v1/campaigns/import", file);
  if (!made) return answers;
  const gm = (method: string, path: string, body?: object) =>
    timed(`${method} ${path}`, method, `/v1/campaigns/${made.id}${path}`, body, {
      authorization: `Bearer ${made.gmKey}`,
    });
  await gm("GET", "");
  await gm("GET", "/log.csv");
  await gm("GET", "/recap.md");
  const entries: Entry[] = (await gm("GET", "/log"))?.entries ?? [];
  for (const { link } of entries.slice(0, 3)) if (link) await timed("link page", "GET", link, undefined);
  const acted = await gm("POST", "/actions", { activity: "award", characters: ["Mira"], options: { xp: 1 } });
  for (const entry of [...(acted ? [acted] : []), ...entries]) {
    if (entry.status === "pending") await gm("POST", "/approve", { entry: entry.id });
    else if (entry.undoable) await gm("POST", "/undo", { entry: entry.id });
  }
  await gm("GET", "");
  await gm("DELETE", "");
  return answers;
}

/** Whole files, through the Worker. */
export async function wholeExports(origin: string, count: number, seed: number): Promise<Outcome> {
  const files = (await sampleExports(origin)).map((file) => JSON.stringify(file));
  const mutator = new Mutator(seed);
  const outcome: Outcome = { inputs: 0, accepted: 0, slowestMs: 0, finds: new Map() };
  for (; outcome.inputs < count; outcome.inputs++) {
    const file = mutator.json(mutator.pick(files), 1);
    const answers = await playOn(origin, file);
    if (answers.length > 1) outcome.accepted++;
    for (const { route, status, ms } of answers) {
      outcome.slowestMs = Math.max(outcome.slowestMs, ms);
      if (status >= 500) noteFind(outcome, `${route} answers ${status}`, file);
    }
  }
  return outcome;
}
