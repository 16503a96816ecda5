import { readFile, stat } from "node:fs/promises";
import { type Command, type Given, readCommand } from "../chat/command/read.ts";
import { openingOf, takeWord } from "../chat/command/subject.ts";
import { badCommand, type Term, termsOf, typedValue } from "../chat/command/terms.ts";
import { checkFileSize } from "../chat/limits.ts";
import { fieldsOfRefusal, orThrow, Refusal } from "../engine/refusal.ts";
import { freeRoll } from "../engine/run/free-roll.ts";
import { oddsOf } from "../engine/run/odds.ts";
import { play, resultOf } from "../engine/run/run.ts";
import { quoted } from "../engine/words.ts";
import { textOf } from "../importers/text.ts";
import { type Message, oneLine } from "../present/messages/message.ts";
import { oddsMessage, resultMessage, rollMessage, titleOf, typedDetail } from "../present/messages/results.ts";
import { plainText } from "../present/messages/terminal.ts";
import { findRuleset } from "../rules/index.ts";

interface Flags {
  readonly words: string[];
  readonly files: string[];
}

const HELP = ["--help", "-h"];

/** This does not use `parseArgs`, which would take the -2 of `award -2` for a flag. */
function flagsOf(args: readonly string[]): Flags {
  const flags: Flags = { words: [], files: [] };
  const rest = args.filter((arg) => arg !== "--json" && !HELP.includes(arg));
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    const [flag, attached] = /^--character(?:=(.*))?$/s.exec(arg) ?? [];
    const file = flag && (attached ?? rest.shift());
    if (flag && !file) throw badCommand("--character needs a file.");
    if (file) flags.files.push(file);
    else flags.words.push(arg);
  }
  return flags;
}

/** A single argument is a whole command. If there are several, each is one term whose quotes the shell has removed. */
function termsIn(words: readonly string[]): Term[] {
  const requoted = words.map((word, place) => {
    const [, key = "", value = word] = /^([^\s=]+=)(.*)$/s.exec(word) ?? [];
    return place === 0 || /^["“]/.test(value) || !/\s/.test(value) ? word : key + typedValue(value);
  });
  return termsOf(requoted.join(" "));
}

async function textIn(file: string): Promise<string> {
  const unreadable = (error: Error): never => {
    throw badCommand(`${quoted(file)} can't be read: ${error.message}`);
  };
  checkFileSize((await stat(file).catch(unreadable)).size);
  return textOf(await readFile(file).catch(unreadable));
}

async function givenIn(files: readonly string[], terms: readonly Term[]): Promise<Given> {
  if (files.length === 0) return {};
  const { importCharacter } = await import("../importers/index.ts");
  const named = openingOf(terms).ruleset;
  const imports = [];
  for (const file of files) imports.push(orThrow(importCharacter(await textIn(file), { ruleset: named?.id })));
  for (const warning of imports.flatMap(({ warnings }) => warnings)) console.error(oneLine(warning));
  const party = imports.map(({ character }) => character);
  const ruleset = orThrow(findRuleset(imports[0]?.ruleset ?? ""));
  return party.length > 1 ? { party, ruleset } : { character: party[0], ruleset };
}

function withSeed(message: Message, { seed }: { seed?: string }): Message {
  return { ...message, footer: seed === undefined ? undefined : `seed=${typedValue(seed)}` };
}

function carryOut(command: Command): [json: unknown, Message] {
  if (command.kind === "help") return [{ help: plainText(command.help) }, command.help];
  if (command.kind === "roll") {
    const rolled = orThrow(freeRoll(command.request));
    return [rolled, withSeed(rollMessage(rolled), rolled)];
  }
  const { parsed } = command;
  if (command.kind === "odds") {
    const odds = orThrow(oddsOf(parsed));
    return [odds, oddsMessage(titleOf(parsed), odds)];
  }
  const result = resultOf(parsed, orThrow(play(parsed, parsed.diceInput)));
  return [result, withSeed(resultMessage(titleOf(parsed), result, Infinity), result)];
}

/** JSON leaves these controls as they are, and some terminals obey them. */
function jsonText(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Runs one chat-style command, and gives the exit code. */
export async function command(args: string[]): Promise<number> {
  const json = args.includes("--json");
  try {
    const { words, files } = flagsOf(args);
    const typed = termsIn(words);
    const terms = args.some((arg) => HELP.includes(arg)) ? [{ value: "help" }, ...takeWord(typed, "help")[1]] : typed;
    const [value, message] = carryOut(readCommand(terms, { ...(await givenIn(files, terms)), prefix: "interlude " }));
    console.log(json ? jsonText(value) : plainText(message));
    return 0;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (json) console.log(jsonText(fieldsOfRefusal(error)));
    console.error(oneLine(typedDetail(error)));
    return 1;
  }
}
