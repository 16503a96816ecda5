import { execFile } from "node:child_process";
import { describe, expect, test } from "vitest";
import { newCampaign, verdict } from "../support/campaign.ts";
import { PLATFORMS } from "../support/chat.ts";
import { usePlatforms } from "../support/platforms/index.ts";

const platforms = usePlatforms();
const bare = usePlatforms({ onlySecrets: true });

const MIRA = { name: "Mira", coins: { gp: 400 }, rations: 30 };
const TORVALD = { name: "Torvald", coins: { gp: 400 }, rations: 30 };

async function inTown(platform, where = platforms) {
  const table = await where.table(platform, "shadowdark", MIRA, TORVALD);
  await table.gm.set({ houseRules: { prices: [{ name: "Rope", cost: "1 gp" }] } });
  await table.gm.post("/downtime", { days: 7 });
  return { ...table, gold: async (name = "Mira") => (await table.gm.sheet(name)).coins.gp };
}

async function upToPaying(person) {
  await person.menu();
  await person.tap("Buy");
  await person.tap("Rope");
  return person.find("Buy");
}

/** Discord and Mattermost open a form only when a button is pressed. */
async function fill(person, ...answers) {
  if (!person.form) await person.tap("Type");
  return person.answer(...answers);
}

describe.each(PLATFORMS)("On %s", (platform) => {
  test("the cost and the odds are shown in private before anything is done, and the result in public.", async () => {
    const { ann, bo, gold } = await inTown(platform);
    await ann.menu();
    await ann.tap("Carouse");
    expect(await ann.tap("30 gp")).toMatch(/It costs 30 gp.*XP: \d/s);
    expect([await gold(), bo.seen.includes("30 gp")]).toEqual([400, false]);
    await ann.tap("Roll for 30 gp");
    expect(bo.screen.text).toContain("Mira carouses");
  });

  test("a double tap acts once.", async () => {
    const { room, ann, gold } = await inTown(platform);
    const pay = await upToPaying(ann);
    const before = room.shared.length;
    await Promise.all([ann.tap(pay), ann.tap(pay)]);
    expect([await gold(), room.shared.length - before, ann.seen.includes("done already")]).toEqual([399, 1, true]);
  });

  test("nobody acts through another's button.", async () => {
    const { sam, ann, gm } = await inTown(platform);
    await upToPaying(ann);
    const [, key] = /tap (\w+-0)/.exec(JSON.stringify(ann.screen.raw));
    const { head } = await gm.get();
    await sam.menu();
    // Discord can send a button's command only by a press.
    const answer = await (platform === "discord" ? sam.tap(ann.find("Buy")) : sam.type(`tap ${key}`));
    expect([answer + ann.seen, (await gm.get()).head]).toEqual([expect.stringContaining("someone else"), head]);
  });

  test("a changed price is shown again, and a button that is no longer possible says so and shows the menu.", async () => {
    const { gm, ann, gold } = await inTown(platform);
    await upToPaying(ann);
    await gm.set({ houseRules: { prices: [{ name: "Rope", cost: "9 gp" }] } });
    expect([await ann.tap("Buy"), await gold()]).toEqual([expect.stringMatching(/has changed.*9 gp/s), 400]);
    await ann.tap("Buy");
    expect(await gold()).toBe(391);

    await ann.menu();
    await ann.tap("Carouse");
    await ann.tap("30 gp");
    await gm.act("learn", "Mira", { skill: "Elvish" });
    expect(await ann.tap("Roll")).toContain("out of date");
    expect([await gold(), ann.find("Give coins")?.label]).toEqual([391, "Give coins"]);
  });

  test("a long list has pages and a search, and a very long one starts with the search.", async () => {
    const { gm, ann, gold } = await inTown(platform);
    const wares = (length) => Array.from({ length }, (_, at) => ({ name: `Ware ${at + 1000}`, cost: "2 gp" }));
    await gm.set({ houseRules: { prices: wares(50) } });
    await ann.menu();
    await ann.tap("Buy");
    expect(await ann.tap("Next page")).toContain("21 to 40 of 50");
    await ann.tap("Search");
    expect(await fill(ann, "anvil")).toContain('Nothing matches "anvil"');

    await gm.set({ houseRules: { prices: wares(3_000) } });
    await ann.menu();
    await ann.tap("Buy");
    await fill(ann, "ware 399");
    await ann.tap("Ware 3997");
    await ann.tap("Buy");
    expect([ann.taps, await gold(), (await gm.sheet("Mira")).items]).toMatchObject([4, 398, [{ name: "Ware 3997" }]]);
  });

  test("a typed answer that is refused is asked for again, with the reason.", async () => {
    const { ann, gold } = await inTown(platform);
    await ann.menu();
    await ann.tap("Spend coins");
    await ann.tap("Type it instead");
    expect(await fill(ann, "900 gp")).toMatch(/400 gp/);
    await ann.tap("5 gp");
    await ann.tap(ann.screen.controls[0]);
    expect(await gold()).toBe(395);
  });

  test("a typed command that lacks a value goes on with buttons.", async () => {
    const { gm, ann } = await inTown(platform);
    await ann.type("learn");
    await fill(ann, "Old <Elvish> & *runes*");
    await ann.tap("Roll");
    expect((await gm.log())[0].options.skill).toBe("Old <Elvish> & *runes*");
  });

  test("several characters are picked for one answer, and the GM opens a party's menu.", async () => {
    const { gm, sam } = await inTown(platform);
    await sam.menu();
    await sam.tap("New party");
    await fill(sam, "Wolves");
    for (const label of ["Mira", "Torvald", "Done"]) await sam.tap(label);
    await sam.tap(sam.screen.controls[0]);
    expect((await gm.log())[0].summary).toMatch(/Mira and Torvald/);
    await sam.menu();
    await sam.tap("Someone else");
    expect(await sam.tap("Wolves")).toContain("Menu for Wolves");
  });

  test("an undo by taps is worded as a typed one is.", async () => {
    const { room, sam, ann } = await inTown(platform);
    const told = () => room.shared.at(-1).text.replace(/\d+|http\S+/g, "");
    await ann.type("buy rope");
    await sam.type("undo");
    const typed = told();
    await ann.type("buy rope");
    await sam.menu();
    await sam.tap("Undo");
    await sam.tap("Undo");
    expect(told()).toBe(typed);
  });
});

