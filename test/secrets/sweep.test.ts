// The sweep for secrets. Its lists of routes, activities, offers and commands come from their declarations.
import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { ROUTES } from "../../src/api/campaigns/routes.ts";
import { discordCommands } from "../../src/chat/discord/definitions.ts";
import { VERBS } from "../../src/chat/linked/verbs/index.ts";
import { findRuleset } from "../../src/rules/index.ts";
import { deliver, discordCommand } from "../support/chat.ts";
import { useWorker } from "../support/worker.ts";
import { GUESS, MARKED, plantedCampaign } from "./planted.ts";

const worker = useWorker();

/** Keeps each answer under the request that it answers. */
class Transcript extends Map {
  async call(member, method, path, body) {
    const answer = await member.call(method, path, body);
    expect(answer.status, `${method} ${path} ${JSON.stringify(body)}: ${answer.text}`).toBeLessThan(500);
    this.set(`${this.size} ${method} ${path} ${JSON.stringify(body) ?? ""}`, answer.text);
    return answer.body;
  }

  async say(says, line, onlyInPublic = false) {
    const { raw, aside } = await says(line);
    if (!(onlyInPublic && aside)) this.set(`${this.size} ${line}`, raw);
  }

  /** Follows every link in the answers so far, and then the pictures on those pages. */
  async followLinks() {
    const followed = new Set();
    for (const text of this.values()) {
      for (const link of text.match(/http:\/\/127\.0\.0\.1:\d+\/[em]\/[\w-]+(?:\/[\w.-]+)?/g) ?? []) {
        if (followed.has(link)) continue;
        followed.add(link);
        const page = Buffer.from(await (await worker.fetch(link)).arrayBuffer());
        const isPicture = link.endsWith(".png");
        this.set(`${this.size} link`, isPicture ? createHash("sha256").update(page).digest("base64") : `${page}`);
        if (!isPicture) this.set(`${this.size} link`, (await worker.get(link, { accept: "application/json" })).text);
      }
    }
  }

  leaks() {
    return [...this].flatMap(([request, answer]) =>
      answer.match(MARKED) ? `${request}: ${answer.match(MARKED)}` : [],
    );
  }

  /** Without the ids, links, seals and times, which differ between any two campaigns. */
  comparable() {
    const RANDOM =
      /\/[em]\/[\w-]+|[0-9a-f]{64}|\b[cmpjw]_\w{10}|channel -?\d+|tap \w+|"seal":"\w+"|"custom_id":"[^"]*"|"callback_data":"[^"]*"|"(?:chat_id|message_id)":-?\d+|\d{4}-\d\d-\d\d[T ][\d:.]+/g;
    return [...this].map((pair) => pair.join(" → ").replace(RANDOM, ""));
  }
}

function activitiesIn({ ruleset }) {
  return [...findRuleset(ruleset).activities, { id: "dabble", example: {}, main: "project" }];
}

/** An activity's example without the GM's options, and the same with a guess as its main option or its goal. */
function actionsIn(campaign) {
  return activitiesIn(campaign).flatMap(({ id, example, main, journey }) => {
    const { town: _town, townLevel: _level, ...options } = example;
    const guesses = journey ? [{ to: GUESS }, { to: "0404" }, {}] : main ? [{ ...options, [main]: GUESS }] : [];
    return [options, ...guesses].map((each) => ({ activity: id, characters: ["Mira"], options: each }));
  });
}

/** Each route's example, for every entry or character that it can name, and with a guess in each field in turn. */
async function requestsFor(campaign, { operation, method, path, params }) {
  const { head, characters } = await campaign.gm.get();
  const { example = {}, input } = operation;
  const named = {
    entry: Array.from({ length: head }, (_, at) => at + 1),
    character: characters.map(({ character }) => character.name),
  };
  const bodies = [
    example,
    ...Object.keys(input.shape).flatMap((key) =>
      [...(named[key] ?? []), GUESS].map((value) => ({ ...example, [key]: value })),
    ),
    ...("activity" in input.shape ? actionsIn(campaign) : []),
  ];
  return bodies.map((body) => {
    const rest = Object.fromEntries(Object.entries(body).filter(([key]) => !params.includes(key)));
    const tail = path.split("{id}")[1].replace(/\{(\w+)\}/g, (_, key) => body[key] ?? named[key]?.[0] ?? "Mira");
    return method === "GET" ? [method, `${tail}?${new URLSearchParams(rest)}`] : [method, tail, rest];
  });
}

const FOR_MEMBERS = ROUTES.filter(({ operation }) => !["gm", "host"].includes(operation.who));

async function callRoutes(campaign, heard, routes) {
  for (const route of routes) {
    for (const request of await requestsFor(campaign, route)) await heard.call(campaign.player, ...request);
  }
}

/** Opens each offer, and answers its questions with their first choices or with a guess, as far as its preview. */
async function walkMenus({ player }, heard) {
  for (const query of ["", "?character=Torvald"]) {
    for (const { id: offer } of (await heard.call(player, "GET", `/menu${query}`)).offers ?? []) {
      const answers = {};
      for (let asked = 0; asked < 4; asked++) {
        const { question } = await heard.call(player, "POST", "/menu/step", { offer, answers });
        if (!question || question.field in answers) break;
        answers[question.field] = question.choices[0]?.value ?? GUESS;
      }
    }
  }
}

