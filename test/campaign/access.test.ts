import { readdirSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { actingAs, newCampaign, probe, verdict } from "../support/campaign.ts";
import { testFolder } from "../support/temporary.ts";
import { startWorker, useWorker } from "../support/worker.ts";

const worker = useWorker();

const FOR_INVITEES = ["GET /invite", "POST /players"];
/** Every other route is the GM's, so a new one is held to that until it is listed here. */
const FOR_PLAYERS = [
  ...["POST /characters/{characterId}/adjust", "POST /characters/{characterId}/contacts", "GET /prices"],
  ...["POST /parties", "PATCH /parties/{partyId}", "GET /map", "POST /map/link"],
  ...["GET /news", "POST /news/seen", "GET /recap"],
  ...["GET /menu", "POST /menu/step", "POST /menu/take"],
  ...["GET /notes", "GET /upkeep", "POST /debts", "POST /stash/sell", "GET /roster.csv"],
  ...["GET /characters/{characterId}/statement", "GET /characters/{characterId}/statement.csv"],
  ...["", "/settings", "/activities", "/live", "/characters/{characterId}"].map((path) => `GET ${path}`),
  ...["/log", "/log/{entry}", "/log.csv", "/recap.md", "/tally"].map((path) => `GET ${path}`),
  ...["/actions", "/actions/join", "/odds", "/roll", "/gifts", "/projects", "/approve", "/decline"].map(
    (path) => `POST ${path}`,
  ),
  ...[
    "POST /command",
    "POST /characters",
    "POST /chat/code",
    "PATCH /characters/{characterId}",
    "PUT /characters/{characterId}",
  ],
  ...["POST /characters/{characterId}/import", "POST /characters/{characterId}/owner", "POST /members/{memberId}/key"],
];

describe("every campaign route", () => {
  it("answers stranger, invitee, player, removed player, another campaign's GM and GM as each deserves", async () => {
    const { paths } = (await worker.get("/openapi.json")).body;
    const base = "/v1/campaigns/{id}";
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      path.startsWith(base)
        ? Object.keys(methods)
            .filter((key) => key !== "parameters")
            .map((method) => [method.toUpperCase(), path.slice(base.length)])
        : [],
    );
    const names = routes.map((route) => route.join(" "));
    expect(names).toEqual(expect.arrayContaining([...FOR_INVITEES, ...FOR_PLAYERS, "GET /export", "DELETE "]));
    const other = await newCampaign(worker);

    // Only the host can recover a key, which test/campaign/recovery.test.ts covers.
    for (const [method, template] of routes.filter(([, path]) => path !== "/recover")) {
      const route = `${method} ${template}`;
      const { id, gm, invitee, join } = await newCampaign(worker, "shadowdark", { approval: "none" });
      const player = await join("Sam", { name: "Mira" });
      const removed = await join("Kit");
      const { inviteKey } = await gm.ok("DELETE", `/members/${removed.id}`);
      const path = template
        .replace("{characterId}", player.hero)
        .replace("{memberId}", player.id)
        .replace(/\{\w+\}/, "1");
      const status = async (key) => {
        const member = actingAs(worker, id, key);
        // A command's form is checked before its key.
        const body = path === "/command" ? { text: "party" } : {};
        const answer = await (path === "/live"
          ? member.listen()
          : member.call(method, path, method === "GET" ? undefined : body));
        answer.close?.();
        expect(answer.status, route).toBeLessThan(500);
        return [401, 403].includes(answer.status) ? answer.status : "let in";
      };
      const forInvitees = FOR_INVITEES.includes(route);
      for (const key of [undefined, removed.key, invitee.key, other.gm.key, other.invitee.key])
        expect.soft(await status(key), route).toBe(401);
      expect((await gm.get()).head, route).toBe(4);
      expect(await status(inviteKey), route).toBe(forInvitees ? "let in" : 403);
      expect.soft(await status(player.key), route).toBe(FOR_PLAYERS.includes(route) ? "let in" : 403);
      expect(await status(gm.key), route).toBe(forInvitees ? 403 : "let in");
    }
  });

  it("keeps a player from another's sheet, goods and key", async () => {
    const { join } = await newCampaign(worker, "shadowdark", { approval: "none" });
    const sam = await join("Sam", { name: "Mira" });
    const kit = await join("Kit", { name: "Torvald", coins: { gp: 9 }, projects: [{ name: "Boat", goal: 9 }] });
    const character = { name: "Ruined" };
    for (const [method, path, body] of [
      ["PATCH", "/characters/Torvald", { character }],
      ["PUT", "/characters/Torvald", { character }],
      ["POST", "/characters/Torvald/import", { character }],
      ["POST", "/characters/Mira/owner", { owner: kit.id }],
      ["POST", "/characters", { character, owner: kit.id }],
      ["POST", "/gifts", { from: "Torvald", to: "Mira", coins: 1 }],
      ["POST", "/projects", { character: "Torvald", name: "Boat" }],
      ["POST", "/projects", { project: { name: "Crown", goal: 1 } }],
      ["POST", "/roll", { notation: "1d20", faces: [20] }],
      ["POST", `/members/${kit.id}/key`, {}],
    ]) {
      expect((await sam.call(method, path, body)).status, `${method} ${path}`).toBe(403);
    }
    expect((await sam.post("/characters/Torvald/owner")).status).toBe("pending");
  });
});

