import type { ComponentChildren } from "preact";
import type { Odds } from "../../engine/run/odds.ts";
import { formatMoney } from "../../engine/sheet/money.ts";
import { listed, percent } from "../../engine/words.ts";
import { inWords } from "../words.tsx";

type Spread = Odds["distributions"][string];

const MAX_NAMED = 4;
const MAX_BARS = 24;
const TITLES: Record<string, string> = { cp: "Coins", xp: "XP" };

function amount(measure: string, value: number): string {
  const size = Math.abs(value);
  const sign = value < 0 ? "−" : value > 0 && measure in TITLES ? "+" : "";
  return sign + (measure === "cp" ? formatMoney(Math.round(size)) : Math.round(size * 10) / 10);
}

function barsOf(spread: Spread): number[] {
  if (spread.length <= MAX_BARS) return spread.map(({ chance }) => chance);
  const [min = 0, max = 0] = [spread[0]?.value, spread.at(-1)?.value];
  const bars = Array<number>(MAX_BARS).fill(0);
  for (const { value, chance } of spread) {
    const at = Math.round(((value - min) / (max - min)) * (MAX_BARS - 1));
    bars[at] = (bars[at] ?? 0) + chance;
  }
  return bars;
}

function Chances({ chances }: { chances: [label: string, chance: number][] }): ComponentChildren {
  return (
    <dl class="outcomes">
      {chances.map(([label, chance]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            <svg aria-hidden="true">
              <rect width={`${chance * 100}%`} height="100%" />
            </svg>
            <b>{percent(chance)}</b>
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Goes in a `.measure`. Without `labels`, a screen reader passes over it. */
export function Bars({ heights, labels }: { heights: readonly number[]; labels?: string[] }): ComponentChildren {
  const tallest = Math.max(...heights);
  return (
    <svg
      viewBox={`0 0 ${heights.length} 1`}
      preserveAspectRatio="none"
      role="img"
      aria-label={labels?.join(", ")}
      aria-hidden={!labels}
    >
      {heights.map((height, at) => (
        <rect key={at} x={at + 0.06} width={0.88} y={1 - height / tallest} height={height / tallest}>
          {labels && <title>{labels[at]}</title>}
        </rect>
      ))}
    </svg>
  );
}

function Measure(props: { name: string; spread: Spread; mean: number; drawn: boolean }): ComponentChildren {
  const { name, spread, mean, drawn } = props;
  if (name.startsWith("chanceOf"))
    return (
      <p>
        {inWords(name)} <b>{percent(mean)}</b>
      </p>
    );
  const varies = spread.length > 1;
  return (
    <div class="measure">
      <p>
        {TITLES[name] ?? inWords(name)} <b>{amount(name, mean)}</b> {varies && "on average"}
      </p>
      {drawn && spread.length <= MAX_NAMED && (
        <Chances chances={spread.map(({ value, chance }) => [amount(name, value), chance])} />
      )}
      {drawn && spread.length > MAX_NAMED && (
        <>
          <Bars heights={barsOf(spread)} />
          <p class="hint row spread">
            <span>{amount(name, spread[0]?.value ?? 0)}</span>
            <span class="unseen">to</span>
            <span>{amount(name, spread.at(-1)?.value ?? 0)}</span>
          </p>
        </>
      )}
    </div>
  );
}

/** `whose` names the character whose coins and XP are measured, when there are several. */
export function OddsChart({ odds, whose }: { odds: Odds; whose?: string }): ComponentChildren {
  const outcomes = Object.entries(odds.outcomes).filter(([, chance]) => chance > 0);
  const measures = Object.entries(odds.distributions).filter(([, spread]) => spread.some(({ value }) => value !== 0));
  const [drawn] = measures.find(([, spread]) => spread.length > 1) ?? [];
  const personal = measures.flatMap(([name]) => (whose ? (TITLES[name] ?? []) : []));
  return (
    <>
      {outcomes.length === 1 && measures.length === 0 && <p>The outcome is certain.</p>}
      {outcomes.length > 1 && <Chances chances={outcomes.map(([outcome, chance]) => [inWords(outcome), chance])} />}
      <div class="measures">
        {measures.map(([name, spread]) => (
          <Measure key={name} name={name} spread={spread} mean={odds.expected[name] ?? 0} drawn={name === drawn} />
        ))}
      </div>
      {(personal.length > 0 || !odds.exact) && (
        <p class="hint">
          {personal.length > 0 && `${listed(personal)} are ${whose}'s. `}
          {!odds.exact && "These odds are an estimate."}
        </p>
      )}
    </>
  );
}

/** The chances of death and of running out of food, which a form shows beside its button. */
export function risksOf({ outcomes, expected }: Odds): string[] {
  const risks = { "that the food runs out": expected.chanceOfRunningOut, "that someone dies": outcomes.dead };
  return Object.entries(risks).flatMap(([what, chance]) => (chance ? `${percent(chance)} ${what}` : []));
}
