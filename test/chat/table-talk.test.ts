import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { tableForLines } from "../support/chat-table.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

// Model-labelled lines that use the commands' words and the table's names, but ask for nothing.
const TALK = readFileSync("test/chat/table-talk.txt", "utf8").split("\n").filter(Boolean);

test.each(["gm", "ann"])("Table talk from %s changes nothing.", async (who) => {
  const table = await tableForLines(worker, "slack");
  // A request waits, so that a stray "approve" or "decline" would show.
  await table.ann("gain 10 gp");
  const state = async () => JSON.stringify(await table.campaign.gm.get());
  const changing = [];
  let before = await state();
  for (const line of TALK) {
    expect(await table[who](line), line).not.toContain("Interlude failed");
    const after = await state();
    if (after !== before) changing.push(line);
    before = after;
  }
  expect(changing).toEqual([]);
});