describe.each([
  ["with every setting", platforms],
  ["with only the secrets", bare],
])("A journey, %s,", (_, where) => {
  test.each(PLATFORMS)("on %s keeps each leg in the channel, and goes on once for a double tap.", async (platform) => {
    const { room, gm, sam } = await where.table(platform, "shadowdark", { name: "Mira", rations: 400 });
    await sam.type("journey 300 character=Mira danger=deadly familiar");
    const [first] = await gm.log();
    const leg = room.shared.at(-1);
    const goOn = sam.find("Continue", leg);
    await sam.tap(goOn);
    await sam.tap(goOn);
    const [second, before] = await gm.log();
    expect(before.id).toBe(first.id);
    for (const { id } of [first, second]) expect(room.shared.map(({ text }) => text).join()).toContain(`#${id} `);
  });
});

test.each(PLATFORMS)(
  "On %s, approving more journeys than a message has room for buttons is still answered.",
  async (platform) => {
    const walkers = Array.from({ length: 25 }, (_, at) => ({ name: `Walker ${at + 10}`, rations: 400 }));
    const { room, gm, sam, bo } = await platforms.table(platform, "shadowdark", MIRA, ...walkers);
    await gm.set({ standing: { danger: "deadly", familiar: true } });
    for (const { name } of walkers) await gm.post("/parties", { name: `Band of ${name}`, characters: [name] });
    for (const { name } of walkers) await bo.type(`journey 300 character="${name}"`);
    await sam.type("approve all");
    const { text, controls } = room.shared.at(-1);
    expect([text, controls.length]).toEqual([expect.stringContaining("25 requests approved"), 20]);
  },
);

test("The GM reveals an older entry from the log by taps.", async () => {
  const { sam, bo } = await inTown("slack");
  await sam.type("roll 1d1+776 secret");
  await bo.type("buy rope");
  await sam.menu();
  for (const label of ["Log", /Roll/, "Reveal"]) await sam.tap(label);
  expect(bo.seen).not.toContain("comes to 777");
  await sam.tap(sam.screen.controls[0]);
  expect(bo.screen.text).toContain("comes to 777");
});

test("The GM's tap does not agree for a player, but offers to overrule them.", async () => {
  const { sam, ann, gold } = await inTown("discord");
  await ann.type("carouse 100 with Torvald");
  expect([await sam.tap("Agree"), await gold("Torvald")]).toEqual([expect.stringMatching(/Bo.*50 gp/s), 400]);
  await sam.tap("Overrule");
  expect(await gold("Torvald")).toBeLessThan(400);
});

test("A request that has changed since it was shown is approved only after it has been shown again.", async () => {
  const { gm, sam, ann, gold } = await inTown("discord");
  await ann.type('trade buy="Rope, Idol at 5 gp"');
  const request = sam.screen;
  await gm.set({ houseRules: { prices: [{ name: "Rope", cost: "9 gp" }] } });
  expect([await sam.tap("Approve", request), await gold()]).toEqual([expect.stringContaining("400 gp → 386 gp"), 400]);
  const revised = sam.screen;
  await sam.tap("Approve", request);
  expect(await gold()).toBe(400);
  await sam.tap("Approve", revised);
  // The price has risen, so her player is asked too.
  await ann.tap("Agree");
  expect(await gold()).toBe(386);
});

