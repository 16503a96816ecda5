// No test runner is imported here: the fuzzer uses it too.
const TALES = {
  shadowdark: [
    ["learn", { skill: "Elvish" }],
    ["carouse", { spend: 30 }],
    ["journey", { from: "0101", to: "0103" }],
  ],
  townroad: [
    ["gamble", { wager: "2 gp" }],
    ["craft", { item: "Longsword", cost: "150 gp" }],
  ],
  "5e": [["profession", { days: 2 }]],
  splat: [["trade", { buy: [{ name: "Rope", cost: "1 gp" }] }]],
};

/** Calls one campaign, and throws unless it answers 200. */
export function caller(server, id, key) {
  return async (method, path, body) => {
    const answer = await server.call(method, `/v1/campaigns/${id}${path}`, body, { authorization: `Bearer ${key}` });
    if (answer.status !== 200) throw new Error(`${method} ${path} answered ${answer.status}: ${answer.text}`);
    return answer.body;
  };
}

/** The export of a short campaign that has most kinds of entry, and a request that still waits. */
export async function playedExport(server, ruleset) {
  const { id, gmKey, inviteKey } = (await server.post("/v1/campaigns", { name: "Fallow", ruleset })).body;
  const gm = caller(server, id, gmKey);
  const player = caller(
    server,
    id,
    (await caller(server, id, inviteKey)("POST", "/players", { name: "Bo" })).playerKey,
  );
  await gm("PATCH", "/settings", {
    ...(ruleset !== "shadowdark" && { prices: "Lantern 5 gp" }),
    map: { columns: 3, rows: 3 },
    accrual: { every: "week", cap: 2 },
  });
  await gm("POST", "/characters", {
    character: { name: "Mira", coins: { gp: 500 }, rations: 9, items: ["Smith's tools"] },
  });
  await gm("POST", "/projects", { project: { name: "Bridge", progress: 7, goal: 40 } });
  await gm("POST", "/downtime", { days: 3, place: { town: "Fallow", townLevel: 3 } });
  await gm("POST", "/undo", { entry: (await gm("POST", "/gifts", { to: "purse", coins: 3 })).id });
  await gm("POST", "/roll", { notation: "2d6", secret: true });
  await player("POST", "/characters", { character: { name: "Ann" } });
  for (const [activity, options] of TALES[ruleset]) {
    await gm("POST", "/actions", { activity, characters: ["Mira"], options, free: true });
  }
  return gm("GET", "/export");
}
