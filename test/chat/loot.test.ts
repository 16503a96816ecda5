import { expect, test } from "vitest";
import { linkedTable } from "../support/chat-table.ts";
import { cp } from "../support/rules.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

test("A table keeps its counters, banked days and loot in chat.", async () => {
  const { campaign, gm, ann } = await linkedTable(worker, "slack", "5e");
  await ann("join");
  await campaign.gm.post("/characters", { character: { name: "Mira" }, owner: "Ann" });
  await campaign.add(campaign.gm, { name: "Pell" });
  await campaign.gm.set({ houseRules: { counters: [{ name: "Renown" }] } });

  expect(await gm("end session 100 xp, 2 renown and 4 pp to the stash")).toContain("40 gp for the party's stash");
  expect(await gm("end session Silver Idol worth 80 gp")).toContain("Silver Idol to the party's stash");
  expect(await gm("sell loot and split")).toContain("for 80 gp");
  expect(await gm("gain 10 banked days for Mira")).toContain("Banked days: 0 → 10");
  expect(await ann("lose 3 banked days")).toContain("Banked days: 10 → 7");
  expect(await gm("award 2 banked days")).toContain("Mira and Pell: +2 banked days.");
  expect(await gm("end session 3 gp half share for Pell")).toContain("Pell gets 1 gp.");
  expect(await ann("buy Longship for 99 gp from stash")).toContain("The party's stash needs 99 gp and has 40 gp.");
  expect(await ann("buy 20 arrows")).toContain("for 1 gp");
  expect(await ann("buy Raft for 7 gp from the stash")).toContain("paying from the stash");
  expect(await gm(`approve ${(await campaign.gm.get()).pending[0]?.id}`)).toContain("Add Raft to the price list");

  const { characters, stash } = await campaign.gm.get();
  expect([...characters.map(({ character }) => cp(character)), cp(stash)]).toEqual([4_100, 4_100, 3_300]);
  expect(characters[1].character).toMatchObject({ xp: 100, counters: { Renown: 2 } });
});