async function autocomplete({ chats: [{ channel }], ruleset }, heard) {
  for (const command of discordCommands().filter(
    ({ name }) => name.startsWith(ruleset) || name.startsWith("downtime"),
  )) {
    for (const { name, options = [] } of command.options) {
      for (const option of options.filter((each) => each.autocomplete)) {
        const typed = { [option.name]: { value: "", focused: true } };
        const { text } = await deliver(worker, discordCommand(`${command.name} ${name}`, typed, { channel, user: 2 }));
        heard.set(`${heard.size} autocomplete ${name} ${option.name}`, text);
      }
    }
  }
}

async function listen(member, heard, work = async () => {}) {
  const feed = await member.listen("?since=0");
  await work();
  feed.socket.send("ping");
  while ((await feed.next()) !== "pong");
  for (const text of feed.texts) heard.set(`${heard.size} feed`, text);
  feed.close();
}

function questionsIn(campaign) {
  const ids = activitiesIn(campaign).map(({ id }) => id);
  return [
    "help",
    "menu",
    ...ids.flatMap((id) => [`help ${id}`, `odds ${id} character=Mira`, `odds ${id} 8 character=Mira`]),
  ];
}

/** These end the sweep, or are how the GM chooses to tell a secret. */
const LEFT_OUT = ["unlink", "new", "reveal"];
/** Travellers who arrive learn their goal's name, so these dice halt them at once with an encounter. */
const HALTING = "continue faces=1,1";

function commandsIn(campaign, head) {
  const verbs = VERBS.filter(({ id }) => !LEFT_OUT.includes(id));
  return [
    ...[
      "approve all",
      `travel to ${GUESS} character=Mira`,
      `travel to ${GUESS} characters=Mira`,
      `move Mira to ${GUESS}`,
    ],
    ...Array.from({ length: head }, (_, at) => `show ${at + 1}`),
    ...activitiesIn(campaign).map(({ id }) => `${id} character=Mira`),
    ...verbs.flatMap(({ id, example }) =>
      id === "continue" ? [HALTING, `continue ${GUESS}`] : [id, `${id} ${GUESS}`, example],
    ),
  ];
}

/** Everything that a player can get without changing the campaign. */
async function readAsPlayer(campaign) {
  const heard = new Transcript();
  await heard.call(campaign.player, "POST", "/map/link", {});
  await callRoutes(
    campaign,
    heard,
    FOR_MEMBERS.filter(({ operation }) => operation.reads),
  );
  await walkMenus(campaign, heard);
  await listen(campaign.player, heard);
  await autocomplete(campaign, heard);
  for (const line of questionsIn(campaign)) await heard.say(campaign.chats[0].playerSays, line);
  await heard.followLinks();
  return heard;
}

describe.each(["shadowdark", "townroad"])("In %s", (ruleset) => {
  const plant = (variant = "vath") => plantedCampaign(worker, variant, ruleset);

  test("the GM can read every marked word", async () => {
    const { gm, words } = await plant();
    const everything = JSON.stringify(await gm.get("/export"));
    expect(words.filter((word) => !everything.includes(word))).toEqual([]);
  });

  test("a player reads no marked word, and the same in two campaigns that differ only in their secrets", async () => {
    const [one, other] = await Promise.all([readAsPlayer(await plant("vath")), readAsPlayer(await plant("quil"))]);
    expect([...one.leaks(), ...other.leaks()]).toEqual([]);
    const [first, second] = [one.comparable(), other.comparable()];
    for (const [at, answer] of first.entries())
      expect(second[at]?.split(","), answer.slice(0, 200)).toEqual(answer.split(","));
    expect(second).toHaveLength(first.length);
  });

  test("no request of a player's is answered with a marked word, by a route, the feed or a link", async () => {
    const campaign = await plant();
    const heard = new Transcript();
    const endsMembership = ({ operation, method }) => Number(Boolean(operation.issuesKey) || method === "DELETE");
    const writes = FOR_MEMBERS.filter(({ operation }) => !operation.reads);
    const forGm = ROUTES.filter(({ operation }) => operation.who === "gm");
    await listen(campaign.player, heard, async () => {
      for (const route of forGm) await heard.call(campaign.player, ...(await requestsFor(campaign, route))[0]);
      await callRoutes(
        campaign,
        heard,
        writes.filter((route) => !endsMembership(route)),
      );
    });
    await callRoutes(campaign, heard, writes.filter(endsMembership));
    await heard.followLinks();
    expect(heard.leaks()).toEqual([]);
  });
});

test.each([
  ["a player on Discord", 0, "playerSays"],
  ["the GM on Discord", 0, "gmSays"],
  ["the GM on Telegram", 1, "gmSays"],
])("No reply to %s that a player can read holds a marked word.", async (_, seat, who) => {
  const campaign = await plantedCampaign(worker, "vath", "shadowdark");
  const heard = new Transcript();
  const { head } = await campaign.gm.get();
  for (const line of [...questionsIn(campaign), ...commandsIn(campaign, head)]) {
    await heard.say(campaign.chats[seat][who], line, who === "gmSays");
  }
  expect(heard.size).toBeGreaterThan(30);
  if (who === "gmSays")
    expect([...heard].find(([line]) => line.endsWith(HALTING))).toContainEqual(
      expect.stringContaining("An encounter halts"),
    );
  await heard.followLinks();
  expect(heard.leaks()).toEqual([]);
});
