import { describe, expect, test } from "vitest";
import { newCampaign } from "../support/campaign.ts";
import { PLATFORMS } from "../support/chat.ts";
import { usePlatforms } from "../support/platforms/index.ts";

const SETUPS = [
  ["with every setting", usePlatforms()],
  ["with only the secrets", usePlatforms({ onlySecrets: true })],
] as const;
const [[, full], [, bare]] = SETUPS;

const timesIn = (posts, words) =>
  posts
    .map(({ text }) => text)
    .join("\n")
    .split(words).length - 1;
const arrival = (room, words) => expect.poll(() => timesIn(room.shared, words)).toBeGreaterThan(0);

/** Ann asks for a character, which waits for the GM. */
async function asked(platforms, platform) {
  const table = await platforms.table(platform);
  await table.ann.type("create Dara");
  const request = table.room.shared.at(-1);
  const [{ id }] = await table.gm.log();
  const characters = async () => (await table.gm.get()).characters.map(({ character }) => character.name);
  return { ...table, request, id, characters };
}

describe.each(SETUPS)("A button, %s,", (_, platforms) => {
  test.each(PLATFORMS)("on %s works for the GM alone, who alone is notified, and acts once.", async (platform) => {
    const { room, sam, bo, request, characters } = await asked(platforms, platform);
    expect(request.mentions).toEqual([platform === "mattermost" ? "Sam" : "1"]);
    const approve = sam.find("Approve", request);
    const before = room.shared.length;
    await bo.tap(approve);
    expect([await characters(), room.shared.length]).toEqual([[], before]);

    await sam.tap(approve);
    const afterOne = room.shared.map(({ text }) => text);
    expect([await characters(), timesIn(room.shared, "Dara joins")]).toEqual([["Dara"], 2]);
    expect(await sam.tap(approve)).toMatch(/already|not waiting/);
    expect(room.shared.map(({ text }) => text)).toEqual(afterOne);
    expect(timesIn(room.shared, "Dara joins")).toBe(2);
  });
});

describe.each(PLATFORMS)("On %s", (platform) => {
  test("a request's buttons go once it is settled.", async () => {
    const { sam, request } = await asked(full, platform);
    await sam.tap("Approve", request);
    expect(request.controls).toEqual([]);
  });

  test("the result of a button on a private message reaches the channel.", async () => {
    const { room, sam, id } = await asked(full, platform);
    await sam.type("waiting");
    await sam.tap(new RegExp(`#${id}`));
    expect(sam.screen.only).toBe(sam.user);
    const shown = sam.screen;
    await sam.tap("Approve");
    expect(timesIn(room.shared, `#${id} New character\n`)).toBe(1);
    if (platform !== "mattermost") expect(sam.posts.includes(shown) ? shown.controls : []).toEqual([]);
  });

  test("a result waits as long as a 429 asks, and then arrives once.", async () => {
    const { room, sam, request, id } = await asked(full, platform);
    room.beBusy(1);
    await sam.tap("Approve", request);
    await arrival(room, `#${id} New character\n`);
    await expect.poll(() => request.controls).toEqual([]);
    expect([timesIn(room.shared, `#${id} New character\n`), room.faults]).toEqual([1, []]);
  });
});

test.each(["discord", "telegram"])(
  "On %s, only someone who may manage the channel starts a campaign.",
  async (platform) => {
    const room = full.room(platform);
    const [sam, ann] = [room.enter("Sam"), room.enter("Ann")];
    sam.managesChannel = true;
    expect(await ann.type("new splat The Weir")).toMatch(/manage/);
    expect(await sam.type("new splat The Weir")).toContain("The Weir");
    expect(await sam.menu()).toContain("What do you want to do?");
  },
);

describe("A slow command", () => {
  const slowly = async (work) => {
    await full.worker.get("/slow?on");
    return work().finally(() => full.worker.get("/slow"));
  };

  test("is answered late but once on every platform, also past a 429, and a private answer stays private.", async () => {
    const tables = await Promise.all(PLATFORMS.map((platform) => full.table(platform)));
    const others = await Promise.all(PLATFORMS.map((platform) => full.table(platform, "splat", { name: "Unseen" })));
    tables[0].room.beBusy(1.5);
    await slowly(() =>
      Promise.all([...tables.map(({ sam }) => sam.type("roll 1d1+40")), ...others.map(({ ann }) => ann.type("sheet"))]),
    );
    for (const { room, gm } of tables) {
      await arrival(room, "comes to 41");
      expect([
        timesIn(room.shared, "comes to 41"),
        (await gm.log()).filter(({ kind }) => kind === "roll").length,
      ]).toEqual([1, 1]);
    }
    const sees = (who) => others.map((table) => table[who].seen.includes("Unseen"));
    // Telegram can't whisper in answer to a command that was typed in public.
    expect([sees("ann"), sees("bo")]).toEqual([
      [true, true, true, true],
      [false, false, true, false],
    ]);
  });
});

