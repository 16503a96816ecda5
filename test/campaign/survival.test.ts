import { expect, it } from "vitest";
import { actingAs, newCampaign, wholeLog } from "../support/campaign.ts";
import { cp } from "../support/rules.ts";
import { testFolder, testServer } from "../support/temporary.ts";

// Each kill costs a start of the server. `KILLS=100 npx vitest run survival` searches further.
const KILLS = Number(process.env.KILLS ?? 8);
const NAMES = ["Ann", "Brim", "Cerys", "Dagny"];

it("loses no acknowledged action when `interlude serve` is killed under load, and sheets agree with the log", async () => {
  const data = testFolder();
  let server = await testServer({ data });
  const { id, gm: first, add } = await newCampaign(server, "townroad");
  for (const name of NAMES) await add(first, { name, coins: { gp: 10_000 } });
  await first.post("/downtime", { days: 3_000, place: { town: "Fallow", townLevel: 1 } });
  const acknowledged = new Map();
  let unanswered = [];
  let sent = 0;

  const send = async (gm, number) => {
    const body = {
      activity: "gamble",
      characters: [NAMES[number % NAMES.length]],
      options: { wager: 1 },
      note: `${number}`,
    };
    const answer = await gm.call("POST", "/actions", body, { "idempotency-key": `${number}` }).catch(() => undefined);
    if (!answer) return void unanswered.push(number);
    expect(answer.status, answer.text).toBe(200);
    acknowledged.set(answer.body.id, answer.body.seed);
    return true;
  };

  for (let round = 0; round < KILLS; round++) {
    const gm = actingAs(server, id, first.key);
    const enough = acknowledged.size + 10 + round;
    const keepActing = async () => {
      while (await send(gm, sent++)) if (acknowledged.size >= enough) server.kill("SIGKILL");
    };
    await Promise.all(Array.from({ length: 8 }, keepActing));
    expect(await server.exited).toBe("SIGKILL");
    server = await testServer({ data });
    // Whether these were carried out is unknown, and their idempotency keys make it safe to ask again.
    const again = unanswered;
    unanswered = [];
    for (const number of again) await send(actingAs(server, id, first.key), number);
  }

  const gm = actingAs(server, id, first.key);
  const gambles = (await wholeLog(gm)).filter(({ activity }) => activity === "gamble");
  expect(new Map(gambles.map((entry) => [entry.id, entry.seed]))).toEqual(acknowledged);
  expect(gambles).toHaveLength(sent);
  for (const { character, allowance } of (await gm.get()).characters) {
    const own = gambles.filter(({ characters }) => characters[0].name === character.name);
    const won = own.reduce((sum, { rolls }) => sum + rolls[0].total * 10 - 100, 0);
    expect([cp(character), allowance.left]).toEqual([1_000_000 + won, 6_000 - own.length]);
  }
}, 600_000);
