import { SlashCommandBuilder } from "@discordjs/builders";
import { describe, expect, test } from "vitest";
import { textOf } from "../../src/chat/command/examples.ts";
import { discordCommands, rulesetCommands } from "../../src/chat/discord/definitions.ts";
import { RULESETS } from "../../src/rules/index.ts";
import { deliver, discordButton, discordCommand, SHOWN, signedForDiscord } from "../support/chat.ts";
import { linkedTable } from "../support/chat-table.ts";
import { useWorker } from "../support/worker.ts";

const CDN = "https://cdn.discordapp.com/ephemeral-attachments/1/2";
const files = new Map();
const fetched = [];
const worker = useWorker({
  outboundService(request) {
    fetched.push(request.url);
    return files.get(request.url)?.() ?? new Response("", { status: 404 });
  },
});

async function send(request) {
  const { body } = await deliver(worker, request);
  return { ...SHOWN.discord(body), buttons: body.data.components.flatMap((row) => row.components) };
}

const ADD = {
  3: "addStringOption",
  4: "addIntegerOption",
  5: "addBooleanOption",
  10: "addNumberOption",
  11: "addAttachmentOption",
};
const named = (builder, { name, description }) => builder.setName(name).setDescription(description);

function rebuilt(builder, option) {
  named(builder, option).setRequired(option.required ?? false);
  if (option.choices) builder.addChoices(...option.choices);
  return option.autocomplete ? builder.setAutocomplete(true) : builder;
}

describe.each(discordCommands())("/$name", (command) => {
  test("It passes discord.js's validation.", () => {
    const builder = named(new SlashCommandBuilder(), command);
    for (const sub of command.options) {
      builder.addSubcommand((each) =>
        sub.options.reduce((so, option) => so[ADD[option.type]]((blank) => rebuilt(blank, option)), named(each, sub)),
      );
    }
    expect(builder.toJSON().options).toMatchObject(command.options);
  });

  test("It keeps to 8,000 characters, with no name twice and required options first.", () => {
    let characters = 0;
    JSON.stringify(command, (_, value) => {
      if (typeof value === "string") characters += value.length;
      return value;
    });
    expect(characters).toBeLessThanOrEqual(8_000);
    for (const { options } of [command, ...command.options]) {
      expect(new Set(options.map(({ name }) => name)).size).toBe(options.length);
      expect(options.map(({ required }) => Number(required ?? false)).join("")).toMatch(/^1*0*$/);
    }
  });
});

test.each(RULESETS)("Every activity of $title runs from its own subcommand and options.", async (ruleset) => {
  const subcommands = rulesetCommands(ruleset).flatMap(({ options }) => options);
  const more = ruleset.sample
    .flatMap((sheet) =>
      Object.entries(sheet).map(([key, value]) => `sheet.${key}="${textOf(value).replaceAll('"', '\\"')}"`),
    )
    .join(" ");
  for (const { id, title, example } of ruleset.activities) {
    const { options } = subcommands.find(({ name }) => name === id);
    const filled = Object.entries(example).map(([key, value]) => {
      const { name, type } = options.find((option) => option.name.replaceAll("-", "") === key.toLowerCase());
      return [name, type === 3 ? textOf(value) : value];
    });
    const { text, aside } = await send(discordCommand(`${ruleset.id} ${id}`, { ...Object.fromEntries(filled), more }));
    expect([text.split("\n")[0], aside], text).toEqual([`${title} (${ruleset.title})`, false]);
  }
});

test("Activities past the 25th get a further command, which runs them.", async () => {
  const [ruleset] = RULESETS;
  const activities = Array.from({ length: 27 }, (_, at) => ({ ...ruleset.activities[0], id: `activity${at}` }));
  expect(rulesetCommands({ ...ruleset, activities }).map(({ name, options }) => [name, options.length])).toEqual([
    [ruleset.id, 25],
    [`${ruleset.id}-2`, 2],
  ]);
  expect((await send(discordCommand("shadowdark-2 learn", { skill: "Elvish" }))).text).toContain("Learn a skill");
});