describe("Telegram", () => {
  const privately = async (person, line, isEphemeral = true) => {
    await person.room.say(person, `/private@InterludeBot ${line}`, { isEphemeral });
    await person.room.settled();
    return person.screen.text;
  };

  test.each(SETUPS)("%s shows the answer to /private to the sender alone.", async (_, platforms) => {
    const { sam, ann, bo } = await platforms.table("telegram");
    const unlinked = platforms.room("telegram");
    const [cy, di] = [unlinked.enter("Cy"), unlinked.enter("Di")];
    for (const person of [sam, ann, cy]) expect(await privately(person, "roll 1d1+776")).toContain("comes to 777");
    expect(await privately(ann, "roll 1d1+886", false)).toContain("nothing was done");
    expect(bo.seen + di.seen).not.toMatch(/comes to/);
  });

  test("shows the GM a secret in private, by /private or by a button on the public message.", async () => {
    const { room, sam, bo } = await full.table("telegram");
    const [, entry] = /#(\d+)/.exec(await sam.type("roll 1d1+776 secret"));
    const rolled = room.shared.at(-1);
    expect(await privately(sam, `show ${entry}`)).toContain("comes to 777");
    await bo.tap("GM: see the secret", rolled);
    expect(bo.seen).not.toContain("comes to 777");
  });

  test("posts a typed command's result after a 429.", async () => {
    const { room, ann } = await full.table("telegram");
    room.beBusy(1);
    await ann.type("roll 1d1+40");
    await arrival(room, "comes to 41");
    expect(room.faults).toEqual([]);
  });

  test("stops the spinner of every button.", async () => {
    const { room, sam, bo, request } = await asked(full, "telegram");
    await bo.tap("Approve", request);
    await sam.tap("Approve", request);
    expect(room.spinning.size).toBe(0);
  });

  test("links a group that became a supergroup while its link waited.", async () => {
    const { gm } = await newCampaign(full.worker);
    const [group, supergroup] = [full.room("telegram"), full.room("telegram")];
    const sam = group.enter("Sam");
    const linking = await sam.type(`link ${(await gm.post("/chat/code")).code}`);
    await group.say(sam, "", { migrate_to_chat_id: -supergroup.channel });
    const moved = supergroup.enter("Sam");
    expect(await moved.type("log")).toContain("once a GM approves");
    await gm.post("/approve", { entry: Number(/Approve entry (\d+)/.exec(linking)?.[1]) });
    await moved.type("roll 1d1+40");
    expect((await gm.log())[0].summary).toContain("comes to 41");
  });
});

describe("Mattermost", () => {
  test("without its address shows commands in place of private buttons, and calls nowhere.", async () => {
    const { sam, id } = await asked(bare, "mattermost");
    expect([await sam.type("waiting"), sam.screen.controls]).toEqual([
      expect.stringContaining(`/downtime show ${id}`),
      [],
    ]);
  });

  test("does nothing when it has no reply left for the result, and says what to type.", async () => {
    const { sam, id, characters } = await asked(full, "mattermost");
    await sam.type("waiting");
    const list = sam.screen;
    for (let reply = 0; reply < 5; reply++) await sam.tap(new RegExp(`#${id}`), list);
    expect([await sam.tap("Approve"), await characters()]).toEqual([
      expect.stringContaining(`/downtime approve ${id}`),
      [],
    ]);
  });

  test("takes a press only with the proof for its command and its channel.", async () => {
    const { room, request, characters } = await asked(full, "mattermost");
    const { context } = request.raw.attachments[0].actions[0].integration;
    const from = { user_id: "U1", channel_id: `C${room.channel}`, team_id: "T1" };
    const dialog = { callback_id: context.command, state: `${context.proof} /downtime`, submission: {} };
    for (const more of [
      { context: { ...context, proof: "0".repeat(64) } },
      { context: { ...context, command: "undo 1" } },
      { context, channel_id: "C1" },
      dialog,
    ]) {
      const { status } = await full.worker.post(
        "/chat/mattermost",
        { ...from, ...more },
        { "content-type": "application/json" },
      );
      expect([status, await characters()]).toEqual([401, []]);
    }
  });
});
