// A campaign with a marked word in every kind of secret. Its two variants differ in nothing that players may know.
import { newCampaign } from "../support/campaign.ts";
import { say } from "../support/chat.ts";
import { approveLink } from "../support/chat-table.ts";

/** Every marked word begins with this, so it is also what a player might guess to make a refusal name one. */
export const GUESS = "Zor";
export const MARKED = /zor(?:vath|quil)\w*/gi;
const PLATFORMS = ["discord", "telegram"];

const VARIANTS = {
  vath: { danger: "deadly", hidden: "fh", lair: "0404", town: "0505", prize: 7, face: 1 },
  quil: { danger: "risky", hidden: "md", lair: "0405", town: "0504", prize: 60, face: 6 },
};

let channels = 50_000;

/** `words` are the marked words that it planted. */
export async function plantedCampaign(worker, variant, ruleset) {
  const { danger, hidden, lair, town, prize, face } = VARIANTS[variant];
  const words = new Set();
  const word = (kind) => {
    words.add(GUESS + variant + kind);
    return GUESS + variant + kind;
  };
  const table = (kind) => [{ min: 1, max: 6, text: word(kind) }];
  const campaign = await newCampaign(worker, ruleset);
  const { gm, join } = campaign;
  const sheet = { coins: { gp: 500 }, rations: 90 };
  const player = await join("Ann", { name: "Mira", ...sheet });
  const traveller = await join("Bo", { name: "Torvald", ...sheet });

  const dabble = {
    title: "Dabble",
    secret: true,
    cost: "1 gp",
    rolls: [{ dice: "1d6", label: word("label") }],
    outcomes: [
      { min: 1, max: 3, outcome: word("outcome"), text: word("row"), conditions: [word("condition")], xp: prize },
      { min: 4, max: 6, outcome: word("outcome"), text: word("row"), items: [word("item")], coins: prize },
    ],
    stages: [{ name: word("stage"), goal: 100 + prize }, { goal: 1 }],
  };
  const map = {
    grid: { land: ["ppppp", "ppppp", "ppppp", `ppp${hidden}`, `ppp${hidden}`] },
    lands: { plains: { encounters: table("land") } },
    hexes: {
      "0101": { label: "Fallow", notes: word("note") },
      "0303": { danger },
      [lair]: { label: `${word("lair")} Keep`, notes: word("note"), stop: true, encounters: table("hex") },
      "0501": { label: `${word("lair")} Tower` },
    },
  };
  const towns = (name) => [
    { name: "Fallow", level: 3 },
    { name, level: prize % 9, hex: town },
  ];
  const tables = ruleset === "shadowdark" ? { encounterTables: { normal: table("terrain") } } : {};
  await gm.set({ map, towns: [...towns(word("oldtown")), { name: word("gonetown"), level: 1, hex: "0502" }] });
  await gm.set({ towns: towns(word("oldtown")) });
  await gm.set({ towns: towns(word("town")), houseRules: { activities: [dabble], ...tables } });
  await gm.post("/map/reveal", { hexes: ["0101"] });
  await gm.post("/projects", { project: { name: word("project"), goal: 50 + prize }, hidden: true, perDay: 1 });
  await gm.post("/notes", { text: word("reminder"), day: 3 });
  await gm.post("/notes", { text: word("gossip"), character: "Mira" });
  await gm.post("/downtime", { days: 9, place: { town: "Fallow" } });
  await gm.post("/roll", { notation: "1d6", faces: [face], secret: true, note: word("roll") });
  await gm.act("dabble", "Mira", {}, { faces: [face], free: true });

  if (ruleset === "shadowdark") {
    await gm.set({ standing: { danger } });
    await gm.act("encounters", "Mira", { hours: 2 }, { faces: variant === "vath" ? [1, 1, 6] : [6] });
    // One party keeps to its route and the other strays. Both meet something in the sixth hour.
    const faces = variant === "vath" ? [6, 6, 6, 6, 20, 6, 1, 1] : [6, 6, 1, 4, 1, 1];
    await gm.act("journey", "Torvald", { to: `${word("lair")} Keep` }, { faces });
    await traveller.act("journey", "Torvald", { to: GUESS });
  } else {
    await gm.act("research", "Mira", { topic: "the door" }, { faces: [face * 3], free: true });
  }

  const chats = [];
  for (const platform of PLATFORMS) {
    const channel = channels++;
    const [gmSays, playerSays] = ["Sam", "Ann"].map(
      (name, seat) => (text) => say(worker, platform, text, { channel, name, user: seat + 1 }),
    );
    await approveLink(gm, (await gmSays(`link ${(await gm.post("/chat/code")).code}`)).text);
    await playerSays(`link ${(await player.post("/chat/code")).code}`);
    chats.push({ platform, channel, gmSays, playerSays });
  }
  return { ...campaign, ruleset, player, chats, words: [...words] };
}
