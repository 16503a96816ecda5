// A question, or a request to see something, is answered by a command that only looks. A wrong guess changes nothing.

import type { Term } from "../command/terms.ts";
import { Words } from "../command/words.ts";
import type { Chat } from "./channel-campaign.ts";

const OPENING =
  /^(?:how|what|what'?s|who|who'?s|when|which|where|where'?s|is|are|am|do|does|did|has|have|can|any|anything|show|list|see|view|check|look|my|our|current)\b/;

/** The command for each topic. The first that fits is taken. */
const TOPICS: readonly [command: string, about: RegExp][] = [
  ["help", /^what can (?:i|we|you) do\b/],
  ["waiting", /\b(?:approv\w*|pending|waiting|requests?|queue)\b/],
  ["stash", /\b(?:stash|party (?:gold|funds?|money|loot))\b/],
  ["prices", /\b(?:costs?|prices?|buy|shop|sale|sells?|how much (?:is|are|for))\b/],
  ["contacts", /\b(?:contacts?|i know)\b/],
  ["log", /\b(?:log|history|did \w+ do|happened)\b/],
  ["map", /\b(?:map|far(?! along)|near|nearby|around)\b/],
  ["where", /\b(?:where|location)\b/],
  ["date", /\b(?:day|date|today|time)\b/],
  ["party", /\b(?:who|who'?s|party|parties|characters|everyone|roster|downtime)\b/],
  ["inventory", /\b(?:gold|gp|money|coins?|gear|items?|inv|inventory|carry\w*|rations?|stuff|bag|many)\b/],
  ["sheet", /\b(?:sheet|stats?|character|xp|hp|health|level|learn\w*|progress|skills?|doing|along)\b/],
];

const ABOUT_ONE_CHARACTER = ["contacts", "log", "inventory", "sheet"];
const NO_PART_OF_AN_ITEM =
  /^(?:how|much|what|what'?s|is|are|do|does|can|i|we|you|a|an|the|for|of|to|in|at|it|me|here|there|any|town|buy|costs?|prices?|shop|sale|sells?|show|list|see|check|view)$/;

function asTerms(...words: readonly (string | undefined)[]): Term[] {
  return words.flatMap((value) => (value ? { value } : []));
}

/** The terms of the command that answers a line, if the line is a question. */
export function answerTo({ names, subjects }: Chat, terms: readonly Term[]): Term[] | undefined {
  const keywords = new Words([...terms]).keywords;
  const text = keywords.join(" ");
  if (!OPENING.test(text) && !terms.at(-1)?.value.endsWith("?")) return undefined;

  const name = keywords.map((word) => word.replace(/'s$/, "")).find(names.isName);
  const [topic = name && "sheet"] = TOPICS.find(([, about]) => about.test(text)) ?? [];
  // "carousing" stands for "carouse".
  const mentioned = subjects.find(({ activity }) =>
    keywords.some((word) => word.startsWith(activity.id.replace(/e$/, ""))),
  );
  if (mentioned && (!topic || topic === "prices" || text.startsWith("how do")))
    return asTerms("help", mentioned.activity.id);
  if (!topic) return undefined;
  if (topic === "prices") return asTerms(topic, ...keywords.filter((word) => !NO_PART_OF_AN_ITEM.test(word)));
  return asTerms(topic, ABOUT_ONE_CHARACTER.includes(topic) ? name : undefined);
}
