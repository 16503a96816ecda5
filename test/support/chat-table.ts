import { newCampaign } from "./campaign.ts";
import { say } from "./chat.ts";

let channels = 10_000;

/** Approves the entry that the reply to a GM's link code names. */
export const approveLink = (gm, reply) =>
  gm.post("/approve", { entry: Number(/Approve entry (\d+)/.exec(reply)?.[1]) });

/** A new campaign in a new channel. `gm`, `ann` and `bo` type there and give what is shown; `heard` keeps it all. */
export async function linkedTable(worker, platform, ruleset = "shadowdark", more = {}) {
  const campaign = await newCampaign(worker, ruleset, more);
  const channel = channels++;
  const heard = [];
  const [gm, ann, bo] = ["Sam", "Ann", "Bo"].map((name, seat) => async (text) => {
    const answer = await say(worker, platform, text.replace(/^\/downtime /i, ""), { channel, name, user: seat + 1 });
    heard.push(answer);
    return answer.text;
  });
  const { code } = await campaign.gm.post("/chat/code");
  await approveLink(campaign.gm, await gm(`link ${code}`));
  return { campaign, channel, code, heard, gm, ann, bo };
}