test("A menu that Telegram shows to the group holds no secret, and works only for whoever opened it.", async () => {
  const { room, gm, sam, bo } = await inTown("telegram");
  await gm.set({
    map: { columns: 5, rows: 6, hexes: { "0305": { label: "Fallow" }, "0303": { label: "Hidden Keep" } } },
  });
  await sam.type("menu");
  const menu = room.shared.at(-1);
  expect(await bo.tap("Move", menu)).toContain("someone else");
  await sam.tap("Move", menu);
  expect([sam.seen.includes("Hidden Keep"), bo.seen.includes("Hidden Keep")]).toEqual([true, false]);
});

test("A GM's taps can choose a hidden place, and what they post in the channel names no other.", async () => {
  const { gm, sam, ann, bo } = await platforms.table("slack", "shadowdark", MIRA, TORVALD);
  const places = { "0305": "Fallow", "0303": "Black Keep", "0101": "Black Warren", "0505": "Mire" };
  const hexes = Object.fromEntries(Object.entries(places).map(([hex, label]) => [hex, { label }]));
  await gm.set({ map: { columns: 5, rows: 6, hexes } });
  await sam.menu();
  for (const label of ["Move", "Mire", "Move"]) await sam.tap(label);
  expect((await gm.character("Mira")).place.hex).toBe("0505");

  await ann.type("travel to Black");
  for (const player of [ann, bo]) await player.type("gain 10 gp");
  await sam.menu();
  expect(sam.screen.text).toContain("Black Warren");
  for (const label of ["Approve all", "Approve"]) await sam.tap(label);
  expect([bo.screen.text, bo.seen.includes("Warren")]).toEqual([expect.stringContaining("2 requests approved"), false]);
});

test("Telegram can be played by taps without the bot's token.", async () => {
  const { ann, bo, gold } = await inTown("telegram", bare);
  await ann.tap(await upToPaying(ann));
  expect([await gold(), bo.screen.text]).toEqual([399, expect.stringContaining("Rope")]);
});

test("Mattermost without its address can be played by typing the commands that the menu lists.", async () => {
  const { ann, bo, gold } = await inTown("mattermost", bare);
  let shown = await ann.menu();
  for (const label of ["Buy", "Rope", "Buy"])
    shown = await ann.type(new RegExp(`^${label}.*: /downtime (.*)`, "m").exec(shown)[1]);
  expect([await gold(), bo.screen.text]).toEqual([399, expect.stringContaining("Rope")]);
});

describe("With a member's key", () => {
  async function seated() {
    const { id, gm, join, invitee } = await newCampaign(platforms.worker);
    const ann = await join("Ann", MIRA);
    await gm.post("/downtime", { days: 7 });
    return { id, gm, ann, invitee };
  }

  test("a bot gets the same flow, as plain text and in parts.", async () => {
    const { gm, ann, invitee } = await seated();
    const menu = await ann.post("/command", { text: "menu" });
    const asking = await ann.post("/command", { text: /^Learn a skill: (.*)/m.exec(menu.text)[1] });
    const preview = await ann.post("/command", { text: asking.message.form.command, answers: ["Elvish"] });
    const roll = { text: preview.message.buttons[0].command };
    expect((await gm.post("/command", roll)).text).toContain("someone else");
    const done = await ann.post("/command", roll);
    expect([done.message.aside, done.text]).toEqual([undefined, expect.stringContaining((await gm.log())[0].summary)]);
    expect(await verdict(invitee.call("POST", "/command", roll))).toBe("403 not-a-member");
    expect(await verdict(ann.call("POST", "/command", roll, { authorization: "" }))).toMatch(/^401/);
  });

  test("a terminal numbers the choices.", async () => {
    const { id, gm, ann } = await seated();
    const link = `${platforms.worker.origin}/#/campaign/${id}/key/${ann.key}`;
    const printed = await new Promise((resolve, reject) => {
      const done = (error, out) => (error ? reject(error) : resolve(out));
      execFile("node", ["dist/cli.js", "play", link], done).stdin.end("learn\nElvish\n1\n");
    });
    expect(printed).toMatch(/Menu for Mira.*\d\. Carouse.*Skill.*1\. Roll/s);
    expect((await gm.log())[0]).toMatchObject({ activity: "learn", options: { skill: "Elvish" } });
  });
});
