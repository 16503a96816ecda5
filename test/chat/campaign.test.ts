import { describe, expect, test } from "vitest";
import { actingAs, newCampaign, verdict } from "../support/campaign.ts";
import { deliver, PLATFORMS, SHOWN, say, signedForTelegram, telegramUpdate } from "../support/chat.ts";
import { approveLink, linkedTable, tableForLines } from "../support/chat-table.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const numberIn = (text) => /#(\d+)/.exec(text)?.[1] ?? expect.unreachable(text);

describe.each(PLATFORMS)("%s", (platform) => {
  const whispers = platform !== "telegram";

  test("A campaign is played through, from linking to unlinking.", async () => {
    const { campaign, gm, ann, bo } = await linkedTable(worker, platform);
    expect(await ann("party")).toContain("Join the campaign first.");
    expect(await ann("join")).toContain("Ann is in the campaign.");
    const mira = await ann("create Mira level=3 gp=120 int=14");
    expect(mira).toContain("(waiting)");
    expect(await ann(`approve ${numberIn(mira)}`)).toContain("not waiting for you");
    expect(await gm("waiting")).toContain("Mira joins");
    await gm(`approve #${numberIn(mira)}`);

    await campaign.add(campaign.gm, { name: "Torvald", coins: { gp: 75 } });
    await gm(`approve ${numberIn(await bo("claim tor"))}`);
    expect(await ann("open")).toContain("Only the GM");
    await gm("open 3");

    const proposal = numberIn(await ann("carouse 100 group"));
    expect(await bo(`join ${proposal}`)).toContain("Mira and Torvald");
    expect(await ann(`start ${proposal}`)).toContain("Mira and Torvald carouse for 1 day on 100 gp");
    expect((await campaign.gm.sheet("Torvald")).coins.gp).toBeLessThanOrEqual(25);
    expect(await bo("learn Elvish")).not.toContain("DC");

    expect(await gm(`undo ${proposal} wrong night`)).toContain("(undone)");
    expect(await gm('award 2 coins="10 gp"')).toContain("Mira and Torvald: +2 XP, +10 gp");
    await ann("give Torvald coins=5");
    expect(await ann("sheet")).toContain("Level 3, 2 XP, 120 gp");
    expect(await bo("party")).toContain("Torvald (Bo): level 1, 2 XP, 85 gp, activities left: 1");
    expect(await bo("odds learn Elvish")).toContain("Success: 15%");
    expect(await bo("learn Elvish")).toContain("against DC 18");
    expect(await ann("log torvald")).toMatch(/Learn a skill[\s\S]*Carouse \(undone\)/);
    expect(await ann("help")).toContain("claim Torvald");

    expect(await ann("unlink")).toContain("Only the GM");
    expect(await gm("unlink")).toContain("no longer linked to The Fallow Marches");
    expect(await ann("learn Elvish")).toContain("nothing was done");
    expect(await ann("learn Elvish")).toContain("Ann ");
  });

  test("One delivery sent many times at once makes one entry and one charge.", async () => {
    const { campaign, gm, channel } = await linkedTable(worker, platform, "townroad");
    await gm("create Ash gp=40");
    await gm("open 5 town=Fallow townLevel=1");
    const from = { channel, id: 5 };
    const answers = await Promise.all(Array.from({ length: 8 }, () => say(worker, platform, "work", from)));
    expect(new Set(answers.map(({ raw }) => raw)).size).toBe(1);
    expect((await campaign.gm.sheet("Ash")).coins.gp).toBe(45);
  });

  test("No key, code or secret roll reaches the channel or a player.", async () => {
    const { campaign, gm, ann, heard, code } = await linkedTable(worker, platform, "townroad", { approval: "none" });
    await ann("create Ash research=4");
    await gm("open 2");
    const id = numberIn(await gm("research Liches character=Ash faces=19"));
    expect(heard.at(-1).aside).toBe(platform === "slack");
    const rolled = numberIn(await gm("roll 1d1+776 secret"));
    for (const text of [`show ${id}`, `show ${rolled}`, "log", "sheet", "party"]) await ann(text);
    const { summary, seed = "no seed" } = await campaign.gm.get(`/log/${rolled}`);
    const everything = heard.map(({ text }) => text.replace(/http\S+/g, "")).join("\n");
    for (const secret of ["1d20", "(19)", "strong", "777", summary, seed, campaign.gm.key, code]) {
      expect(everything).not.toContain(secret);
    }
    expect(heard[0].aside).toBe(whispers);

    const shown = await gm(`show ${id}`);
    expect([shown.includes("(19) = 23"), heard.at(-1).aside]).toEqual([whispers, whispers]);
    if (!whispers) expect(shown).toContain("campaign's board");
  });
});

