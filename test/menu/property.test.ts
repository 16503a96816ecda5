import fc from "fast-check";
import { expect, it } from "vitest";
import { findRuleset } from "../../src/rules/index.ts";
import { useWorker } from "../support/worker.ts";
import { seatedTable } from "./table.ts";

const worker = useWorker();

const TURNS = Number(process.env.MENU_TURNS ?? 60);
const SEED = Number(process.env.MENU_SEED ?? 1);

function picker(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat(1_000_000)), { seed, numRuns: TURNS * 20 });
  return (list) => list[numbers.pop() % list.length];
}

/** Sets a dotted path, as a program that knows nothing of the rules would. */
function put(body, field, value) {
  const keys = field.split(".");
  const holder = keys
    .slice(0, -1)
    .reduce((held, key, at) => (held[key] ??= /^\d+$/.test(keys[at + 1]) ? [] : {}), body);
  holder[keys.at(-1)] = value;
}

const answerTo = ({ kind, choices }, pick) => (kind === "several" ? [pick(choices).value] : pick(choices).value);

/** Answers an offer step by step, typing only where there is no choice. Gives nothing if what it typed is refused. */
async function stepThrough(member, offer, pick, turn) {
  for (const answers = {}; ; ) {
    const step = await member.post("/menu/step", { offer: offer.id, answers });
    if (step.preview) return { answers, preview: step.preview };
    if (step.problem) {
      expect(answers[step.question.field], step.problem).toBeOneOf([`Thing ${turn}`, "1"]);
      return undefined;
    }
    const { field, kind, choices } = step.question;
    answers[field] = choices.length > 0 ? answerTo(step.question, pick) : kind.endsWith("text") ? `Thing ${turn}` : "1";
  }
}

async function takeOffer(member, offer, pick, turn) {
  const { id, method, path, body, asks, waits } = offer;
  if (asks.every(({ choices }) => choices.length > 0) && pick([true, false])) {
    for (const ask of asks) put(body, ask.field, answerTo(ask, pick));
    const answer = await member.call(method, path, body);
    expect(answer.status, `${id} ${JSON.stringify(body)} ${answer.text}`).toBe(200);
    if (waits) expect(answer.body.status, id).toBe("pending");
    return;
  }
  const ready = await stepThrough(member, offer, pick, turn);
  if (!ready) return;
  const taken = await member.call("POST", "/menu/take", {
    offer: id,
    answers: ready.answers,
    seal: ready.preview.seal,
  });
  expect(taken.status, `${id} ${taken.text}`).toBe(200);
  const { entries } = taken.body;
  if (offer.name !== "approve-all") expect(entries[0].status === "pending", id).toBe(Boolean(ready.preview.waits));
}

async function expectRefused(member, ruleset, { id, name, about, activity, entry, reason }) {
  expect(reason, id).toMatch(/^[^a-z].*[.?]$/s);
  expect(reason, id).not.toMatch(/options\.|is required/);
  // Only the very same request is refused for being there already.
  const example =
    !reason.includes("already asked") && ruleset.activities.find((one) => name === `do-${one.id}`)?.example;
  const requests = [
    ["/menu/take", { offer: id }],
    ...(example && about?.kind === "character"
      ? [["/actions", { activity, characters: [about.id], options: example }]]
      : []),
    ...(name === "approve" ? [["/approve", { entry }]] : []),
  ];
  for (const [path, body] of requests)
    expect((await member.call("POST", path, body)).status, `${id}: ${reason}`).not.toBe(200);
}

it.each(["shadowdark", "splat", "5e", "townroad"])(
  "in random play of %s, an offer answered with its own choices is never refused, and what is not possible is",
  async (id) => {
    const { gm, sam, kit } = await seatedTable(worker, id);
    await gm.post("/sessions", { xp: 30, coins: "600 gp", downtime: { days: 7 } });
    const pick = picker(SEED);
    const taken = new Set();
    for (let turn = 0; turn < TURNS; turn++) {
      const member = pick([gm, gm, sam, sam, kit]);
      let menu = await member.get("/menu");
      const other = menu.others.length > 0 && pick([true, false]) && pick(menu.others);
      if (other) menu = await member.get(`/menu?${other.kind}=${other.id}`);
      if (menu.unavailable.length > 0) await expectRefused(member, findRuleset(id), pick(menu.unavailable));
      if (menu.offers.length === 0) continue;
      const group = pick([...new Set(menu.offers.map((offer) => offer.group))]);
      const offer = pick(menu.offers.filter((one) => one.group === group));
      await takeOffer(member, offer, pick, turn);
      taken.add(offer.name);
    }
    expect(taken.size).toBeGreaterThan(12);
  },
);
