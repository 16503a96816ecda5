import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { readCommand } from "../../src/chat/command/read.ts";
import { termsOf } from "../../src/chat/command/terms.ts";
import { VERBS } from "../../src/chat/linked/verbs/index.ts";
import { tableForLines } from "../support/chat-table.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

/** What one column of the tables with this first heading gives to type. */
function typedIn(heading, column, page = "docs/chat.md") {
  const tables = readFileSync(page, "utf8").split("\n\n");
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

test.each(typedIn("To give", 1, "docs/commands.md").filter((code) => code !== ";"))("%s can be typed.", (code) => {
  const [, opening] = OPENINGS.find(([pattern]) => pattern.test(code));
  expect(readCommand(termsOf(opening + code)).kind).toBe("activity");
});

// The examples that only `help` lists. `unlink` would take the campaign away from the tests after it.
const DOCUMENTED = [...typedIn("Anyone types", 0), ...typedIn("The GM types", 0)];
const OTHER_EXAMPLES = VERBS.filter(({ example }) => example !== "unlink" && !DOCUMENTED.includes(example));

describe("In a campaign", () => {
  let table: Awaited<ReturnType<typeof tableForLines>>;
  beforeAll(async () => {
    table = await tableForLines(worker, "slack");
  });

  test.each([
    ...typedIn("Anyone types", 0).map((line) => ["ann", line]),
    ...typedIn("The GM types", 0).map((line) => ["gm", line]),
    ...OTHER_EXAMPLES.map(({ gm, example }) => [gm ? "gm" : "ann", example]),
    ...typedIn("An activity", 0).map((line) => [/^(award|Wolves)/.test(line) ? "gm" : "ann", line]),
    ...typedIn("With any activity", 0).map((code) => ["gm", `carouse 100 ${code}`]),
  ])("%s can type: %s", async (who, line) => {
    await table.reset();
    expect(await table[who](line)).not.toMatch(
      /nothing was changed|takes no "|can't be used|leaves out|could be talk|failed on/,
    );
  });
});
