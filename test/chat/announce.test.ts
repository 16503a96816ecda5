import { expect, test, vi } from "vitest";
import { newCampaign, verdict } from "../support/campaign.ts";
import { linkedTable } from "../support/chat-table.ts";
import { useWorker } from "../support/worker.ts";

const posts = [];
const scripts = new Map();
const worker = useWorker({
  async outboundService(request) {
    const url = request.url.replace("?wait=true", "");
    posts.push({ url, full: request.url, at: Date.now(), text: await request.text() });
    return (await scripts.get(url)?.shift()?.()) ?? new Response("ok");
  },
});

let serial = 0;
const soon = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

/** Points a campaign at a mock webhook, which answers by its script and then with 200. */
async function hook({ gm }, script = [], platform = "discord") {
  const url =
    platform === "discord"
      ? `https://discord.com/api/webhooks/${++serial}/hush`
      : `https://hooks.slack.com/services/T1/B${++serial}/hush`;
  scripts.set(url, script);
  await gm.ok("PUT", "/announce", { url });
  const state = async () => (await gm.get("/chat")).announce;
  const settled = () => soon(async () => expect((await state()).waiting).toBe(0));
  return {
    url,
    state,
    settled,
    got: () => posts.filter((post) => post.url === url),
    roll: (notation, more = {}) => gm.post("/roll", { notation, ...more }),
  };
}

test.concurrent.each(["discord", "slack"])(
  "%s is told of entries in order, with no secret and no ping.",
  async (platform) => {
    const { got, roll, settled } = await hook(await newCampaign(worker), [], platform);
    await roll("1d1+40", { note: "<!channel>" });
    await roll("1d1+776", { secret: true });
    await settled();
    const [first, second] = got().map(({ text }) => text.replace(/http[^"]+/g, ""));
    expect(first).toContain("comes to 41");
    expect(first).toContain(platform === "slack" ? "&lt;!channel&gt;" : '"allowed_mentions":{"parse":[]}');
    expect(second).toContain("Only the GM knows");
    expect(second).not.toMatch(/77[67]/);
  },
);

test.concurrent("What is done in chat is not announced again.", async () => {
  const { campaign, gm } = await linkedTable(worker, "slack");
  const { got, roll, settled } = await hook(campaign);
  await gm("roll 1d1+1");
  await roll("1d1+2");
  await settled();
  expect(got().map(({ text }) => text)).toEqual([expect.stringContaining("comes to 3")]);
});

test.concurrent.each([
  ["Retry-After", () => new Response("", { status: 429, headers: { "retry-after": "3" } }), 3_000],
  ["Discord's retry_after", () => Response.json({ retry_after: 2.5 }, { status: 429 }), 2_500],
  ["a pause of its own after a 500", () => new Response("<html>", { status: 500 }), 2_000],
])("A failed post is tried again after %s, however many entries come meanwhile.", async (_, failure, wait) => {
  const { got, roll, settled, state } = await hook(await newCampaign(worker), [failure]);
  await roll("1d1");
  await soon(async () => expect((await state()).problem).toMatch(/answered/));
  await roll("1d1+1");
  await settled();
  const [failed, retried, next] = got();
  expect(retried.text).toBe(failed.text);
  expect(retried.at - failed.at).toBeGreaterThanOrEqual(wait - 50);
  expect(next.text).toContain("comes to 2");
});

test.concurrent("In a Discord forum, the first announcement starts a post and the rest go into it.", async () => {
  const needsThread = () => Response.json({ code: 220_001 }, { status: 400 });
  const started = () => Response.json({ id: "55", channel_id: "55" });
  const { url, roll, settled, state } = await hook(await newCampaign(worker), [needsThread, started]);
  await roll("1d1+1");
  await roll("1d1+2");
  await settled();
  const sent = posts
    .filter(({ full }) => full.startsWith(url))
    .map(({ full, text }) => ({ full, ...JSON.parse(text) }));
  expect(
    sent.map(({ full, thread_name, content }) => [
      full.slice(url.length),
      thread_name,
      /comes to (\d)/.exec(content)[1],
    ]),
  ).toEqual([
    ["?wait=true", undefined, "2"],
    ["?wait=true", "Downtime", "2"],
    ["?thread_id=55&wait=true", undefined, "3"],
  ]);

  // Somebody deletes the post.
  scripts.set(`${url}?thread_id=55&wait=true`, [() => Response.json({ code: 10_003 }, { status: 400 })]);
  await roll("1d1");
  await soon(async () => expect((await state()).stopped).toBe(true));
});

test.concurrent("A webhook that hangs holds up no action.", async () => {
  const campaign = await newCampaign(worker);
  let release = () => {};
  const { got, roll, settled } = await hook(campaign, [() => new Promise<void>((resolve) => (release = resolve))]);
  await roll("1d1");
  await soon(() => expect(got()).toHaveLength(1));
  await roll("1d1");
  expect([(await campaign.gm.log()).length, got().length]).toEqual([2, 1]);
  release();
  await settled();
  expect(got()).toHaveLength(2);
});

test.concurrent.each([404, 307])("A %i stops the announcing, and no redirect is followed.", async (status) => {
  const answer = () => new Response(null, { status, headers: { location: "https://elsewhere.invalid/" } });
  const { got, roll, state } = await hook(await newCampaign(worker), [answer]);
  await roll("1d1");
  await soon(async () => expect((await state()).stopped).toBe(true));
  await roll("1d1");
  expect([got().length, (await state()).waiting]).toEqual([1, 0]);
  expect(posts.filter(({ url }) => url.includes("elsewhere"))).toEqual([]);
});

test.concurrent("Only the GM sets an address, only Discord's or Slack's, and nobody is shown it.", async () => {
  const campaign = await newCampaign(worker);
  for (const url of [
    "https://elsewhere.invalid/api/webhooks/1/a",
    "http://discord.com/api/webhooks/1/a",
    "https://discord.com.invalid/api/webhooks/1/a",
    "https://discord.com@elsewhere.invalid/api/webhooks/1/a",
    "https://discord.com/api/webhooks/1/a/../../../users",
    "https://hooks.slack.com/triggers/T1/2/a",
  ]) {
    expect(await verdict(campaign.gm.call("PUT", "/announce", { url }))).toBe("400 bad-webhook");
  }
  const { url } = await hook(campaign);
  expect(await verdict((await campaign.join("Pat")).call("PUT", "/announce", { url }))).toBe("403 gm-only");
  for (const path of ["", "/chat", "/settings", "/log", "/export"])
    expect((await campaign.gm.call("GET", path)).text).not.toContain("hush");
  expect((await campaign.gm.ok("DELETE", "/announce")).announce).toBe(null);
});
