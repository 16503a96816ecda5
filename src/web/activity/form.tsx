import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Fields } from "../../engine/run/activity.ts";
import type { Odds } from "../../engine/run/odds.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { formatMoney } from "../../engine/sheet/money.ts";
import type { ActivityEntry } from "../../present/catalogue.ts";
import { Problem } from "../api.ts";
import { type Hidden, hasFieldFor } from "../form/field.tsx";
import { SchemaForm } from "../form/index.tsx";
import { ProblemNote } from "../form/problem.tsx";
import { isComplete, type Schema } from "../form/schema.ts";
import { DOUBLE_TAP_MS, ignoreSecondClick, useAction, useAnswer } from "../hooks.ts";
import { withoutBlanks } from "../values.ts";
import { inUnits } from "../words.tsx";
import { type Attempt, facesOf, ROLL_SETTINGS } from "./attempt.ts";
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
  /** Goes above the options. */
  children?: ComponentChildren;
}

/** One activity: its rule, options, odds and button. Key it by the activity. */
export function ActivityForm(props: ActivityFormProps): ComponentChildren {
  const { activity, party, options, onOptions, hidden } = props;
  const [rollSettings, setRollSettings] = useState<Fields>({});
  const { run, busy, problem: refused, clear } = useAction();
  const attempt: Attempt = {
    activity: activity.id,
    options: withoutBlanks(options),
    repeat: rollSettings.repeat as number,
  };

  const question = JSON.stringify([attempt, party, props.context]);
  // What was just done often can't be done again, and a refusal is no way to greet a result.
  const [done, setDone] = useState<{ plan: string; question: string }>();
  const plan = JSON.stringify([attempt, party.map(({ name }) => name)]);
  const resting = done?.plan === plan && done.question !== question;
  const ready = props.odds && !resting && party.length > 0 && isComplete(activity.options, attempt.options, hidden);
  const { answer, stale } = useAnswer(ready ? question : undefined, async () => props.odds?.(attempt), ODDS_DELAY_MS);
  const odds = answer instanceof Problem ? undefined : answer;
  const problem = refused ?? (answer instanceof Problem && !stale ? answer : undefined);
  const placed =
    hasFieldFor(problem, activity.options as Schema, "options", hidden) ||
    hasFieldFor(problem, ROLL_SETTINGS, "", hidden);
  useEffect(clear, [question, rollSettings.faces, rollSettings.seed]);

  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (refused) form.current?.querySelector(".problem")?.scrollIntoView({ block: "center" });
  }, [refused]);

  // A quick server answers between the taps of a double tap, so being busy is not guard enough.
  const rolledAt = useRef(-DOUBLE_TAP_MS);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (done?.plan === plan && event.timeStamp - rolledAt.current < DOUBLE_TAP_MS) return;
    onOptions(attempt.options);
    setDone({ plan, question });
    run(async () => {
      const outcome = await props.roll({
        ...attempt,
        seed: rollSettings.seed as string,
        faces: facesOf(rollSettings.faces),
      });
      if (outcome instanceof Problem) return outcome;
      rolledAt.current = event.timeStamp;
      // Dice on the table are good for one roll.
      return setRollSettings({ ...rollSettings, faces: undefined });
    });
  };

  return (
    <form ref={form} class="card stack activity" aria-label={activity.title} onSubmit={submit}>
      <div class="stack tight">
        <div class="row">
          <h2>{activity.title}</h2>
          {activity.spends > 0 && <span class="badge">{inUnits(activity.spends, props.unit)}</span>}
          {odds && odds.cost > 0 && <span class="badge cost">Costs {formatMoney(odds.cost)}</span>}
        </div>
        <p>{activity.summary}</p>
        <Rule activity={activity} />
      </div>
      <div class="terms">
        <div class="stack">
          {props.children}
          <SchemaForm
            schema={activity.options}
            root="options"
            value={options}
            onChange={onOptions}
            problem={problem}
            party={party}
            hidden={hidden}
            quiet
            more={
              <SchemaForm
                schema={ROLL_SETTINGS}
                root=""
                value={rollSettings}
                onChange={setRollSettings}
                problem={problem}
                hidden={hidden}
                quiet
              />
            }
          />
        </div>
        {odds && (
          <section class="odds stack tight" aria-label="Odds" aria-busy={stale}>
            <h3 class="eyebrow">Odds</h3>
            <OddsChart odds={odds} whose={party.length > 1 ? party[0]?.name : undefined} />
          </section>
        )}
        {props.odds && resting && (
          <button type="button" class="quiet again" onClick={() => setDone(undefined)}>
            Show the odds of another go
          </button>
        )}
      </div>
      <div class="stack tight launch">
        {!placed && <ProblemNote problem={problem} />}
        <button type="submit" class="primary go" aria-busy={busy} onClick={ignoreSecondClick}>
          {props.verb ?? "Roll"}
        </button>
      </div>
    </form>
  );
}
