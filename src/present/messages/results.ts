import type { Roll } from "../../engine/dice/dice.ts";
import type { Refusal } from "../../engine/refusal.ts";
import type { Time } from "../../engine/run/activity.ts";
import type { FreeRoll } from "../../engine/run/free-roll.ts";
import type { Odds } from "../../engine/run/odds.ts";
import type { ActivityInput } from "../../engine/run/request.ts";
import type { Change } from "../../engine/sheet/changes.ts";
import { formatMoney } from "../../engine/sheet/money.ts";
import { capitalised, grouped, percent } from "../../engine/words.ts";
import { describeFaces, describeRoll } from "../roll.ts";
import { untoldStory } from "../story.ts";
import type { Message, Section } from "./message.ts";

const MAX_FACES = 12;
/** A longer list of dice is shown only on the linked page. */
const MAX_ROLLS = 8;

interface ResultParts {
  readonly summary: string;
  readonly story?: readonly string[];
  readonly rolls?: readonly Roll[];
  readonly changes?: readonly Change[];
  readonly time?: Time;
}

/** Amounts of one are left out, as most activities take one period or one downtime activity. */
function timeLines(time: Time): string[] {
  const spans = Object.entries(time).flatMap(([unit, amount = 0]) => (amount > 1 ? `${amount} ${unit}` : []));
  return spans.length > 0 ? [`Time taken: ${spans.join(", ")}`] : [];
}

export function resultMessage(
  title: string,
  { summary, story = [], rolls = [], changes = [], time = {} }: ResultParts,
  maxRolls = MAX_ROLLS,
): Message {
  const named = new Set([...rolls, ...changes].map(({ by }) => by).filter(Boolean)).size > 1;
  const sections: Section[] = [
    { heading: "Story", lines: untoldStory({ summary, story }), long: true },
    {
      heading: "Changes",
      lines: [...timeLines(time), ...changes.map(({ by, text }) => (named ? `${by}: ${text}` : text))],
    },
    {
      heading: "Dice",
      lines: rolls.length > maxRolls ? [] : rolls.map((roll) => describeRoll(roll, { named, maxFaces: MAX_FACES })),
    },
  ];
  return { title, text: summary, sections };
}

export function rollMessage({ summary, rolls }: FreeRoll): Message {
  return { title: summary, text: `Dice: ${describeFaces(rolls.flatMap(({ faces }) => faces))}` };
}

function meanLine([measure, mean]: [string, number]): string {
  if (measure.startsWith("chanceOf"))
    return `${capitalised(measure.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`))}: ${percent(mean)}`;
  if (measure === "cp") return `Coins: ${mean > 0 ? "+" : ""}${formatMoney(Math.round(mean))}`;
  return `${measure === "xp" ? "XP" : capitalised(measure)}: ${Math.round(mean * 100) / 100}`;
}

export function oddsMessage(title: string, { outcomes, expected, cost, samples, margin = 0 }: Odds): Message {
  const chances = Object.entries(outcomes)
    .filter(([, chance]) => chance < 1)
    .map(([outcome, chance]) => `${capitalised(outcome)}: ${percent(chance)}`);
  const means = Object.entries(expected).filter(([, mean]) => mean !== 0);
  return {
    title: `Odds: ${title}`,
    text: cost > 0 ? `It costs ${formatMoney(cost)}.` : undefined,
    sections: [
      { heading: "Outcomes", lines: chances },
      { heading: "On average", lines: means.map(meanLine) },
    ],
    footer: samples
      ? `From ${grouped(samples)} samples, give or take ${percent(margin)}.`
      : "Exact. Nothing was rolled.",
  };
}

/** Leaves "options." out of a refusal, because nobody types that in a command. */
export function typedDetail({ detail }: Pick<Refusal, "detail">): string {
  return detail.replace(/^(?:options|character)\./, "");
}

export function titleOf({ ruleset, activity }: Pick<ActivityInput, "ruleset" | "activity">): string {
  return `${activity.title} (${ruleset.title})`;
}
