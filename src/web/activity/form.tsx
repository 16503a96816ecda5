import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Fields } from "../../engine/run/activity.ts";
import type { NeededDie } from "../../engine/run/dice-needed.ts";
import type { Odds } from "../../engine/run/odds.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import { listed } from "../../engine/words.ts";
import type { ActivityEntry } from "../../present/catalogue.ts";
import { Problem } from "../api.ts";
import { type Hidden, hasFieldFor } from "../form/field.tsx";
import { SchemaForm } from "../form/index.tsx";
import { ProblemNote } from "../form/problem.tsx";
import { isComplete, type Schema } from "../form/schema.ts";
import { DOUBLE_TAP_MS, ignoreSecondClick, useAction, useAnswer } from "../hooks.ts";
import { withFieldLabel } from "../house-rules/describe.ts";
import { withoutBlanks } from "../values.ts";
import { inUnits } from "../words.tsx";
import { type Attempt, ROLL_SETTINGS } from "./attempt.ts";
import { facesTyped, HandDice } from "./hand-dice.tsx";
import { OddsChart } from "./odds.tsx";
import { Rule } from "./rule.tsx";

const ODDS_DELAY_MS = 300;

export interface ActivityFormProps {
  activity: ActivityEntry;
  /** The rule set's `unit`. */
  unit: string;
  /** Who takes part, the actor first. */
  party: readonly Character[];
  options: Fields;
  onOptions(options: Fields): void;
  /** Absent: no odds are shown. They are asked for again when the form, the party or `context` changes. */
  odds?(attempt: Attempt): Promise<Odds | Problem>;
  context?: unknown;
  /** A returned `Problem` is shown beside its field. Showing the result is up to the caller. */
  roll(attempt: Attempt): Promise<unknown>;
  /** Options to leave out of the form. It is also asked about `repeat`, `faces` and `seed`. */
  hidden?: Hidden;
  /** The button's words. */
  verb?: string;
  /** Nothing has been typed yet, so options that the rules would refuse are replaced by those that they suggest. */
  isUntouched?: boolean;
  /** Goes under a refusal by the rules, to say where the sheet can be mended. */
  mend?: ComponentChildren;
  /** Goes above the options. */
  children?: ComponentChildren;
}

