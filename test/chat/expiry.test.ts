import { expect, test } from "vitest";
import { newCampaign } from "../support/campaign.ts";
import { say } from "../support/chat.ts";
import { approveLink } from "../support/chat-table.ts";
import { useWorker } from "../support/worker.ts";

// The real Worker, behind a clock that a header puts forward.
const CLOCK = `
import worker from "./worker.js";
export * from "./worker.js";
const now = Date.now;
let ahead = 0;
Date.now = () => now() + ahead;
export default { fetch(request, ...rest) { ahead += Number(request.headers.get("x-minutes")) * 60000; return worker.fetch(request, ...rest); } };`;

const worker = useWorker({ wrapper: CLOCK });

test.each([
  [9, "this channel plays"],
  [10, "used or expired"],
])("A code typed after %d minutes gets: %s.", async (minutes, answer) => {
  const { code } = await (await newCampaign(worker)).gm.post("/chat/code");
  await worker.get("/v1/rulesets", { "x-minutes": `${minutes}` });
  expect((await say(worker, "telegram", `link ${code}`, { channel: minutes * 10 })).text).toContain(answer);
});

test("A redelivery a day later gets the first answer, and makes no entry.", async () => {
  const { gm } = await newCampaign(worker);
  await approveLink(gm, (await say(worker, "telegram", `link ${(await gm.post("/chat/code")).code}`)).text);
  const first = await say(worker, "telegram", "roll 10d100", { id: 1 });
  await worker.get("/v1/rulesets", { "x-minutes": `${25 * 60}` });
  expect((await say(worker, "telegram", "roll 10d100", { id: 1 })).raw).toBe(first.raw);
  expect((await gm.log()).filter(({ kind }) => kind === "roll")).toHaveLength(1);
});
