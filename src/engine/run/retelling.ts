import { nameOf } from "../names.ts";
import type { Effect } from "../sheet/effects.ts";
import { formatMoney } from "../sheet/money.ts";
import { listed, namesOf, signed } from "../words.ts";
import type { Narration } from "./activity.ts";
import { takingPart } from "./activity.ts";
import type { ActivityInput } from "./request.ts";
import type { Turn } from "./turn.ts";

type Telling = Omit<Narration, "veiled">;

/** What the turns gained or cost in all, such as "+63 gp" and "+2 XP". */
function totalsOf(effects: readonly Effect[]): string[] {
  const sum = (field: string): number =>
    effects.reduce((total, effect) => total + (effect.field === field && "amount" in effect ? effect.amount : 0), 0);
  const [coins, xp, rations, contacts] = [
    sum("coins"),
    sum("xp"),
    sum("rations"),
    effects.filter(({ kind, field }) => kind === "put" && field === "contacts"),
  ];
  const met = new Set(contacts.map((effect) => "entry" in effect && nameOf(effect.entry))).size;
  const totals = [
    coins !== 0 && `${coins > 0 ? "+" : ""}${formatMoney(coins)}`,
    xp !== 0 && `${signed(xp)} XP`,
    rations !== 0 && `${signed(rations)} rations`,
    met > 1 && `dealings with ${met} contacts`,
  ];
  return totals.filter((total) => total !== false);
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

/** A sentence for each who paid for their time, such as living costs, over all the turns. */
function tellExpenses(turns: readonly Turn[]): string[] {
  return (turns[0]?.expenses ?? []).flatMap((expense, member) => {
    const cost = turns.reduce((sum, { expenses }) => sum + (expenses[member]?.cost ?? 0), 0);
    const spent = turns.reduce((sum, turn) => sum + turn.spent, 0);
    return expense?.tell(cost, spent) ?? [];
  });
}

/** One summary and story for all the turns. `outcomes` are left out where they are secret. */
export function retold(
  { activity, party }: ActivityInput,
  turns: readonly Turn[],
  tellings: readonly Telling[],
  { notes, outcomes = [] }: { notes: Iterable<string>; outcomes?: readonly string[] },
): Telling {
  const { summary: last, story, details } = tellings.at(-1) as Telling;
  const closing = [...tellExpenses(turns), ...notes];
  if (turns.length === 1) return { summary: [last, ...closing].join(" "), story, details };
  const effects = turns.flatMap((turn) => turn.effects);
  const totals = totalsOf(effects);
  // Where work builds up, its last turn says how far it got in all.
  const buildsUp =
    totals.length === 0 || turns.at(-1)?.resolution.finished || effects.some(({ field }) => field === "projects");
  const sentences = [
    `${namesOf(takingPart(activity, party))}: ${activity.title}, ${turns.length} times${tallyOf(outcomes)}.`,
    ...(totals.length > 0 ? [`In all: ${listed(totals)}.`] : []),
    ...(buildsUp ? [`In the end: ${last}`] : []),
  ];
  return { summary: [...sentences, ...closing].join(" "), story: linesOf(tellings), details };
}