describe("in a linked channel", () => {
  const table = (ruleset?, more = { approval: "none" }) => linkedTable(worker, "slack", ruleset, more);

  test("A name's start picks a character, an exact name wins, and no match changes nothing.", async () => {
    const { campaign, gm } = await table();
    for (const name of ["Ann", "Anna", "Brim Qu'arkh"]) await campaign.add(campaign.gm, { name });
    expect(await gm("award 1 character=ann")).toContain("Ann: +1 XP");
    expect(await gm("award 1 character=an")).toMatch(/could be Ann .* or Anna/);
    expect(await gm("award 1 character=qu’arkh")).toContain("Brim Qu'arkh: +1 XP");
    expect(await gm("award 1 character=zed")).toContain('no character "zed"');
    expect((await campaign.gm.get()).characters.map(({ character }) => character.xp)).toEqual([1, 0, 1]);
  });

  test("A player can't pick dice, stats, the GM's options, another's character or another rule set.", async () => {
    const { campaign, gm, ann, bo } = await table();
    await ann("create Mira");
    await bo("create Torvald");
    await gm("open");
    const before = await campaign.gm.log();
    for (const more of [
      "seed=oak",
      "faces=20",
      "int=18",
      "bonus=9",
      "advantage=advantage",
      "free=yes",
      "character=Torvald",
      "house.learnLowestDc=1",
    ]) {
      expect(await ann(`learn Elvish ${more}`)).not.toContain("DC 18");
    }
    expect(await ann("award 9")).toContain("GM");
    expect(await ann("splat freelance tips")).toContain("plays Shadowdark");
    expect(await bo("create mira")).toContain("already has Mira");
    expect(await campaign.gm.log()).toEqual(before);
  });

  test("Spending another's coins waits for their yes, and the GM can add options on approval.", async () => {
    const { gm, ann, bo } = await table();
    await ann("create Mira gp=50");
    await bo("create Torvald gp=50");
    await gm("open");
    const asked = await ann("carouse 30 with=Torvald");
    expect(asked).toContain("A yes from whoever plays Torvald");
    expect(await bo(`decline ${numberIn(asked)} too tired`)).toMatch(/declined[\s\S]*too tired/);
    expect(await gm(`approve ${numberIn(await ann('learn "Elvish" ask'))} bonus=3 faces=15`)).toContain(
      "Mira learns Elvish",
    );
  });

  test("An edit changes only what it names, and a patient is named once.", async () => {
    const { campaign, gm, ann, bo } = await table("townroad");
    await ann("create Ash gp=1 sp=2 medicine=40");
    await bo("create Birch conditions=Fever");
    await ann("edit gp=7");
    expect((await campaign.gm.sheet("Ash")).coins).toEqual({ gp: 7, sp: 2, cp: 0 });
    await gm("open");
    await ann("treat patient=bir condition=Fever");
    expect((await campaign.gm.sheet("Birch")).conditions).toEqual([]);
  });

  test("A custom activity is a command, even one that starts like a built-in one.", async () => {
    const { campaign, gm, ann } = await table("townroad");
    const outcomes = [{ min: 1, outcome: "paid", text: "Salt and rope.", coins: "3 gp" }];
    await campaign.gm.set({
      houseRules: { activities: [{ title: "Work the docks", rolls: [{ dice: "1d1" }], outcomes }] },
    });
    await ann("create Ash");
    await gm("open town=Fallow townLevel=1");
    expect(await ann("Work the docks")).toContain("Salt and rope.");
    expect(await ann("help work-the-docks")).toContain("Work the docks");
  });

  test("A long log comes a page at a time.", async () => {
    const { gm, heard } = await table();
    for (let roll = 0; roll < 12; roll++) await gm("1d1");
    expect(await gm("log")).toContain("#4 Roll");
    expect(heard.at(-1).raw).toContain('"value":"log before=4"');
    expect(await gm("log before=4")).toContain("#3 Roll");
  });
});