describe("keys", () => {
  it("are long, and are stored nowhere, even when they came with an idempotency key", async () => {
    const { id, gm, invitee } = await newCampaign(worker);
    const once = { "idempotency-key": "same" };
    const issued = [
      (await invitee.post("/players", { name: "Sam" }, once)).playerKey,
      (await invitee.post("/players", { name: "Kit" }, once)).playerKey,
      (await gm.post("/members", { name: "Noor", role: "gm" }, once)).key,
      (await gm.post("/invite", {}, { "idempotency-key": "other" })).inviteKey,
      gm.key,
      invitee.key,
    ];
    expect(new Set(issued).size).toBe(6);
    let stored = await gm.ok("GET", "/export").then(JSON.stringify);
    for (const { name } of await probe(
      worker,
      "sql",
      id,
      "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*'",
    )) {
      stored += JSON.stringify(await probe(worker, "sql", id, `SELECT * FROM ${name}`));
    }
    expect(stored).toContain("key_hash");
    for (const key of issued) {
      expect(key.length).toBeGreaterThan(43);
      expect(stored).not.toContain(key.slice(3));
    }
  });

  it("are issued once for one idempotency key, and the first goes on working", async () => {
    const { id, gm, invitee } = await newCampaign(worker);
    for (const [caller, path, body] of [
      [invitee, "/players", { name: "Sam" }],
      [gm, "/members", { name: "Noor" }],
      [gm, "/members/Sam/key", {}],
    ]) {
      const send = () => caller.call("POST", path, body, { "idempotency-key": path });
      const { playerKey, key = playerKey } = (await send()).body;
      expect(await verdict(send())).toBe("409 already-issued");
      await actingAs(worker, id, key).get();
    }
    expect((await gm.get()).members.map(({ name }) => name)).toEqual(["GM", "Sam", "Noor"]);
  });

  it("that a member replaces for themselves work until the new one is used, in case its answer is lost", async () => {
    const { id, gm } = await newCampaign(worker);
    const lost = await gm.post("/members/GM/key");
    const { key } = await gm.post("/members/GM/key");
    const feed = await gm.listen();
    const renewed = await actingAs(worker, id, key).listen();
    expect([await feed.closed, (await renewed.next()).type]).toEqual([4401, "hello"]);
    for (const old of [gm, lost])
      expect(await verdict(actingAs(worker, id, old.key).call("GET", ""))).toBe("401 wrong-key");
    renewed.close();
  });

  it("stop working once replaced, and their live feed closes", async () => {
    const { id, gm, invitee, join } = await newCampaign(worker);
    const sam = await join("Sam");
    const feed = await sam.listen();
    const { key } = await gm.post("/members/Sam/key");
    await gm.post("/invite");
    expect(await feed.closed).toBe(4401);
    expect(await verdict(sam.call("GET", ""))).toBe("401 wrong-key");
    expect(await verdict(invitee.call("POST", "/players", { name: "Eve" }))).toBe("401 wrong-key");
    expect((await actingAs(worker, id, key).get()).you).toEqual({ id: sam.id, name: "Sam", role: "player" });
  });
});

