import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Options } from "../../engine/run/activity.ts";
import type { NeededDie } from "../../engine/run/dice-needed.ts";
import type { Odds } from "../../engine/run/odds.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import { listed } from "../../engine/words.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { facesTyped, HandDice } from "../activity/hand-dice.tsx";
import { OddsChart, risksOf } from "../activity/odds.tsx";
import { FullRule } from "../activity/rule.tsx";
import { Problem } from "../api.ts";
import { describeFields, withFieldLabel } from "../form/describe.ts";
import { type Hidden, hasFieldFor } from "../form/field.tsx";
import { SchemaForm } from "../form/index.tsx";
import { ProblemNote } from "../form/problem.tsx";
import { fieldsOf, isComplete, isFolded, type Schema } from "../form/schema.ts";
import { type FormValues, withoutBlanks } from "../form/values.ts";
import { DOUBLE_TAP_MS, ignoreSecondClick, TYPING_DELAY_MS, useAnswer, useSubmit } from "../hooks.ts";
import { usuallyRolls } from "../rulesets.ts";
import { useDraftFor } from "../store/drafts.ts";
import { inUnits, unitExplained } from "../words.tsx";
import type { Attempt, Table, TableCharacter } from "./table.ts";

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
  settings: FormValues;
  /** What has been typed for each die that was rolled by hand. */
  dice: string[];
}

export interface ActivityFormProps {
  table: Table;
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
  /** Does the activity, and shows its result. */
  submit(attempt: Attempt): Promise<unknown>;
  /** Goes above the button. */
  children?: ComponentChildren;
}

/** What the button costs: "30 gp and 1 activity". */
function costInWords(odds: Odds | undefined, ruleset: RulesetEntry, times = 1): string {
  const { cost = 0, spends = 0 } = { ...odds };
  const words = listed([
    ...(cost > 0 ? [formatMoney(cost)] : []),
    ...(spends > 0 ? [inUnits(spends, ruleset.unit)] : []),
  ]);
  return words && times > 1 ? `${words} the first time, of up to ${times}` : words;
}

/** Shows the purses of a party that can't pay, and links to the field of a sheet that may be out of date. */
function SheetAdvice({
  table,
  party,
  problem,
}: { problem: Problem } & Pick<ActivityFormProps, "table" | "party">): ComponentChildren {
  const field = SHEET_FIELDS[problem.code] ?? "";
  const named = party.find(({ sheet }) => problem.detail.includes(sheet.name)) ?? party[0];
  return (
    <>
      {field === "coins" && party.length > 1 && (
        <p class="hint">
          Purses: {listed(party.map(({ sheet }) => `${sheet.name} ${formatMoney(worth(sheet.coins))}`))}.
        </p>
      )}
      {named && table.ruleset.character.properties?.[field] && (
        <p class="hint">
          If {named.sheet.name}'s sheet is out of date, <a href={table.editAddress(named.id, field)}>change it</a>.
        </p>
      )}
    </>
  );
}

interface FormProps extends ActivityFormProps {
  /** The time at which the form last succeeded. */
  doneAt: number;
  onDone(): void;
}

function Form(props: FormProps): ComponentChildren {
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
  const shownOf = (values: FormValues, { properties = {} }: Schema): FormValues =>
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
  } = useAnswer(isReady ? question : undefined, () => table.odds(party, attempt), TYPING_DELAY_MS);
  // The fields for dice must stay while one of them holds a mistake.
  const dice = useRef<readonly NeededDie[]>([]);
  dice.current = odds?.dice ?? (faces ? dice.current : []);

  const {
    form,
    busy,
    problem: refused,
    clear,
  } = useSubmit(async () => {
    // A quick server answers between the taps of a double tap, so being busy does not stop the second tap.
    if (!draft && Date.now() - props.doneAt < DOUBLE_TAP_MS) return;
    // Blank rows are not sent. Removing them here too keeps a refusal beside the row that it names.
    if (draft) change({ options: withoutBlanks(options) });
    if (party.length === 0) throw new Problem("Pick who takes part.");
    await props.submit(attempt);
    setDraft(undefined);
    props.onDone();
  });
  useEffect(clear, [question]);
  const foreseen = stale ? undefined : refusal;
  // A form that nobody has touched shows no error.
  const problem = refused ?? (draft && foreseen);
  const suggestion = (refused ?? foreseen)?.suggestion;
  const isPlaced = hasFieldFor(refused, optionSchema, "options") || hasFieldFor(refused, settingSchema, "");

  const foldedFields = [...optionFields.filter((field) => isFolded(optionSchema, field)), ...settingFields];
  const folded = describeFields({ properties: Object.fromEntries(foldedFields) }, { ...options, ...settings });
  if (faces) folded.push("Dice rolled by hand");
  const unfolded = Object.fromEntries(
    Object.entries(options).filter(([key]) => !foldedFields.some(([other]) => other === key)),
  );

  const rollsDice = odds?.dice ? odds.dice.length > 0 : usuallyRolls(table.ruleset, activity);
  const named = typeof props.verb === "function" ? props.verb(attempt) : props.verb;
  const verb = named ?? (rollsDice ? "Roll" : activity.title);
  const cost = costInWords(stale ? undefined : odds, table.ruleset, attempt.repeat);
  const risks = odds ? risksOf(odds) : [];
  const costId = useId();
  const sheets = party.map(({ sheet }) => sheet);
  return (
    <form {...form} class="card stack activity" aria-label={activity.title}>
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
            {suggestion && (
              <button type="button" onClick={() => change({ options: { ...options, ...suggestion.options } })}>
                {suggestion.label}
              </button>
            )}
            {problem && <SheetAdvice table={table} party={party} problem={problem} />}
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
      <FullRule activity={activity} />
    </form>
  );
}

/** One activity: its options, cost, odds and button. It starts afresh after it succeeds, and for other characters. */
export function ActivityForm(props: ActivityFormProps): ComponentChildren {
  const subject = [props.activity.id, ...props.party.map(({ id }) => id)].join();
  const [done, setDone] = useState({ subject, at: 0 });
  const onDone = (): void => setDone({ subject, at: Date.now() });
  return <Form key={subject + done.at} {...props} doneAt={done.subject === subject ? done.at : 0} onDone={onDone} />;
}
