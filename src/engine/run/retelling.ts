import { nameOf } from "../names.ts";
import { type Amount, amountsOf, fieldOf, partOf, type Rules } from "../sheet/amounts.ts";
import type { Effect } from "../sheet/effects.ts";
import { signedSum } from "../sheet/goods.ts";
import { COPPER_IN, wholeCopper } from "../sheet/money.ts";
import { listed, namesOf } from "../words.ts";
import { type Narration, takingPart } from "./activity.ts";
import type { ActivityInput } from "./request.ts";
import type { Turn } from "./turn.ts";

type Telling = Omit<Narration, "veiled">;

/** How much of an amount these effects add in all. */
function totalOf(amount: Amount, effects: readonly Effect[]): number {
  const isOfIt = (effect: Effect): boolean =>
    effect.field === fieldOf(amount) && (effect.kind !== "add" || effect.key === partOf(amount));
  const total = effects.reduce((sum, effect) => sum + (isOfIt(effect) && "amount" in effect ? effect.amount : 0), 0);
  return amount.form === "worth" ? wholeCopper(total * COPPER_IN.gp) : total;
}

/** What the turns gained or cost in all, such as "+63 gp" and "+2 XP". A pool can also be set, so it has no total. */
function gainsIn(effects: readonly Effect[], { ruleset, house }: Rules): string[] {
  const sums = amountsOf(ruleset, house)
    .filter(({ form }) => form !== "pool")
    .sort((a, b) => Number(b.form === "purse") - Number(a.form === "purse"))
    .map((amount) => ({ amount, by: totalOf(amount, effects) }));
  const contacts = effects.flatMap((effect) =>
    effect.kind === "put" && effect.field === "contacts" ? nameOf(effect.entry) : [],
  );
  const met = new Set(contacts).size;
  return [...sums.filter(({ by }) => by !== 0).map(signedSum), ...(met > 1 ? [`dealings with ${met} contacts`] : [])];
}

function tallyOf(outcomes: readonly string[]): string {
  const kinds = [...new Set(outcomes)];
  return kinds.length < 2
    ? ""
    : ` (${kinds.map((kind) => `${kind} ${outcomes.filter((each) => each === kind).length}`).join(", ")})`;
}

/** A line for each turn, with a run of the same line told once. */
function linesOf(tellings: readonly Telling[]): string[] {
  const runs: { line: string; times: number }[] = [];
  for (const { summary } of tellings) {
    const last = runs.at(-1);
    if (last?.line === summary) last.times++;
    else runs.push({ line: summary, times: 1 });
  }
  return runs.map(({ line, times }) => (times > 1 ? `${line} (${times} times)` : line));
}

/** A sentence for each member on what their time cost over all the turns, such as their living costs. */
function tellExpenses(turns: readonly Turn[]): string[] {
  return (turns[0]?.expenses ?? []).flatMap((expense, member) => {
    const cost = turns.reduce((sum, { expenses }) => sum + (expenses[member]?.cost ?? 0), 0);
    const spent = turns.reduce((sum, turn) => sum + turn.spent, 0);
    return expense?.tell(cost, spent) ?? [];
  });
}

/** One summary and story for all the turns. `outcomes` are left out where they are secret. */
export function retold(
  { ruleset, house, activity, party }: ActivityInput,
  turns: readonly Turn[],
  tellings: readonly Telling[],
  { notes, outcomes = [] }: { notes: Iterable<string>; outcomes?: readonly string[] },
): Telling {
  const { summary: last, story, details } = tellings.at(-1) as Telling;
  const expenses = tellExpenses(turns);
  if (turns.length === 1) return { summary: [last, ...expenses, ...notes].join(" "), story, details };
  const effects = turns.flatMap((turn) => turn.effects);
  const totals = gainsIn(effects, { ruleset, house });
  // Where work builds up, its last turn says how far it got in all.
  const buildsUp =
    totals.length === 0 || turns.at(-1)?.resolution.finished || effects.some(({ field }) => field === "projects");
  const sentences = [
    `${namesOf(takingPart(activity, party))}: ${activity.title}, ${turns.length} times${tallyOf(outcomes)}.`,
    ...(totals.length > 0 ? [`In all: ${listed(totals)}.`] : []),
    ...expenses,
    ...(buildsUp ? [`The last time: ${last}`] : []),
  ];
  return { summary: [...sentences, ...notes].join(" "), story: linesOf(tellings), details };
}
