import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readCommand } from "../../src/chat/command/read.ts";
import { termsOf } from "../../src/chat/command/terms.ts";
import { SECRETS } from "../support/chat.ts";
import { linkedTable } from "../support/chat-table.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker({ bindings: { ...SECRETS, RATE_LIMIT: "off" } });

/** What one column of the tables with this first heading gives to type. */
function typedIn(heading, column) {
  const tables = readFileSync("docs/chat.md", "utf8").split("\n\n");
  const rows = tables.filter((table) => table.startsWith(`| ${heading} |`)).flatMap((table) => table.split("\n"));
  return rows.flatMap((row) => [...(row.split("|")[column + 1] ?? "").matchAll(/`(.*?)`/g)].map(([, code]) => code));
}

// What goes before an example that is only part of a command.
const OPENINGS = [
  [/^(learn|carouse|journey) /, "shadowdark "],
  [/^spend=/, "shadowdark carouse "],
  [/^wager=/, "townroad gamble townLevel=1 "],
  [/^(sell|buy)=/, "townroad shop townLevel=1 "],
  [/^\d/, "splat trade buy="],
  [/^assign=/, "townroad crime theft townLevel=1 name=Ann name=Brim "],
  [/^classes=/, "splat downtime "],
  [/^map=/, "shadowdark journey 1 "],
  [/^(stealth|skills\.)/, "townroad gamble 1 townLevel=1 "],
  [/^name=Ann/, "shadowdark carouse 100 "],
  [/=/, 'shadowdark learn "Elvish" '],
];

test.each(typedIn("To give", 1).filter((code) => code !== ";"))("%s can be typed.", (code) => {
  const [, opening] = OPENINGS.find(([pattern]) => pattern.test(code));
  expect(readCommand(termsOf(opening + code)).kind).toBe("activity");
});

// Who types a line, and part of the answer. Any other is Ann's, and makes or shows an entry.
const ANSWERS = [
  [/^join$/, "bo", "Bo is in the campaign"],
  [/^sheet/, "ann", "Level 1, 0 XP"],
  [/^party/, "ann", "Mira (Ann)"],
  [/^join 12/, "gm", "Mira and Torvald"],
  [/^start/, "ann", "Mira carouses"],
  [/^approve/, "gm", /^#\d+ Learn a skill\n/],
  [/^decline/, "gm", "(declined)"],
  [/^unlink/, "gm", "no longer linked"],
  [/^(waiting|open|close|award|undo)|faces=|free=/, "gm", /#\d/],
  [/./, "ann", /#\d/],
];

test.each([
  ...typedIn("Command", 0).map((code) => code.replace("[name]", "Mira").replace(/[[\]]/g, "")),
  ...typedIn("With any activity", 0).map(
    (code) => `${code.startsWith("faces") ? "learn advantage Elvish" : "carouse 100"} ${code}`,
  ),
])("A campaign does: %s", async (line) => {
  const table = await linkedTable(worker, "slack");
  const { campaign, gm, ann } = table;
  const numberIn = (text) => /#(\d+)/.exec(text)[1];
  await gm("create Torvald gp=500");
  await campaign.join("Pat", { name: "Wren", coins: { gp: 500 } });
  if (!line.startsWith("create")) await gm(`approve ${numberIn(await ann("create Mira gp=500 items=Rope"))}`);
  let entry = numberIn(await gm("open 30"));
  if (/^(join 12|start)/.test(line)) entry = numberIn(await ann("carouse 100 group"));
  if (/^(approve|decline|waiting)/.test(line)) entry = numberIn(await ann('learn "Elvish" ask=yes'));
  const [, who, answer] = ANSWERS.find(([pattern]) => pattern.test(line));
  expect(await table[who](line.replace(/\b12\b/, entry))).toMatch(answer);
});
