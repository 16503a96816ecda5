import { expect } from "vitest";

export const UNLIMITED = { bindings: { RATE_LIMIT: "off" } };

/** Calls one campaign with one key. `ok` expects success and gives the body; `refused` gives [status, code]. */
export function actingAs(server, id, key) {
  const call = (method, path, body, headers = {}) =>
    server.call(method, `/v1/campaigns/${id}${path}`, body, {
      ...(key && { authorization: `Bearer ${key}` }),
      ...headers,
    });
  const ok = async (method, path, body, headers) => {
    const answer = await call(method, path, body, headers);
    expect(answer.status, answer.text).toBe(200);
    return answer.body ?? answer.text;
  };
  return {
    key,
    call,
    ok,
    get: (path = "") => ok("GET", path),
    post: (path, body = {}, headers = {}) => ok("POST", path, body, headers),
    set: (settings) => ok("PATCH", "/settings", settings),
    act: (activity, characters, options = {}, more = {}) =>
      ok("POST", "/actions", { activity, characters: [characters].flat(), options, ...more }),
    tryAct: (activity, characters, options = {}, more = {}) =>
      call("POST", "/actions", { activity, characters: [characters].flat(), options, ...more }),
    character: (character) => ok("GET", `/characters/${encodeURIComponent(character)}`),
    sheet: async (character) => (await ok("GET", `/characters/${encodeURIComponent(character)}`)).character,
    log: async (query = "") => (await ok("GET", `/log${query}`)).entries,
    listen: (query = "") => listen(server, id, key, query),
  };
}

export function openCampaign(server, { id, gmKey, inviteKey }) {
  const gm = actingAs(server, id, gmKey);
  const invitee = actingAs(server, id, inviteKey);
  /** Adds a character, approved if it has to be, and gives its id. */
  const add = async (member, character) => {
    const made = await member.post("/characters", { character });
    if (made.status === "pending") await gm.post("/approve", { entry: made.entry });
    return made.id;
  };
  /** A new player. With a sheet, `hero` is their character's id. */
  const join = async (name, character = undefined) => {
    const joined = await invitee.post("/players", { name });
    const player = { ...actingAs(server, id, joined.playerKey), id: joined.id };
    return { ...player, hero: character && (await add(player, character)) };
  };
  return { id, gm, invitee, add, join };
}

export async function newCampaign(server, ruleset = "shadowdark", more = {}) {
  const created = await server.post("/v1/campaigns", { name: "The Fallow Marches", ruleset, ...more });
  expect(created.status, created.text).toBe(200);
  return openCampaign(server, created.body);
}

export const idOf = (kind, at) => `${kind}_${`${at}`.padStart(10, "0")}`;

/** Imports a campaign that `grow` has filled, which is far quicker than a request for each thing. */
export async function filledCampaign(worker, grow, sheet = {}) {
  const { gm, add } = await newCampaign(worker, "townroad");
  await add(gm, { name: "Mira", ...sheet });
  const file = await gm.get("/export");
  const { value } = file.state.find(({ key }) => key.startsWith("character:"));
  const copy = (at) => ({
    key: `character:${idOf("c", at)}`,
    entry: 0,
    value: { ...value, id: idOf("c", at), sheet: { ...value.sheet, name: `Walker ${at}` } },
  });
  grow(file, copy);
  const made = await worker.post("/v1/campaigns/import", {
    ...file,
    counts: { ...file.counts, state: file.state.length },
  });
  expect(made.status, made.text).toBe(200);
  return openCampaign(worker, made.body);
}

/** "422 no-allowance". */
export const verdict = async (answer) => {
  const { status, body } = await answer;
  return status === 200 ? "200" : `${status} ${body.code}`;
};

/** Opens the live feed of a Worker from `startWorker`. `next()` gives each message in turn. */
async function listen(server, id, key, query) {
  const response = await server.miniflare.dispatchFetch(`${server.origin}/v1/campaigns/${id}/live${query}`, {
    headers: { upgrade: "websocket", ...(key && { "sec-websocket-protocol": `interlude, ${key}` }) },
  });
  const socket = response.webSocket;
  if (!socket) return { status: response.status, body: await response.json() };
  const texts = [];
  let wake = () => {};
  let taken = 0;
  socket.addEventListener("message", ({ data }) => {
    texts.push(data);
    wake();
  });
  const closed = new Promise((resolve) =>
    socket.addEventListener(
      "message",
      ({ data }) => data.startsWith('{"type":"bye"') && resolve(JSON.parse(data).code),
    ),
  );
  socket.accept();
  const next = async () => {
    while (taken === texts.length) {
      await new Promise((resolve) => {
        wake = resolve;
      });
    }
    const text = texts[taken++];
    return text === "pong" ? text : JSON.parse(text);
  };
  return { status: 200, socket, texts, next, closed, close: () => socket.close() };
}

// The Worker, with a campaign that also lets a test run SQL, count the rows that it touches, and drop its memory.
const PROBE = `
import app, { Campaign as Real } from "./worker.js";
export * from "./worker.js";
export class Campaign extends Real {
  cursors = [];
  constructor(ctx, env) {
    super(ctx, env);
    const { sql } = ctx.storage;
    const exec = sql.exec.bind(sql);
    sql.exec = (...query) => this.cursors[this.cursors.push(exec(...query)) - 1];
  }
  sql(query) { return this.ctx.storage.sql.exec(query).toArray(); }
  restart() { this.ctx.abort(); }
  meter() {
    const cursors = this.cursors.splice(0);
    const sum = (key) => cursors.reduce((total, cursor) => total + cursor[key], 0);
    return { written: sum("rowsWritten"), read: sum("rowsRead") };
  }
}
export default {
  async fetch(request, env, ctx) {
    const [, probe, method, id] = new URL(request.url).pathname.split("/");
    if (probe !== "probe") return app.fetch(request, env, ctx);
    if (method === "id") return Response.json(env.CAMPAIGNS.newUniqueId().toString());
    const answer = env.CAMPAIGNS.get(env.CAMPAIGNS.idFromString(id))[method](await request.text());
    return Response.json(await (method === "restart" ? answer.catch(() => true) : answer));
  },
};`;

export const PROBED = {
  ...UNLIMITED,
  modules: [
    { type: "ESModule", path: "dist/probe.js", contents: PROBE },
    { type: "ESModule", path: "dist/worker.js" },
  ],
};

/** For a Worker started with `PROBED`: "id", "sql", "meter" or "restart". */
export async function probe(server, method, id = "", text = "") {
  const answer = await server.post(`/probe/${method}/${id}`, text);
  expect(answer.status, answer.text).toBe(200);
  return answer.body;
}

/** Every entry, oldest first. */
export async function wholeLog(member) {
  const entries = [];
  for (let before = ""; before !== undefined; ) {
    const page = await member.get(`/log?limit=500&before=${before}`);
    entries.push(...page.entries);
    before = page.next;
  }
  return entries.reverse();
}

/** All that the GM can read, without what differs between copies of one campaign. */
export async function everything(gm) {
  const all = {
    view: await gm.get(),
    settings: await gm.get("/settings"),
    tally: await gm.get("/tally"),
    log: await wholeLog(gm),
  };
  all.view.id = undefined;
  return JSON.parse(JSON.stringify(all, (key, value) => (key === "link" || key === "picture" ? undefined : value)));
}
