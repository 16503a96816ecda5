import { expect, test } from "vitest";
import { CHAT_LIMITS } from "../../src/campaign/chat-links/limits.ts";
import { newCampaign, probe } from "../support/campaign.ts";
import { say } from "../support/chat.ts";
import { approveLink, linkedTable } from "../support/chat-table.ts";
import { useWorker } from "../support/worker.ts";

// Each mock webhook is busy, and asks for a wait of as many milliseconds as its token says.
const posts = [];
const worker = useWorker({
  async outboundService(request) {
    const wait = Number(new URL(request.url).pathname.split("/").at(-1));
    posts.push({ wait, text: await request.text() });
    return Response.json({ retry_after: wait / 1000 }, { status: 429 });
  },
});

async function announcing(wait) {
  const campaign = await newCampaign(worker);
  await campaign.gm.ok("PUT", "/announce", { url: `https://discord.com/api/webhooks/1/${wait}` });
  return { ...campaign, waiting: async () => (await campaign.gm.get("/chat")).announce.waiting };
}

test("The last channel is linked, the next is refused, and unlinking one makes room.", async () => {
  const { id, gm } = await newCampaign(worker);
  const link = async (channel, code = id) => (await say(worker, "slack", `link ${code}`, { channel })).text;
  await approveLink(gm, await link(1, (await gm.post("/chat/code")).code));
  for (let channel = 2; channel <= CHAT_LIMITS.channels; channel++) await link(channel);
  expect(await link(0)).toContain("at most 100 channels");
  const { channels } = await gm.get("/chat");
  expect(channels).toHaveLength(CHAT_LIMITS.channels);
  await gm.ok("DELETE", `/chat/channels/${channels[0].id}`);
  expect(await link(0)).toContain("This channel plays");
});

test("The last chat account joins, and the next is refused without becoming a member.", async () => {
  const { campaign, ann, bo } = await linkedTable(worker, "slack");
  const removed = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${CHAT_LIMITS.people - 2})
    INSERT INTO chat_people SELECT i, i, 'slack', 'Gone', 'removed', NULL FROM n`;
  await probe(worker, "sql", campaign.id, removed);
  expect(await ann("join")).toContain("Ann is in the campaign.");
  expect(await bo("join")).toContain("at most 4,000 people");
  expect((await campaign.gm.get("/chat")).people).toHaveLength(CHAT_LIMITS.people);
  expect((await campaign.gm.get()).members.map(({ name }) => name)).not.toContain("Bo");
});

test("One announcement more than may wait drops the oldest, which stays in the log.", async () => {
  const { id, gm, waiting } = await announcing(3_600_000);
  const roll = (total) => gm.post("/roll", { notation: `1d1*${total}` });
  const oldest = async () =>
    (await probe(worker, "sql", id, "SELECT message FROM announcements ORDER BY id"))[0].message;
  for (let total = 1; total <= CHAT_LIMITS.announcements; total++) await roll(total);
  expect([await waiting(), await oldest()]).toEqual([
    CHAT_LIMITS.announcements,
    expect.stringContaining("comes to 1."),
  ]);
  await roll(999);
  expect([await waiting(), await oldest()]).toEqual([
    CHAT_LIMITS.announcements,
    expect.stringContaining("comes to 2."),
  ]);
  expect((await gm.log("?limit=500")).map(({ summary }) => summary)).toContainEqual(
    expect.stringContaining("comes to 1."),
  );
});

test("An announcement is dropped after its last try, and the next gets as many.", async () => {
  const { gm, waiting } = await announcing(5);
  for (const notation of ["1d1+40", "1d1+41"]) await gm.post("/roll", { notation });
  await expect.poll(waiting).toBe(0);
  const totals = posts.filter(({ wait }) => wait === 5).map(({ text }) => /comes to (\d+)/.exec(text)[1]);
  expect(totals).toEqual(["41", "42"].flatMap((total) => Array(CHAT_LIMITS.attempts).fill(total)));
});
