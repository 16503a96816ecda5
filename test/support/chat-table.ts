import { MAP, PRICES, SHEETS } from "../chat/lines.ts";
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

/** The table of test/chat/lines.ts. `reset` undoes or declines whatever has happened since it was set up. */
export async function tableForLines(worker, platform) {
  const table = await linkedTable(worker, platform);
  const { gm } = table.campaign;
  for (const player of [table.ann, table.bo]) await player("join");
  for (const [name, sheet] of Object.entries(SHEETS)) {
    await gm.post("/characters", { character: { name, ...sheet }, owner: name === "Mira" ? "Ann" : "Bo" });
  }
  await gm.set({
    prices: PRICES,
    map: MAP,
    towns: [{ name: "Fallow" }, { name: "Mire" }],
    standing: { familiar: true },
  });
  await gm.post("/downtime", { days: 3, place: { town: "Fallow" } });
  // Opening downtime in a town has healed them.
  await gm.post("/characters/Mira/adjust", { hp: -2 });
  await gm.post("/characters/Torvald/adjust", { hp: -4 });
  await gm.post("/parties", { name: "Wolves", characters: ["Mira", "Torvald"] });
  await gm.post("/gifts", { to: "Wolves", coins: 100 });
  const { head } = await gm.get();
  const reset = async () => {
    for (const { id, status, undoable } of (await gm.log("?limit=6")).filter((entry) => entry.id > head)) {
      if (status === "pending") await gm.post("/decline", { entry: id });
      else if (undoable) await gm.post("/undo", { entry: id });
    }
  };
  return { ...table, reset };
}
