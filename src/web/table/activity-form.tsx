import type { Options } from "../../engine/run/activity.ts";
import "../activity/activity.css";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Fields } from "../../engine/run/activity.ts";
import type { NeededDie } from "../../engine/run/dice-needed.ts";
import type { Odds } from "../../engine/run/odds.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import { listed } from "../../engine/words.ts";
import type { ActivityEntry } from "../../present/catalogue.ts";
import type { Attempt } from "../activity/attempt.ts";
import { facesTyped, HandDice } from "../activity/hand-dice.tsx";
import { OddsChart, risksOf } from "../activity/odds.tsx";
import { Rule } from "../activity/rule.tsx";
import { Problem } from "../api.ts";
import { type Hidden, hasFieldFor } from "../form/field.tsx";
import { SchemaForm } from "../form/index.tsx";
import { ProblemNote } from "../form/problem.tsx";
import { fieldsOf, isComplete, type Schema } from "../form/schema.ts";
import { DOUBLE_TAP_MS, ignoreSecondClick, useAction, useAnswer } from "../hooks.ts";
import { partsOf, withFieldLabel } from "../house-rules/describe.ts";
import { usuallyRolls } from "../rulesets.ts";
import { useDraftFor } from "../store/drafts.ts";
import { withoutBlanks } from "../values.ts";
import { inUnits, unitExplained } from "../words.tsx";
import type { Table, TableCharacter, TableEntry } from "./table.ts";

const ODDS_DELAY_MS = 300;

/** The field of the sheet that may be out of date, by the code of a refusal. */
const SHEET_FIELDS: Record<string, string> = {
  "cannot-afford": "coins",
  "not-held": "items",
  "no-tool": "items",
  "no-recipe": "recipes",
  "not-proficient": "proficiencies",
  "no-stronghold": "strongholds",
  "unknown-contact": "contacts",
  "too-little-xp": "xp",
  "not-enough-xp": "xp",
  "no-rations": "rations",
};

interface Draft {
  options: Options;
  settings: Fields;
  /** What has been typed for each die that was rolled by hand. */
  dice: string[];
}

export interface ActivityFormProps<Entry extends TableEntry> {
  table: Table<Entry>;
  activity: ActivityEntry;
  /** Who takes part, the actor first. */
  party: readonly TableCharacter[];
  /** The options that the form starts with. */
  initial?: Options;
  /** Options that are chosen elsewhere on the screen, such as on a map. They are sent, and get no field here. */
  given?: Options;
  /** Leaves an option or a setting, such as `repeat`, out of the form. It is then not sent. */
  hidden?: Hidden;
  /** Replaces the words on the button. */
  verb?: string | ((attempt: Attempt) => string | undefined);
  hideOdds?: boolean;
  /** Keeps this form's draft apart from that of the same activity on another screen. */
  draftName?: string;
  /** Is told of each change that the user makes to the options. */
  onOptions?(options: Options): void;
  /** Replaces `table.act`. */
  submit?(attempt: Attempt): Promise<Entry | Problem>;
  /** Showing the result is up to the caller. */
  onDone?(entry: Entry): void;
  /** Goes above the button. */
  children?: ComponentChildren;
}

/** What the button costs: "30 gp and 1 activity". */
function costInWords(odds: Odds | undefined, unit: string, times: unknown): string {
  const { cost = 0, spends = 0 } = { ...odds };
  const words = listed([...(cost > 0 ? [formatMoney(cost)] : []), ...(spends > 0 ? [inUnits(spends, unit)] : [])]);
  return words && Number(times) > 1 ? `${words} the first time, of up to ${times}` : words;
}