describe("linking", () => {
  test("A GM's code that someone copied gives them nothing until a GM approves the account that it names.", async () => {
    const { gm } = await newCampaign(worker);
    const as = (name, user) => async (text) => (await say(worker, "slack", text, { channel: 899, name, user })).text;
    const [copier, sam] = [as("Sam", 66), as("Sam", 1)];
    await copier((await gm.post("/chat/code")).command.replace("/downtime ", ""));
    const [request] = (await gm.get()).pending;
    expect(request.summary).toMatch(/^Sam \(Slack user \w*66\) acts as GM, and links channel \w*899\.$/);
    expect(await copier(`approve ${request.id}`)).toContain(`once a GM approves entry ${request.id}`);
    expect(await gm.get("/chat")).toMatchObject({ channels: [], people: [] });

    await gm.post("/decline", { entry: request.id });
    await approveLink(gm, await sam(`link ${(await gm.post("/chat/code")).code}`));
    expect(await sam("open")).toContain("of downtime");
    expect(await copier("open")).toContain("Join the campaign first");
  });

  test("A player who copies a GM's code in a linked channel can't approve it, and stays a player.", async () => {
    const { campaign, ann } = await linkedTable(worker, "slack", "shadowdark", { approval: "none" });
    await ann("join");
    await ann(`link ${(await campaign.gm.post("/chat/code")).code}`);
    expect(await ann(`approve ${(await campaign.gm.get()).pending[0].id}`)).toContain("not waiting for you");
    expect(await ann("open")).toContain("Only the GM");
  });

  test("Someone whose chat name is taken is told so, and can join under another.", async () => {
    const { campaign, ann } = await linkedTable(worker, "slack");
    await campaign.join("ann");
    expect(await ann("join")).toMatch(/already has a member called ann.*"join" and another name/s);
    expect(await ann("join Annie")).toContain("Annie is in the campaign");
  });

  test("A code works once, a newer one replaces it, and a player's links no channel.", async () => {
    const { campaign, code } = await linkedTable(worker, "slack");
    const elsewhere = async (typed) => (await say(worker, "slack", `link ${typed}`, { channel: 900, user: 9 })).text;
    const [older] = [await campaign.gm.post("/chat/code"), await campaign.gm.post("/chat/code")];
    for (const typed of [code, older.code, code.slice(1), "0".repeat(80)])
      expect(await elsewhere(typed)).toContain("used or expired");
    expect(await elsewhere((await (await campaign.join("Pat")).post("/chat/code")).code)).toContain("Only a GM's code");
    expect((await campaign.gm.get("/chat")).channels).toHaveLength(1);
  });

  test("A code that the group has seen is spent, though it came from an anonymous admin.", async () => {
    const { gm } = await newCampaign(worker);
    const { code } = await gm.post("/chat/code");
    const update = telegramUpdate(`/downtime lnik ${code}.`, { channel: 901 });
    const anonymous = { ...update, message: { ...update.message, sender_chat: { id: -901 } } };
    expect((await deliver(worker, signedForTelegram(anonymous))).body.text).toContain("now spent");
    expect((await say(worker, "telegram", `link ${code}`, { channel: 901, user: 9 })).text).toContain(
      "used or expired",
    );
  });

  test("A player's code makes their chat account the player that they already are.", async () => {
    const { campaign, ann } = await linkedTable(worker, "slack");
    const pat = await campaign.join("Pat", { name: "Mira" });
    expect(await ann((await pat.post("/chat/code")).command.toUpperCase())).toContain("you are Pat");
    expect(await ann("sheet")).toContain("Mira");
    expect(await verdict(pat.call("GET", "/chat"))).toBe("403 gm-only");
  });

  test("Replacing a key unties the accounts and voids the code that came through it, up to its last use.", async () => {
    const { campaign, gm, ann, bo } = await linkedTable(worker, "slack");
    const { key } = await campaign.gm.post("/members/GM/key");
    expect(await gm("open")).toContain("Join the campaign first");
    await approveLink(campaign.gm, await ann((await campaign.gm.post("/chat/code")).command));
    expect(await ann("open")).toContain("of downtime");
    const { command } = await campaign.gm.post("/chat/code");
    expect((await actingAs(worker, campaign.id, key).get("/chat")).people).toEqual([]);
    expect(await ann("open")).toContain("Join the campaign first");
    expect(await bo(command)).toContain("used or expired");
  });

  test("A player who joined in chat stays tied on getting their first key.", async () => {
    const { campaign, ann } = await linkedTable(worker, "slack");
    await ann("join");
    await campaign.gm.post("/members/Ann/key");
    expect(await ann("party")).toContain("The Fallow Marches");
  });

  test("On Telegram a code goes to the bot in private, and the group sees only a line that is useless to others.", async () => {
    const { gm, join } = await newCampaign(worker);
    const privately = async (member, user) => {
      const update = telegramUpdate((await member.post("/chat/code")).command, { user });
      const message = { ...update.message, chat: { id: user, type: "private" } };
      return SHOWN.telegram((await deliver(worker, signedForTelegram({ ...update, message }))).body).text;
    };
    const inGroup = async (text, user) => (await say(worker, "telegram", text, { channel: 902, user })).text;
    const reply = await privately(gm, 71);
    const [, line] = /\/downtime@InterludeBot (link \w+)/.exec(reply);
    expect(await inGroup(line, 71)).toContain("used or expired");
    await approveLink(gm, reply);
    expect(await privately(await join("Pat", { name: "Mira" }), 72)).toContain("You are Pat");
    expect(await inGroup(line, 73)).toContain("used or expired");
    expect(await inGroup(line, 72)).toContain("Only a GM");
    expect(await inGroup(line, 71)).toContain("here you are GM");
    expect(await inGroup(line, 73)).toContain("used or expired");
    expect(await inGroup("sheet", 72)).toContain("Mira");
  });

  test("Another campaign can't take a channel until it is unlinked or its campaign deleted.", async () => {
    const { campaign, ann } = await linkedTable(worker, "slack");
    const other = await newCampaign(worker, "splat", { name: "Other" });
    const take = async () => ann((await other.gm.post("/chat/code")).command);
    expect(await take()).toContain("another campaign");
    await campaign.gm.ok("DELETE", "");
    expect(await take()).toContain("plays Other");
  });

  test("The GM's user id in another workspace is a stranger.", async () => {
    const { campaign, channel } = await linkedTable(worker, "slack");
    const { command } = await campaign.gm.post("/chat/code");
    await approveLink(campaign.gm, (await say(worker, "slack", command, { channel, space: 2, user: 9 })).text);
    expect((await say(worker, "slack", "open", { channel, space: 2, user: 1 })).text).toContain(
      "Join the campaign first",
    );
  });

  test("A removed player can't come back until the GM forgets their account.", async () => {
    const { campaign, ann } = await linkedTable(worker, "slack");
    await ann("join");
    await campaign.gm.ok("DELETE", "/members/Ann");
    expect(await ann("join")).toContain("removed you");
    const { id } = (await campaign.gm.get("/chat")).people.find(({ removed }) => removed);
    await campaign.gm.ok("DELETE", `/chat/people/${id}`);
    expect(await ann("join")).toContain("is in the campaign");
  });

  test("A channel that the board unlinks can do nothing more.", async () => {
    const { campaign, gm } = await linkedTable(worker, "slack");
    await campaign.gm.ok("DELETE", `/chat/channels/${(await campaign.gm.get("/chat")).channels[0].id}`);
    expect(await gm("open")).toContain("nothing was done");
  });

  test("A Telegram group keeps its campaign when it becomes a supergroup, and an anonymous admin is nobody.", async () => {
    const { channel } = await linkedTable(worker, "telegram");
    const changed = (text, from, more) => {
      const update = telegramUpdate(text, from);
      return deliver(worker, signedForTelegram({ ...update, message: { ...update.message, ...more } }));
    };
    await changed("", { channel }, { migrate_to_chat_id: -1_001_234_567_890 });
    const moved = { channel: 1_001_234_567_890 };
    await changed("", moved, { migrate_from_chat_id: -channel });
    expect((await say(worker, "telegram", "party", moved)).text).toContain("The Fallow Marches");
    expect((await changed("/downtime open", moved, { sender_chat: { id: -1 } })).body.text).toContain(
      "your own account",
    );
  });
});

test('In a campaign, "help" may follow the rule set, a verb or an activity of two words.', async () => {
  const { gm } = await linkedTable(worker, "slack", "townroad");
  for (const topic of ["townroad", "give", "hunker down"]) {
    expect(await gm(`${topic} help`)).toBe(await gm(`help ${topic}`));
  }
});

test("An edit with one number for HP asks which it is, and changes nothing.", async () => {
  const { campaign, gm } = await linkedTable(worker, "slack");
  await gm("create Mira hp=18");
  expect(await gm("edit hp=9")).toContain("current HP or the maximum");
  expect((await campaign.gm.sheet("Mira")).hp).toEqual({ current: 18, max: 18 });
  await gm("edit hp.current=9");
  expect((await campaign.gm.sheet("Mira")).hp).toEqual({ current: 9, max: 18 });
});

test("An edit that adds a thing without a name is refused with the reason.", async () => {
  const { ann } = await tableForLines(worker, "slack");
  for (const field of ["contacts", "items"])
    expect(await ann(`edit ${field}='+{"a":1}'`)).toMatch(/leaves out a value: name|Did you mean "name"/);
});
