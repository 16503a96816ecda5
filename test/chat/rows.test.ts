import { expect, test } from "vitest";
import { probe } from "../support/campaign.ts";
import { tableForLines } from "../support/chat-table.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

test("A typed line reads no row for each character, even when the campaign has just woken.", async () => {
  const { campaign, ann, gm } = await tableForLines(worker, "slack");
  const crowd = Array.from({ length: 300 }, (_, at) => `Extra ${at},1`);
  await campaign.gm.post("/roster", { text: ["Name,Level", ...crowd].join("\n") });
  expect((await campaign.gm.get()).characters).toHaveLength(303);

  const lines = [
    [ann, "sheet"],
    [ann, "buy 3 torches"],
    [ann, "give potion to Torv"],
    [ann, "learn"],
    [gm, "award 3 xp to Wolves"],
  ] as const;
  for (const [person, line] of lines) {
    await probe(worker, "restart", campaign.id);
    expect(await person(line), line).toMatch(/^#\d+ |Level 1/);
    expect((await probe(worker, "meter", campaign.id)).read, line).toBeLessThan(150);
  }
});
