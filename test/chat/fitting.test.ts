import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { exampleOf, textOf } from "../../src/chat/command/examples.ts";
import { typedValue } from "../../src/chat/command/terms.ts";
import { replyOf as discordReply } from "../../src/chat/discord/components.ts";
import { attachmentsOf, postOf } from "../../src/chat/mattermost/posts.ts";
import { replyOf as slackReply } from "../../src/chat/slack/blocks.ts";
import { answerMessage } from "../../src/chat/telegram/calls.ts";
import { discordMessage } from "../../src/present/messages/discord.ts";
import { mattermostMarkdown } from "../../src/present/messages/mattermost.ts";
import { slackMessage } from "../../src/present/messages/slack.ts";
import { telegramHtml } from "../../src/present/messages/telegram.ts";
import { RULESETS } from "../../src/rules/index.ts";
import { PLATFORMS, SHOWN, say } from "../support/chat.ts";
import { ROOMS } from "../support/platforms/index.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const within = (text, most, least = 0) =>
  expect(text.length >= least && text.length <= most, `${text.length} characters`).toBe(true);

/** Each platform's published limits, and what would ping or be markup there. */
const CHECK = {
  discord({ data: { embeds, allowed_mentions, content } }) {
    const description = embeds[0]?.description ?? "";
    within(content, 2_000, 1);
    within(embeds, 1);
    within(description, 4_096);
    expect(allowed_mentions).toEqual({ parse: [] });
    const markup = `${content}\n${description}`
      .replace(/\\./g, "x")
      .replace(/^\*\*(.*)\*\*$|^\[[\w :]+\]\(<http\S+>\)$/gm, "$1");
    expect(markup).not.toMatch(/[*_~|`[<>]|@everyone|^\s*[#-](?!\d)/m);
  },
  slack({ text, blocks }) {
    within(blocks, 50, 1);
    within(text, 4_000);
    expect(text).not.toMatch(/[<>]/);
    for (const block of blocks) {
      if (block.type === "rich_text") {
        // Only text elements, since a mention would be an element of another type.
        const [heading, list] = block.elements;
        for (const { elements } of [heading, ...list.elements]) {
          expect(elements).toMatchObject([{ type: "text", text: expect.stringMatching(/^[^\n]+$/) }]);
        }
        continue;
      }
      const part = block.text ?? block.elements[0];
      within(part.text, block.type === "header" ? 150 : 3_000, 1);
      expect(part.text).toMatch(
        part.type === "plain_text" ? /^(?:[^<>&]|&(?:amp|lt|gt);)*$/ : /^<http[^<>]+>$|^[\w .]+$/,
      );
    }
  },
  telegram(body) {
    within(body.text, 4_096, 1);
    const bare = body.text
      .replace(/<code>(?:@\w+|\/downtime[^<>]*)<\/code>/g, "")
      .replace(/<b>([^<]*)<\/b>|<a href="[^"]+">([^<]*)<\/a>/g, "$1$2");
    expect(bare).not.toMatch(/[<>]|&(?!amp;|lt;|gt;)|@\w/);
  },
  mattermost({ text }) {
    within(text, 16_383, 1);
    const markup = text
      .replace(/\\[\\`*[\]()#+\-._>~|]|&#\d+;/g, "x")
      .replace(/^\*\*(.*)\*\*$|^\[[\w :]+\]\(http\S+\)$/gm, "$1");
    expect(markup).not.toMatch(/[\\*_~|`[>#]|<\S|@[^\u200b]/);
  },
};

const AWKWARD = "@everyone <!channel> <@1> <b>x</b> =1+1 *a* _b_ `c` [d](e) &amp; ";
const longest = (seat) => `${AWKWARD.padEnd(119, "<*")}${seat}`;

describe.each(PLATFORMS)("%s", (platform) => {
  test.each(RULESETS)(
    "Every activity of $title fits, pings nobody and shows the longest names as typed.",
    async (ruleset) => {
      const sheets = ruleset.sample.flatMap((sheet, seat) =>
        Object.entries({ ...sheet, name: longest(seat), coins: { gp: 99_999 } }).map(
          ([key, value]) => `sheet.${key}=${typedValue(textOf(value))}`,
        ),
      );
      for (const activity of ruleset.activities) {
        const renamed = (value) =>
          ruleset.sample.some(({ name }) => name === value)
            ? longest(ruleset.sample.findIndex(({ name }) => name === value))
            : value;
        const example = JSON.parse(JSON.stringify(activity.example), (_, value) => renamed(value));
        const command = `${ruleset.id} ${exampleOf({ ...activity, example })} ${sheets.join(" ")} seed=s`;
        const [done, help] = await Promise.all(
          [`${command} repeat=60`, `help ${ruleset.id} ${activity.id}`].map((text) => say(worker, platform, text)),
        );
        for (const { body } of [done, help]) CHECK[platform](body);
        expect(done.text).toContain(`${activity.title} (${ruleset.title})`);
        if (done.text.includes("everyone")) expect(done.text, activity.id).toContain(AWKWARD);
      }
    },
  );

  test("A name is shown whole.", async () => {
    expect((await say(worker, platform, `learn Elvish name=${typedValue(longest(0))}`)).text).toContain(longest(0));
  });
});

const FORMAT = {
  discord: (message) => ({ data: discordMessage(message) }),
  slack: slackMessage,
  telegram: (message) => ({ text: telegramHtml(message) }),
  mattermost: (message) => ({ text: mattermostMarkdown(message) }),
};

test.each(PLATFORMS)("Any message fits %s, and keeps its short sections whole.", (platform) => {
  const piece = fc.constantFrom(..."<>&*_@\\`[]#-|~ a\n😀", "@here", "1. ");
  const text = fc
    .tuple(fc.array(piece, { maxLength: 8 }), fc.constantFrom(1, 10, 900))
    .map(([pieces, times]) => `${pieces.join("").repeat(times)}z`);
  const lines = fc.tuple(text, fc.constantFrom(0, 1, 300)).map(([line, times]) => Array(times).fill(line));
  const message = fc.record({
    title: text,
    text,
    footer: text,
    sections: fc.array(fc.record({ heading: text, lines }), { maxLength: 6 }),
    link: fc
      .constantFrom(10, 1_900, 7_900)
      .map((length) => ({ label: "See", url: `https://table.invalid/r/${"a".repeat(length)}` })),
  });
  fc.assert(
    fc.property(message, (any) => {
      const body = FORMAT[platform]({
        ...any,
        sections: [...any.sections, { heading: "Changes", lines: ["XP 4 → 6"] }],
      });
      CHECK[platform](body);
      expect(SHOWN[platform](body).text).toContain("XP 4 → 6");
    }),
    { seed: 6, numRuns: 60 },
  );
});

/** Has a platform's mock show a message, which checks it against that platform's limits. */
function drawn(platform, message) {
  const room = new ROOMS[platform]();
  const person = room.enter("Sam");
  const draw = {
    discord: () => room.create(person, discordReply(message)),
    slack: () => room.create(person, slackReply(message)),
    telegram: () => room.sendMessage(answerMessage({ chat: { id: 1 }, message_id: 1 }, message)),
    mattermost() {
      const post = postOf(message);
      room.create(person, { ...post, attachments: attachmentsOf(post, "", { secret: "s", prefix: "/downtime " }) });
    },
  };
  draw[platform]();
  return person.screen;
}

test.each([
  ["Salt & Pepper", "Salt & Pepper"],
  ["Meet at 9:30 for $5 < 2 gp", "Meet at 9:30 for $5 < 2 gp"],
  ["www.example.com", "www\u200b.example.com"],
  ["example.com/x and http://x", "example.\u200bcom/x and http:\u200b//x"],
  [":smile: &amp; <b>", ":\u200bsmile: &#38;amp; &#60;b\\>"],
])("Mattermost gets %j with no stray backslash, link or emoji.", (text, markdown) => {
  expect(mattermostMarkdown({ text })).toBe(markdown);
  expect(SHOWN.mattermost({ text: markdown }).text).toBe(text);
});

test.each(PLATFORMS)(
  "%s draws the fullest message within its limits, with a repeated command only once.",
  (platform) => {
    const long = AWKWARD.repeat(5);
    const buttons = Array.from({ length: 60 }, (_, place) => ({
      label: long,
      hint: long,
      command: `continue #${place >> 1}`,
    }));
    const choices = Array.from({ length: 25 }, (_, place) => ({ label: long, hint: long, command: `tap a-${place}` }));
    const picture = { url: "https://table.invalid/map.png", description: "A map" };
    const post = drawn(platform, { text: "Done.", buttons, list: { label: long, choices }, picture });
    expect([post.controls.length, post.picture]).toEqual([45, picture.url]);
  },
);
