import type { Message } from "../../present/messages/message.ts";
import { isNotation } from "../command/read.ts";
import type { Subject } from "../command/subject.ts";
import { onlyHelp, openingOf, takeImplied, takeSubjects, takeWord, unknownSubject } from "../command/subject.ts";
import type { Term } from "../command/terms.ts";
import { badCommand } from "../command/terms.ts";
import { keywordOf, wordsAndPairs } from "../command/words.ts";
import { act } from "./acting.ts";
import type { ChannelCampaign, Chat } from "./channel-campaign.ts";
import { chatIn } from "./channel-campaign.ts";
import { help } from "./help.ts";
import { answerTo } from "./questions.ts";
import { rewordings } from "./rewording.ts";
import type { Verb } from "./verb.ts";
import { perform } from "./verb.ts";
import { CORE_VERBS, VERBS, verbsNamed } from "./verbs/index.ts";

type Reading = () => Promise<Message> | Message;

function verbReading(chat: Chat, terms: readonly Term[], among: readonly Verb[]): Reading | undefined {
  const chosen = verbsNamed(terms, among).find(
    ({ verb, word, terms: rest }) => onlyHelp(rest) || (verb.fits?.(wordsAndPairs(rest)[0], chat, word) ?? true),
  );
  return chosen && (() => (onlyHelp(chosen.terms) ? help(chat, terms) : perform(chat, chosen)));
}

function activityReading(
  chat: Chat,
  [[found], rest]: [Subject[], readonly Term[]],
  odds: boolean,
): Reading | undefined {
  return (
    found &&
    (() => (onlyHelp(rest) ? help(chat, [{ value: found.activity.id }]) : act(chat, found.activity, rest, odds)))
  );
}

/** What the opening words stand for. Of the verbs, only the core ones win over an activity of the GM's own. */
function readingOf(
  chat: Chat,
  terms: readonly Term[],
  { odds, mayBeVerb }: { odds: boolean; mayBeVerb: boolean },
): Reading | undefined {
  const activity = activityReading(chat, takeSubjects(terms, chat.subjects), odds);
  const isCore = CORE_VERBS.some(({ id }) => id === keywordOf(terms[0]));
  const verb = mayBeVerb && (isCore || !activity) ? verbReading(chat, terms, VERBS) : undefined;
  return verb ?? activity ?? activityReading(chat, takeImplied(terms, chat.subjects), odds);
}

/** Carries out a command in a linked channel. Throws a `Refusal`. */
export async function linkedMessage(campaign: ChannelCampaign, terms: readonly Term[]): Promise<Message> {
  const [isHelp, topic] = takeWord(terms, "help");
  const { odds, ruleset = campaign.ruleset, rest } = openingOf(topic);
  // A roll on made-up stats would pass for one of the campaign's.
  if (ruleset !== campaign.ruleset) throw badCommand(`This channel's campaign plays ${campaign.ruleset.title}.`);
  const chat = await chatIn(campaign);
  if (onlyHelp(rest)) return help(chat, []);
  if (isHelp || rest.length === 0) return help(chat, rest);

  const line = isNotation(rest) ? [{ value: "roll" }, ...rest] : rest;
  const how = { odds, mayBeVerb: rest.length === terms.length || isNotation(rest) };
  const asTyped = readingOf(chat, line, how);
  if (asTyped) return asTyped();
  const answer = answerTo(chat, line);
  if (answer?.[0]?.value === "help") return help(chat, answer.slice(1));
  // Only a verb may answer a question. An activity of the GM's own that shares its name would be rolled.
  const looking = answer && verbReading(chat, answer, VERBS);
  if (looking) return looking();
  for (const wording of answer ? [] : rewordings(chat, line)) {
    const reading = readingOf(chat, wording, how);
    if (reading) return reading();
  }
  throw unknownSubject(rest, chat.subjects, ["help", "odds", "buy", "travel", ...VERBS.map(({ id }) => id)]);
}