/** `doneAt` is the time at which the form last succeeded. */
function Form<Entry extends TableEntry>(props: ActivityFormProps<Entry> & { doneAt: number }): ComponentChildren {
  const { table, activity, party, given = {}, initial = {} } = props;
  const [draft, setDraft] = useDraftFor<Draft>(
    table.id,
    props.draftName ?? `activity:${activity.id}`,
    party.map(({ id }) => id).join(),
  );
  const { options, settings, dice: typedDice } = draft ?? { options: initial, settings: {}, dice: [] };
  const change = (part: Partial<Draft>): void => {
    setDraft({ options, settings, dice: typedDice, ...part });
    if (part.options) props.onOptions?.(part.options);
  };

  const isHidden: Hidden = (key, field) =>
    key in given || !table.takesOption(key, field) || !!props.hidden?.(key, field);
  const optionFields = fieldsOf(activity.options)
    .filter(([key, field]) => !isHidden(key, field))
    .sort(([a], [b]) => Number(b === activity.main) - Number(a === activity.main));
  const settingFields = Object.entries(table.settingsFor(activity)).filter(
    ([key, field]) => !props.hidden?.(key, field),
  );
  const optionSchema: Schema = { properties: Object.fromEntries(optionFields), required: activity.options.required };
  const settingSchema: Schema = { properties: Object.fromEntries(settingFields) };
  const shownOf = (values: Fields, { properties = {} }: Schema): Fields =>
    withoutBlanks(Object.fromEntries(Object.entries(values).filter(([key]) => key in properties)));

  const faces = facesTyped(typedDice);
  const attempt: Attempt = {
    ...shownOf(settings, settingSchema),
    activity: activity.id,
    options: { ...shownOf(options, optionSchema), ...given },
    faces,
  };
  const question = JSON.stringify([attempt, party, table.houseRules]);
  const isReady = !props.hideOdds && party.length > 0 && isComplete(optionSchema, attempt.options);
  const {
    answer: odds,
    problem: refusal,
    stale,
  } = useAnswer(isReady ? question : undefined, () => table.odds(party, attempt), ODDS_DELAY_MS);
  // The fields for dice must stay while one of them holds a mistake.
  const dice = useRef<readonly NeededDie[]>([]);
  dice.current = odds?.dice ?? (faces ? dice.current : []);

  const { run, busy, problem: refused, clear } = useAction();
  useEffect(clear, [question]);
  const foreseen = stale ? undefined : refusal;
  // A form that nobody has touched shows no error.
  const problem = refused ?? (draft && foreseen);
  const suggestion = (refused ?? foreseen)?.suggestion;
  const isPlaced = hasFieldFor(refused, optionSchema, "options") || hasFieldFor(refused, settingSchema, "");
  const sheetField = SHEET_FIELDS[problem?.code ?? ""] ?? "";
  const faulty = party.find(({ sheet }) => problem?.detail.includes(sheet.name)) ?? party[0];
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (refused) form.current?.querySelector(".problem")?.scrollIntoView({ block: "center" });
  }, [refused]);

  const submit = (event: Event): void => {
    event.preventDefault();
    // A quick server answers between the taps of a double tap, so being busy is not guard enough.
    if (!draft && Date.now() - props.doneAt < DOUBLE_TAP_MS) return;
    // Blank rows are not sent, so they go first, to keep a refusal beside the row that it names.
    if (draft) change({ options: withoutBlanks(options) });
    run(async () => {
      if (party.length === 0) return new Problem("Pick who takes part.");
      const entry = await (props.submit?.(attempt) ?? table.act(party, attempt));
      if (entry instanceof Problem) return entry;
      setDraft(undefined);
      return props.onDone?.(entry);
    });
  };

  const isFolded = ([key, field]: [string, Schema]): boolean =>
    !!field.advanced && !optionSchema.required?.includes(key);
  const foldedFields = [...optionFields.filter(isFolded), ...settingFields];
  const folded = partsOf({ properties: Object.fromEntries(foldedFields) }, { ...options, ...settings });
  if (faces) folded.push("Dice rolled by hand");
  const unfolded = Object.fromEntries(
    Object.entries(options).filter(([key]) => !foldedFields.some(([other]) => other === key)),
  );

  const rollsDice = odds?.dice ? odds.dice.length > 0 : usuallyRolls(table.ruleset, activity);
  const named = typeof props.verb === "function" ? props.verb(attempt) : props.verb;
  const verb = named ?? (rollsDice ? "Roll" : activity.title);
  const cost = costInWords(stale ? undefined : odds, table.ruleset.unit, attempt.repeat);
  const risks = odds ? risksOf(odds) : [];
  const costId = useId();
  const sheets = party.map(({ sheet }) => sheet);
  return (
    <form ref={form} class="card stack activity" aria-label={activity.title} onSubmit={submit}>
      <div class="stack tight">
        <h2>{activity.title}</h2>
        <p>{activity.summary}</p>
      </div>
      <div class="terms">
        <div class="stack">
          <SchemaForm
            schema={optionSchema}
            root="options"
            value={options}
            onChange={(next) => change({ options: next })}
            problem={refused}
            party={sheets}
            quiet
            more={
              <>
                <SchemaForm
                  schema={settingSchema}
                  root=""
                  value={settings}
                  onChange={(next) => change({ settings: next })}
                  problem={refused}
                  quiet
                />
                {table.takesDice && dice.current.length > 0 && (
                  <HandDice dice={dice.current} typed={typedDice} onChange={(next) => change({ dice: next })} />
                )}
              </>
            }
          />
          {props.children}
          <div class="stack tight launch">
            {!isPlaced && (
              <ProblemNote problem={problem && withFieldLabel(problem, "options", optionSchema, activity.title)} />
            )}
            {problem?.code === "cannot-afford" && sheets.length > 1 && (
              <p class="hint">
                Purses: {listed(sheets.map(({ name, coins }) => `${name} ${formatMoney(worth(coins))}`))}.
              </p>
            )}
            {suggestion && (
              <button type="button" onClick={() => change({ options: { ...options, ...suggestion.options } })}>
                {suggestion.label}
              </button>
            )}
            {faulty && table.ruleset.character.properties?.[sheetField] && (
              <p class="hint">
                If {faulty.sheet.name}'s sheet is out of date,{" "}
                <a href={table.editAddress(faulty.id, sheetField)}>change it</a>.
              </p>
            )}
            {risks.length > 0 && <p class="notice">The chance is {listed(risks)}.</p>}
            {folded.length > 0 && (
              <p class="hint row spread">
                Also set: {folded.join("; ")}.
                <button
                  type="button"
                  class="quiet"
                  onClick={() => setDraft({ options: unfolded, settings: {}, dice: [] })}
                >
                  Clear
                </button>
              </p>
            )}
            <div class="row">
              <button
                type="submit"
                class="primary go"
                aria-describedby={costId}
                aria-busy={busy}
                onClick={ignoreSecondClick}
              >
                {verb}
              </button>
              <b id={costId} class="cost">
                {cost}
              </b>
            </div>
            {!!odds?.spends && table.ruleset.unit !== "days" && <p class="hint">{unitExplained(table.ruleset.unit)}</p>}
          </div>
        </div>
        {odds && rollsDice && (
          <section class="odds stack tight" aria-label="Odds" aria-busy={stale}>
            <h3 class="eyebrow">Odds</h3>
            <OddsChart odds={odds} whose={sheets.length > 1 ? sheets[0]?.name : undefined} />
          </section>
        )}
      </div>
      <Rule activity={activity} />
    </form>
  );
}

/** One activity: its options, cost, odds and button. It starts afresh after it succeeds, and for other characters. */
export function ActivityForm<Entry extends TableEntry>(props: ActivityFormProps<Entry>): ComponentChildren {
  const subject = [props.activity.id, ...props.party.map(({ id }) => id)].join();
  const [done, setDone] = useState({ subject, at: 0 });
  const onDone = (entry: Entry): void => {
    setDone({ subject, at: Date.now() });
    props.onDone?.(entry);
  };
  return <Form key={subject + done.at} {...props} doneAt={done.subject === subject ? done.at : 0} onDone={onDone} />;
}