describe("the GM", () => {
  it("can add a co-GM and step down, but not leave the campaign without one", async () => {
    const { id, gm } = await newCampaign(worker);
    expect(await verdict(gm.call("DELETE", "/members/GM"))).toBe("409 last-gm");
    const noor = actingAs(worker, id, (await gm.post("/members", { name: "Noor", role: "gm" })).key);
    await noor.ok("PATCH", "/members/GM", { role: "player" });
    expect(await verdict(gm.call("POST", "/downtime", {}))).toBe("403 gm-only");
    expect(await verdict(noor.call("PATCH", "/members/Noor", { role: "player" }))).toBe("409 last-gm");
  });

  it("removes a player, whose requests lapse and whose character can be handed on", async () => {
    const { gm, join } = await newCampaign(worker);
    const sam = await join("Sam", { name: "Mira" });
    const kit = await join("Kit");
    const { entry } = await sam.post("/characters", { character: { name: "Pell" } });
    await gm.ok("DELETE", `/members/${sam.id}`);
    expect((await gm.get(`/log/${entry}`)).status).toBe("declined");
    await gm.post("/approve", { entry: (await kit.post("/characters/Mira/owner")).id });
    expect((await kit.act("light", "Mira")).status).toBe("done");
  });

  it("retires a character, who then gets no downtime and cannot act", async () => {
    const { gm, join } = await newCampaign(worker);
    const sam = await join("Sam", { name: "Mira" });
    await gm.post("/characters/Mira/life", { life: "retired" });
    expect((await gm.post("/downtime")).characters).toEqual([]);
    expect(await verdict(sam.tryAct("light", sam.hero))).toBe("422 retired");
    await gm.post("/characters/Mira/life", { life: "active" });
    expect(await verdict(sam.tryAct("light", sam.hero))).toBe("200");
  });

  it("deletes the campaign, which then stays gone, with its links and its data", async () => {
    const { id, gm } = await newCampaign(worker);
    const { link } = await gm.post("/roll", { notation: "1d6" });
    const feed = await gm.listen();
    await gm.ok("DELETE", "");
    expect(await feed.closed).toBe(4404);
    await probe(worker, "restart", id);
    expect(await verdict(gm.call("GET", ""))).toBe("404 unknown-campaign");
    expect((await worker.get(link)).status).toBe(404);
    expect(await probe(worker, "sql", id, "SELECT name FROM sqlite_master WHERE name NOT GLOB '_*'")).toEqual([]);
  });
});

describe("a server with its limits on", () => {
  it("opens no database for an id that it never issued, and slows only wrong keys and floods of campaigns", async () => {
    const data = testFolder();
    const server = await startWorker({ bindings: {}, durableObjectsPersist: data });
    onTestFinished(server.stop);
    const { id, gm } = await newCampaign(server);
    const files = () =>
      readdirSync(data, { recursive: true })
        .filter((file) => /Campaign.*\.sqlite$/.test(`${file}`))
        .sort();
    const before = files();
    expect(before.join()).toContain(id);
    const altered = `${id[0] === "0" ? "1" : "0"}${id.slice(1)}`;
    for (const forged of [altered, "0".repeat(64), "nothing"]) {
      expect(await verdict(actingAs(server, forged, gm.key).call("GET", ""))).toBe("404 unknown-campaign");
    }
    expect((await server.get(`/e/1${"A".repeat(43)}${"a".repeat(13)}`)).status).toBe(404);
    expect(files()).toEqual(before);

    // Twice the limit and one more, as the minute may turn on the way.
    const firstLimited = async (most, attempt) => {
      for (let tries = 1; tries <= 2 * most + 1; tries++) if ((await attempt()).status === 429) return tries;
    };
    expect(await firstLimited(120, () => actingAs(server, id, "guess").call("GET", ""))).toBeGreaterThan(120);
    expect(await verdict(gm.call("GET", ""))).toBe("200");
    expect(
      await firstLimited(5, () => server.post("/v1/campaigns", { name: "Again", ruleset: "splat" })),
    ).toBeGreaterThan(4);
  });
});
