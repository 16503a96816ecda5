// Other ways to read a line whose opening words are no command. They are tried in order.

import { beginningWith, findNamed } from "../../engine/names.ts";
import { own } from "../../engine/records.ts";
import { takeAmounts } from "../command/amounts.ts";
import type { Term } from "../command/terms.ts";
import { badCommand } from "../command/terms.ts";
import { keywordOf, pairsFor, wordsAndPairs } from "../command/words.ts";
import type { Chat } from "./channel-campaign.ts";

const SPEAKERS = ["i", "we", "i'd", "i'll", "i'm", "im", "we'll", "we're", "me"];
const COURTESIES = ["please", "pls", "lets", "let's", "ok", "okay", "oops", "just", "also", "now"];
const INTENTIONS = ["want", "wanna", "would", "like", "gonna", "going", "will", "to", "keep", "time"];

const IRREGULAR_VERBS: Readonly<Record<string, string>> = {
  ate: "eat",
  bought: "buy",
  drank: "drink",
  gave: "give",
  got: "get",
  lit: "burn",
  paid: "pay",
  slept: "sleep",
  sold: "sell",
  spent: "spend",
  went: "go",
};

/** From the GM, "Mira gets 3 xp" is an award. */
const RECEIVING = ["get", "earn", "receive", "gain", "find"];

/** These take their character first, and then a note. */
const LEAVING_PLAY = ["die", "dead", "retire"];

const TIME_PASSING = /^(?:pass|passes|passed|later)$/;

/** A verb as it was typed, and then its possible plain forms: "spends", "used" and "carousing" among them. */
function formsOf(verb: Term): string[] {
  const word = keywordOf(verb);
  const stem = word.replace(/(?:s|ed|ing)$/, "");
  const forms = [word, own(IRREGULAR_VERBS, word) as string | undefined, stem, `${stem}e`, word.replace(/es$/, "")];
  return [...new Set([...forms, stem.replace(/(.)\1$/, "$1")])].filter((form) => form !== undefined);
}

/** "I bought a rope" and "Wren buys a rope" as "buy a rope", with whoever does it. */
export function rewordings(chat: Chat, terms: readonly Term[]): Term[][] {
  const [words, pairs] = wordsAndPairs(terms);
  if (words.terms.length > 1 && TIME_PASSING.test(words.keywords.at(-1) ?? ""))
    return [[{ value: "advance" }, ...words.terms.slice(0, -1), ...pairs]];
  while (words.terms.length > 1 && words.takeFirst(...SPEAKERS, ...COURTESIES, ...INTENTIONS));
  const typedName = words.takeName((text) => chat.names.isName(text.replace(/'s$/, "")))?.replace(/'s$/, "");
  const name = typedName && chat.names.plain(typedName);
  if (name) words.takeFirst("is", "has", "each", "all");
  const [verb, ...rest] = words.terms;
  if (!verb) return name ? [[{ value: findNamed(chat.parties, name) ? "party" : "sheet" }, { value: name }]] : [];

  const forms = formsOf(verb);
  const isGm = chat.you?.role === "gm";
  if (name && /^[-+]\d/.test(verb.value))
    return [[{ value: "gain" }, verb, ...rest, ...pairsFor({ character: name }), ...pairs]];
  if (name && isGm && ["at", "in"].includes(keywordOf(verb))) {
    words.takeLast("now");
    return [[{ value: "move" }, { value: name, closed: true }, { value: "to" }, ...words.terms.slice(1), ...pairs]];
  }
  if (name && isGm && forms.some((form) => RECEIVING.includes(form))) {
    const isGroup = !chat.characters.some((character) => beginningWith(name, [character]).length > 0);
    if (isGroup && takeAmounts(words, ["coins"], { hasItems: true }).coins !== undefined) {
      throw badCommand(
        `Do they get those coins each, or between them? Give the total, as in: award 30 gp to ${typedName}`,
      );
    }
    return [[{ value: "award" }, { value: name, closed: true }, ...rest, ...pairs]];
  }
  if (name && forms.some((form) => LEAVING_PLAY.includes(form))) {
    return forms.map((value) => [{ value }, { value: name, closed: true }, ...rest, ...pairs]);
  }
  if (forms.includes("get") && !chat.subjects.some(({ activity }) => activity.id === "get")) {
    throw badCommand('To pay for something, write "buy". If it was found or given, write "gain".');
  }
  return forms.map((value) => [{ value }, ...rest, ...pairsFor({ character: name }), ...pairs]);
}
