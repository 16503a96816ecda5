// No test runner is imported here: the fuzzer and the benchmarks use it too.
import assert from "node:assert/strict";
import { once } from "node:events";
import { json } from "node:stream/consumers";
import { WebSocket } from "ws";

function bodyOf({ status, body, text }) {
  assert.equal(status, 200, `The answer was ${status}: ${text}`);
  return body ?? text;
}

/** Calls one campaign with one key. `call` and `tryAct` give any answer. The rest expect success and give the body. */
export function actingAs(server, id, key) {
  const call = (method, path, body, headers = {}) =>
    server.call(method, `/v1/campaigns/${id}${path}`, body, {
      ...(key && { authorization: `Bearer ${key}` }),
      ...headers,
    });
  const ok = async (method, path, body, headers) => bodyOf(await call(method, path, body, headers));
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
  return openCampaign(server, bodyOf(created));
}

export async function importCampaign(server, file) {
  return openCampaign(server, bodyOf(await server.post("/v1/campaigns/import", file)));
}

/** Exports a campaign as its GM, and imports that. */
export const copyOf = async (server, gm) => importCampaign(server, await gm.get("/export"));

/**
 * A campaign that is ready to play. Each part is optional, and they are set up in this order:
 * - `players` has a sheet for each player's name. The player is returned under that name in lower case.
 * - `others` lists the sheets that the GM plays.
 * - `settings`, `parties` (members by the party's name), `place` and `downtime` go to their routes.
 *
 * Any other field goes into the request that creates the campaign.
 */
export async function newTable(
  server,
  { ruleset, players = {}, others = [], settings, parties = {}, place, downtime, ...more } = {},
) {
  const table = await newCampaign(server, ruleset, more);
  const { gm, join, add } = table;
  for (const [name, sheet] of Object.entries(players)) table[name.toLowerCase()] = await join(name, sheet);
  for (const sheet of others) await add(gm, sheet);
  if (settings) await gm.set(settings);
  for (const [name, characters] of Object.entries(parties)) await gm.post("/parties", { name, characters });
  if (place) await gm.post("/place", { place });
  if (downtime) await gm.post("/downtime", downtime);
  /** The campaign's day, and then each character's. */
  const days = async () => {
    const { day, characters } = await gm.get();
    return [day, ...characters.map((character) => character.day)];
  };
  return { ...table, days };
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
  return importCampaign(worker, { ...file, counts: { ...file.counts, state: file.state.length } });
}

/** "422 no-allowance". */
export const verdict = async (answer) => {
  const { status, body } = await answer;
  return status === 200 ? "200" : `${status} ${body.code}`;
};

/** Opens the live feed, or gives its refusal. `next()` gives each message in turn, and `closed` the code of the last. */
async function listen(server, id, key, query) {
  const socket = new WebSocket(`${server.origin}/v1/campaigns/${id}/live${query}`, key ? ["interlude", key] : []);
  const texts = [];
  const closed = new Promise((resolve) =>
    socket.on("message", (data) => {
      const text = `${data}`;
      texts.push(text);
      if (text.startsWith('{"type":"bye"')) resolve(JSON.parse(text).code);
    }),
  );
  const [, refusal] = await Promise.race([once(socket, "open"), once(socket, "unexpected-response")]);
  if (refusal) return { status: refusal.statusCode, body: await json(refusal) };
  let taken = 0;
  const next = async () => {
    if (taken === texts.length) await once(socket, "message");
    const text = texts[taken++];
    return text === "pong" ? text : JSON.parse(text);
  };
  return { status: 200, socket, texts, next, closed, close: () => socket.close() };
}

/** Reaches into a campaign of a test Worker: "id", "sql", "meter" or "restart". */
export async function probe(server, method, id = "", text = "") {
  return bodyOf(await server.post(`/probe/${method}/${id}`, text));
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
