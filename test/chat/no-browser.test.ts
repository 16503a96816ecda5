import { describe, expect, test } from "vitest";
import { actingAs } from "../support/campaign.ts";
import { PLATFORMS, SECRETS, say } from "../support/chat.ts";
import { usePlatforms } from "../support/platforms/index.ts";
import { useWorker } from "../support/worker.ts";

const platforms = usePlatforms();

async function boardOf(person, platform) {
  await person.type("board");
  if (platform === "telegram") await person.tap("Show it to me");
  const [, id, key] = /#\/campaign\/(\w+)\/key\/(il_[\w-]+)/.exec(JSON.stringify(person.screen.raw));
  return actingAs(platforms.worker, id, key);
}

describe.each(PLATFORMS)("On %s", (platform) => {
  test('"new" starts a campaign, and "board" gives each member their own link in private.', async () => {
    const room = platforms.room(platform);
    const [sam, ann] = ["Sam", "Ann"].map((name) => room.enter(name));
    sam.managesChannel = true;
    expect(await sam.type("new Town & Road The Weir Marches")).toContain("Sam is the GM");
    await ann.tap("Join");
    expect(await sam.type("new shadowdark Another")).toContain("already has a campaign");

    const [gm, player] = [await boardOf(sam, platform), await boardOf(ann, platform)];
    expect(await gm.get()).toMatchObject({
      name: "The Weir Marches",
      ruleset: "townroad",
      you: { name: "Sam", role: "gm" },
    });
    expect((await player.get()).you).toMatchObject({ name: "Ann", role: "player" });
    expect(JSON.stringify(room.shared.map(({ raw }) => raw))).not.toContain("il_");
  });
});

test.each(["discord", "telegram"])('On %s, "new" is only for someone who may manage the channel.', async (platform) => {
  const ann = platforms.room(platform).enter("Ann");
  expect(await ann.type("new shadowdark Mine")).toContain("may manage this channel");
  expect(await ann.type("sheet")).toContain("needs a campaign");
});

test('"new" asks for what it lacks, and as a question starts nothing.', async () => {
  const sam = platforms.room("slack").enter("Sam");
  await sam.type("new");
  expect(await sam.tap("Fifth edition")).toContain("new 5e The Weir Marches");
  await sam.type("new 5e Mine?");
  const question = sam.screen;
  expect(await sam.type("sheet")).toContain("needs a campaign");
  expect(await sam.tap("Start it", question)).toMatch(/^Mine\n/);
});

test("With several parties, a newcomer is asked which to join, and their typed stats are kept.", async () => {
  const { room, gm, sam } = await platforms.table("slack", "shadowdark", { name: "Mira" }, { name: "Wren" });
  for (const line of ["party Wolves Mira", "party Crows Wren"]) await sam.type(line);
  const cy = room.enter("Cy");
  await cy.type("create Pell thief level 2 80gp");
  await cy.tap("Crows");
  await cy.tap("Send the request");
  await sam.type("approve");
  const { characters, parties } = await gm.get();
  expect(characters.at(-1)).toMatchObject({
    party: parties[1].id,
    character: { name: "Pell", class: "Thief", level: 2, coins: { gp: 80 } },
  });
});

test("A member's further keys work side by side, until their key is replaced.", async () => {
  const { gm, ann } = await platforms.table("slack");
  const keys = [await boardOf(ann, "slack"), await boardOf(ann, "slack")];
  const statuses = () => Promise.all(keys.map(async (key) => (await key.call("GET", "")).status));
  expect(await statuses()).toEqual([200, 200]);
  expect(await ann.type("party")).not.toContain("Join the campaign");
  await gm.post("/members/Ann/key");
  expect(await statuses()).toEqual([401, 401]);
});

describe("On a server that limits new campaigns", () => {
  const limited = useWorker({ bindings: SECRETS });
  const guarded = useWorker({ bindings: { ...SECRETS, CREATE_SECRET: "only the host knows" } });
  const start = async (worker, channel, user = 1) =>
    (await say(worker, "slack", "new 5e Mine", { channel, user })).text;

  test("each sender has a rate of their own.", async () => {
    const replies = [];
    // The limit is five a minute, and a new minute may begin meanwhile.
    for (let channel = 1; channel <= 11; channel++) replies.push(await start(limited, channel));
    expect(replies.join()).toContain("too many campaigns");
    expect(await start(limited, 12, 2)).toContain("is the GM");
  });

  test("chat can't get round the secret.", async () => {
    expect(await start(guarded, 1)).toContain("takes a secret");
  });
});
