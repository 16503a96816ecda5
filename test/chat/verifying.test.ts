import { describe, expect, test } from "vitest";
import { newCampaign } from "../support/campaign.ts";
import { deliver, PLATFORMS, signedForDiscord, signedForSlack, TYPED } from "../support/chat.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const unset = useWorker({ bindings: { SLACK_SIGNING_SECRET: "", MATTERMOST_TOKEN: "" } });

const PROOF = {
  discord: "x-signature-ed25519",
  slack: "x-slack-signature",
  telegram: "x-telegram-bot-api-secret-token",
  mattermost: "authorization",
};

/** The request with its proof changed, or with none. */
function spoilt(platform, { path, headers, body }, change) {
  const { [PROOF[platform]]: proof, ...others } = headers;
  if (platform !== "mattermost")
    return { path, body, headers: change ? { ...others, [PROOF[platform]]: change(proof) } : others };
  const form = new URLSearchParams(body);
  if (change) form.set("token", change(form.get("token")));
  else form.delete("token");
  return { path, headers: others, body: form.toString() };
}

const flipped = (proof) => proof.slice(0, -3) + (proof.at(-3) === "0" ? "1" : "0") + proof.slice(-2);

describe.each(PLATFORMS)("%s", (platform) => {
  test("A wrong, missing, malformed or stale proof gets 401, and the code in it stays unspent.", async () => {
    const { gm } = await newCampaign(worker);
    const text = `link ${(await gm.post("/chat/code")).code}`;
    const request = TYPED[platform](text, { channel: 800 });
    const changes = [undefined, flipped, () => "", () => "zz", (proof) => `${proof}0`, (proof) => proof.slice(0, -2)];
    const bad = changes.map((change) => spoilt(platform, request, change));
    if (platform === "discord" || platform === "slack") {
      const now = Math.floor(Date.now() / 1000);
      bad.push(
        ...[now - 400, now + 400, "soon"].map((timestamp) => TYPED[platform](text, { channel: 800, timestamp })),
      );
      bad.push({ ...request, body: request.body.replace("link", "Link") });
    }
    for (const each of bad) expect((await deliver(worker, each)).status).toBe(401);
    expect((await gm.get()).pending).toEqual([]);
    await deliver(worker, request);
    await gm.post("/approve", { entry: (await gm.get()).pending[0].id });
    expect((await gm.get("/chat")).channels).toMatchObject([{ platform, by: "Sam" }]);
  });

  test("While its secret is unset or empty, everything gets 401.", async () => {
    const request = TYPED[platform]("roll 1d6");
    for (const each of [request, spoilt(platform, request, () => ""), spoilt(platform, request, () => "undefined")]) {
      expect((await deliver(unset, each)).status).toBe(401);
    }
  });
});

test("Discord's ping gets a pong, and Slack's certificate check an empty answer.", async () => {
  expect((await deliver(worker, signedForDiscord({ type: 1 }))).body).toEqual({ type: 1 });
  expect(await deliver(worker, signedForSlack("ssl_check=1&text=roll+1d6"))).toMatchObject({ status: 200, text: "" });
});

test("A signed body that makes no sense is a 400, and one past the limit a 413.", async () => {
  for (const request of [signedForDiscord({ type: 99 }), signedForDiscord([]), signedForSlack("text=help")]) {
    expect((await deliver(worker, request)).status).toBe(400);
  }
  expect((await deliver(worker, signedForSlack(`text=${"a".repeat(300_000)}`))).status).toBe(413);
});