test("An everyday reply needs no embed, and an entry's number has no backslash.", async () => {
  const { gm, heard } = await linkedTable(worker, "discord");
  await gm("roll 1d1");
  expect(heard.at(-1).body.data).toMatchObject({
    content: expect.stringMatching(/^\*\*#\d+ .*comes to 1/s),
    embeds: [],
  });
});

test("Odds are a flag, and a character option names the roller.", async () => {
  const learn = (options) =>
    send(discordCommand("shadowdark learn", { skill: "Old Elvish", more: "int=14", ...options }));
  expect((await learn({ odds: true })).text).toContain("Success: 25%");
  expect((await learn({ odds: false, character: "Mira" })).text).toMatch(
    /Mira (learns|makes no headway in trying to learn) Old Elvish/,
  );
});

describe("with a campaign", () => {
  test("Buttons join, start and approve, and a wrong press is told so in private.", async () => {
    const { gm, ann, bo, heard, channel } = await linkedTable(worker, "discord");
    const press = (buttons, label, user) =>
      send(discordButton(buttons.find((each) => each.label === label).custom_id, { channel, user }));
    for (const [player, name] of [
      [ann, "Mira"],
      [bo, "Torvald"],
    ]) {
      await player(`create ${name} gp=60`);
      const [{ components }] = heard.at(-1).body.data.components;
      expect((await press(components, "Approve", 2)).aside).toBe(true);
      expect((await press(components, "Approve", 1)).aside).toBe(false);
    }
    await gm("open");
    const { buttons } = await send(
      discordCommand("shadowdark carouse", { spend: "100 gp", group: true }, { channel, user: 2 }),
    );
    await press(buttons, "Join", 3);
    expect((await press(buttons, "Start", 2)).text).toContain("Mira and Torvald carouse");
    const stale = await deliver(
      worker,
      discordButton(buttons.find(({ label }) => label === "Start").custom_id, { channel, user: 2 }),
    );
    expect(stale.body).toMatchObject({ type: 4, data: { flags: 64 } });
  });

  test("Autocomplete offers characters, items, contacts, projects and custom activities.", async () => {
    const { campaign, ann, bo, channel } = await linkedTable(worker, "discord", "townroad", { approval: "none" });
    await ann('create Ash items="Rope, Ruby" contacts="Old Tam, Tamsin" projects="Shield (goal 9)"');
    await bo("create Birch");
    await campaign.gm.set({ houseRules: { activities: [{ title: "Mend nets" }] } });
    const offered = async (command, name, value, user = 2) => {
      const { body } = await deliver(
        worker,
        discordCommand(command, { [name]: { value, focused: true } }, { channel, user }),
      );
      expect(body.type).toBe(8);
      return body.data.choices.map((choice) => choice.value);
    };
    expect(await offered("townroad work", "character", "")).toEqual(["Ash"]);
    expect(await offered("downtime sheet", "character", "")).toEqual(["Ash", "Birch"]);
    expect(await offered("townroad crime", "with", "Ash, b")).toEqual(["Ash, Birch"]);
    expect(await offered("townroad shop", "sell", "rope, 2 ru")).toEqual(["rope, 2 Ruby"]);
    expect(await offered("townroad favor", "contact", "tam")).toEqual(["Tamsin", "Old Tam"]);
    expect(await offered("townroad craft", "item", "")).toEqual(["Shield"]);
    expect(await offered("downtime do", "command", "mend")).toEqual(["mend-nets"]);
    expect(await offered("townroad shop", "sell", "", 99)).toEqual([]);
  });

  test("A thread plays its channel's campaign.", async () => {
    const { channel } = await linkedTable(worker, "discord");
    const interaction = JSON.parse(discordCommand("downtime party").body);
    const thread = { ...interaction, channel_id: "5", channel: { id: "5", type: 11, parent_id: `${channel}` } };
    expect((await send(signedForDiscord(thread))).text).toContain("The Fallow Marches");
  });

  test("An attached file makes a character, and a newer one updates it and keeps what play has changed.", async () => {
    const { campaign, channel } = await linkedTable(worker, "discord", "shadowdark", { approval: "none" });
    const attach = (sheet) => {
      files.set(`${CDN}/a.json`, () => new Response(JSON.stringify(sheet)));
      return send(
        discordCommand("downtime create", { file: { url: `${CDN}/a.json`, size: 200 } }, { channel, user: 2 }),
      );
    };
    const stats = { STR: 9, DEX: 16, CON: 7, INT: 14, WIS: 6, CHA: 9 };
    await attach({ name: "Wren", stats, level: 1, XP: "3", gold: 12, maxHitPoints: 4, gear: [] });
    await campaign.gm.post("/characters/Wren/adjust", { coins: "-5 gp" });
    await attach({ name: "Wren", stats, level: 2, XP: 0, gold: 12, maxHitPoints: 9, gear: [] });
    expect((await campaign.gm.get()).characters).toMatchObject([
      { character: { level: 2, coins: { gp: 7 }, stats: { dex: 16 } } },
    ]);
  });

  test("A file comes only from Discord's own hosts, with no redirect and within the limit.", async () => {
    const { channel } = await linkedTable(worker, "discord");
    files.set(
      `${CDN}/moved`,
      () => new Response(null, { status: 302, headers: { location: "https://elsewhere.invalid/" } }),
    );
    files.set(`${CDN}/large`, () => new Response("a".repeat(2_200_000)));
    const attach = async (url, size = 9) =>
      (await send(discordCommand("downtime create", { file: { url, size } }, { channel }))).text;
    fetched.length = 0;
    for (const url of [
      "https://elsewhere.invalid/attachments/a",
      "https://cdn.discordapp.com.invalid/attachments/a",
      `${CDN}/moved`,
    ]) {
      expect(await attach(url)).toContain("did not hand over");
    }
    expect(await attach(`${CDN}/huge`, 9_000_000)).toContain("at most 2,048 KB");
    expect(await attach(`${CDN}/large`)).toContain("at most 2,048 KB");
    expect(fetched).toEqual([`${CDN}/moved`, `${CDN}/large`]);
  });
});
