import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { command } from "../../src/cli/command.ts";
import { resolve } from "../../src/index.ts";

const folder = mkdtempSync(join(tmpdir(), "interlude-command-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, contents) {
  writeFileSync(join(folder, name), `\ufeff${JSON.stringify(contents)}`);
  return join(folder, name);
}

async function run(...args) {
  const spies = (["log", "error"] as const).map((stream) => vi.spyOn(console, stream).mockImplementation(() => {}));
  const code = await command(args);
  const [out, err] = spies.map((spy) => spy.mock.calls.join("\n"));
  for (const spy of spies) spy.mockRestore();
  return { code, out, err };
}

test("With --json it prints the library's result, which has no link.", async () => {
  const expected = resolve("shadowdark", "learn", {
    character: { name: "Brim Qu'arkh", stats: { int: 14 } },
    options: { skill: "Old Elvish" },
    seed: "oak",
  });
  for (const args of [
    ["shadowdark", "learn", "Old Elvish", "name=Brim Qu'arkh", "int=14", "seed=oak", "--json"],
    ["--json", `shadowdark learn skill="Old Elvish" name="Brim Qu'arkh" int=14 seed=oak`],
  ]) {
    expect(JSON.parse((await run(...args)).out)).toEqual(expected);
  }
});

test("It prints the summary, the dice and the changes.", async () => {
  const { code, out } = await run("learn", "Elvish", "name=Mira", "int=14", "faces=9");
  expect(code).toBe(0);
  expect(out).toContain("Intelligence: 1d20+2 (9) = 11 against DC 18 ✗");
  expect(out).toContain("Elvish: DC 18 → 15");
});

test("Files give the characters, and with them the rule set.", async () => {
  const sheets = ["Ann", "Brim"].map((name) => file(name, { name, stats: { int: 9 }, coins: { gp: 60 } }));
  const { out } = await run(
    "carouse",
    "100",
    "--character",
    sheets[0],
    `--character=${sheets[1]}`,
    "faces=8,8",
    "--json",
  );
  expect(JSON.parse(out).party.map(({ name, coins, xp }) => [name, coins.gp, xp])).toEqual([
    ["Ann", 10, 4],
    ["Brim", 10, 4],
  ]);
});

test("A negative number is no flag.", async () => {
  expect(JSON.parse((await run("splat", "award", "-2", "sheet.xp=5", "--json")).out).character.xp).toBe(3);
});

test("A refusal goes to standard error, with exit code 1.", async () => {
  expect(await run("learn")).toEqual({
    code: 1,
    out: "",
    err: "That line leaves out a value: skill. Here is an example: shadowdark learn Elvish",
  });
  expect((await run("learn", "Elvish", "--character", join(folder, "absent"))).err).toContain("can't be read");
  expect((await run("learn", "Elvish", "--character", folder)).code).toBe(1);
});

test("Control characters in a name never reach the terminal.", async () => {
  const sheet = file("odd", { name: "\u001b[2JMi\u009bra\u202e", stats: {} });
  for (const more of [[], ["--json"], ["\u001b[2J=1", "x\u0007"]]) {
    const { out, err } = await run("learn", "Elvish", "--character", sheet, ...more);
    expect(out + err).not.toBe("");
    expect((out + err).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});

test.each([
  ["learn Elvish --help", "help learn"],
  ["roll -h", "help roll"],
  ["shadowdark --help", "help shadowdark"],
  ["help learn --help", "help learn"],
])("%s is %s, and rolls nothing.", async (line, same) => {
  expect(await run(...line.split(" "))).toEqual({ ...(await run(same)), code: 0 });
});
