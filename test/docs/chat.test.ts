import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { readCommand } from "../../src/chat/command/read.ts";
import { termsOf } from "../../src/chat/command/terms.ts";
import { SECRETS } from "../support/chat.ts";
import { tableForLines } from "../support/chat-table.ts";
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

describe("In a campaign", () => {
  let table: Awaited<ReturnType<typeof tableForLines>>;
  beforeAll(async () => {
    table = await tableForLines(worker, "slack");
  });

  const LOOKS = /^(join|sheet|inventory|contacts|party|where|date|map|prices rope|log|recap|waiting)$/;
  const withActivity = (code) => `${code.startsWith("faces") ? "learn advantage Elvish" : "carouse 100"} ${code}`;

  test.each([
    ...typedIn("A player types", 0).map((line) => ["ann", line]),
    ...typedIn("The GM types", 0).map((line) => ["gm", line]),
    ...typedIn("With any activity", 0).map((code) =>
      /faces|free/.test(code) ? ["gm", `${withActivity(code)} character=Mira`] : ["ann", withActivity(code)],
    ),
  ])("%s can type: %s", async (who, line) => {
    await table.reset();
    const reply = await table[who](line);
    // Whatever changes something starts with its entry's number.
    if (LOOKS.test(line)) expect(reply).toMatch(/Mira|Ann|Bram|Rope|Day \d|map|Nothing/);
    else expect(reply).toMatch(/^#\d+ /);
  });
});