/** One activity: its rule, options, odds and button. Key it by the activity. */
export function ActivityForm(props: ActivityFormProps): ComponentChildren {
  const { activity, party, options, onOptions, hidden } = props;
  const [rollSettings, setRollSettings] = useState<Fields>({});
  const [handDice, setHandDice] = useState<string[]>([]);
  const { run, busy, problem: refused, clear } = useAction();
  const faces = facesTyped(handDice);
  const repeat = rollSettings.repeat as number | undefined;
  const attempt: Attempt = { activity: activity.id, options: withoutBlanks(options), repeat, faces };
  const question = JSON.stringify([attempt, party, props.context]);

  const ready = props.odds && party.length > 0 && isComplete(activity.options, attempt.options, hidden);
  const { answer, stale } = useAnswer(ready ? question : undefined, async () => props.odds?.(attempt), ODDS_DELAY_MS);
  const odds = answer instanceof Problem ? undefined : answer;
  // The fields for dice must not vanish while one of them holds a slip.
  const dice = useRef<readonly NeededDie[]>([]);
  dice.current = odds?.dice ?? (faces ? dice.current : []);

  // What was just done often can't be done again, and a refusal is no way to greet a result.
  const [done, setDone] = useState<string>();
  const plan = JSON.stringify([attempt.options, party.map(({ name }) => name)]);
  const foreseen = answer instanceof Problem && !stale && done !== plan ? answer : undefined;
  const problem = refused ?? foreseen;
  const placed =
    hasFieldFor(refused, activity.options as Schema, "options", hidden) ||
    hasFieldFor(refused, ROLL_SETTINGS, "", hidden);
  useEffect(clear, [question, rollSettings.seed]);
  const takeSuggestion = (): void => onOptions({ ...options, ...problem?.suggestion?.options });
  useEffect(() => {
    // Who pays for whom is for the players to say.
    if (props.isUntouched && foreseen?.suggestion && `${activity.main}` in foreseen.suggestion.options)
      takeSuggestion();
  }, [foreseen]);

  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (refused) form.current?.querySelector(".problem")?.scrollIntoView({ block: "center" });
  }, [refused]);

  // A quick server answers between the taps of a double tap, so being busy is not guard enough.
  const rolledAt = useRef(-DOUBLE_TAP_MS);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (event.timeStamp - rolledAt.current < DOUBLE_TAP_MS && done === plan) return;
    onOptions(attempt.options);
    run(async () => {
      const outcome = await props.roll({ ...attempt, seed: rollSettings.seed as string | undefined });
      if (outcome instanceof Problem) return outcome;
      rolledAt.current = event.timeStamp;
      setDone(plan);
      // Dice on the table are good for one roll.
      return setHandDice([]);
    });
  };

  const times = typeof repeat === "number" && repeat > 1 ? repeat : undefined;
  const inForce = [
    times && `up to ${times} times`,
    rollSettings.seed && `with the seed “${rollSettings.seed}”`,
    faces && "with your own dice",
  ].filter(Boolean);
  const reset = (): void => {
    setRollSettings({});
    setHandDice([]);
  };
  const rollsNothing = odds?.dice?.length === 0;

  return (
    <form ref={form} class="card stack activity" aria-label={activity.title} onSubmit={submit}>
      <div class="stack tight">
        <div class="row">
          <h2>{activity.title}</h2>
          {activity.spends > 0 && <span class="badge">{inUnits(activity.spends, props.unit)}</span>}
          {odds && odds.cost > 0 && (
            <span class="badge cost">
              Costs {formatMoney(odds.cost)}
              {times && ` the first time, of up to ${times}`}
            </span>
          )}
        </div>
        <p>{activity.summary}</p>
        <Rule activity={activity} />
      </div>
      <div class="terms">
        <div class="stack">
          {props.children}
          {party.length > 1 && !activity.gm && !activity.journey && (
            <p class="hint">
              Purses: {listed(party.map(({ name, coins }) => `${name} ${formatMoney(worth(coins))}`))}.
            </p>
          )}
          <SchemaForm
            schema={activity.options}
            root="options"
            value={options}
            onChange={onOptions}
            problem={refused}
            party={party}
            hidden={hidden}
            quiet
            more={
              <>
                <SchemaForm
                  schema={ROLL_SETTINGS}
                  root=""
                  value={rollSettings}
                  onChange={setRollSettings}
                  problem={refused}
                  hidden={(key, field) => (key === "seed" && rollsNothing) || !!hidden?.(key, field)}
                  quiet
                />
                {dice.current.length > 0 && !hidden?.("faces", {}) && (
                  <HandDice dice={dice.current} typed={handDice} onChange={setHandDice} />
                )}
              </>
            }
          />
        </div>
        {odds && (
          <section class="odds stack tight" aria-label="Odds" aria-busy={stale}>
            <h3 class="eyebrow">Odds</h3>
            <OddsChart odds={odds} whose={party.length > 1 ? party[0]?.name : undefined} />
          </section>
        )}
      </div>
      <div class="stack tight launch">
        {!placed && (
          <ProblemNote
            problem={problem && withFieldLabel(problem, "options", activity.options as Schema, activity.title)}
          />
        )}
        {problem?.suggestion && (
          <button type="button" onClick={takeSuggestion}>
            {problem.suggestion.label}
          </button>
        )}
        {problem?.status === 422 && !problem.suggestion && props.mend}
        {inForce.length > 0 && (
          <p class="hint row spread">
            This is done {listed(inForce as string[])}.
            <button type="button" class="quiet" onClick={reset}>
              Clear
            </button>
          </p>
        )}
        <button type="submit" class="primary go" aria-busy={busy} onClick={ignoreSecondClick}>
          {props.verb ?? "Roll"}
        </button>
      </div>
    </form>
  );
}
