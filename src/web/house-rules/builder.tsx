import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { isRecord } from "../../engine/records.ts";
import type { HouseRuleEntry } from "../../present/catalogue.ts";
import { FormPart } from "../disclosure.tsx";
import { isAt, pathTo } from "../form/context.ts";
import { withFieldLabel } from "../form/describe.ts";
import { SchemaForm } from "../form/index.tsx";
import { fieldsOf } from "../form/schema.ts";
import { type FormValues, withKey, withoutBlanks } from "../form/values.ts";
import { useSubmit } from "../hooks.ts";
import { Prose } from "../words.tsx";
import { customActivities, type EditorContext, pathOf } from "./context.ts";
import { CONTROLS, withEditorHints } from "./controls.tsx";
import { closePage, DraftPage } from "./draft-page.tsx";
import { ActivityPreview } from "./preview.tsx";

/** The fields that no part names come first. */
const PARTS: readonly { title: string; keys: readonly string[] }[] = [
  { title: "Rolls and outcomes", keys: ["rolls", "degrees", "outcomes"] },
  { title: "Cost, time and requirements", keys: ["cost", "spends", "time", "uses", "requires"] },
  { title: "After every attempt", keys: ["always"] },
  { title: "Progress toward a goal", keys: ["stages"] },
  { title: "What the player chooses", keys: ["inputs"] },
  { title: "Tables of numbers", keys: ["lookups"] },
  { title: "Complications", keys: ["complication"] },
  { title: "Company and secrecy", keys: ["group", "secret"] },
];

const FORMULA_HELP =
  "Any amount can be a formula with + − * / and brackets, such as `stake*2` or `5+2d10`. It can use your inputs, `level`, an ability's modifier such as `cha`, and `party` for the number who take part. Outcomes can also use `total`, `successes` and `degree`. The functions are `min`, `max`, `floor`, `ceil` and your own tables of numbers.";

/** A new activity starts as one check, with a row for its failure and a row for its success. */
function starterOf(rule: HouseRuleEntry): FormValues {
  const roll = rule.schema.items?.properties?.rolls?.items ?? {};
  const [key = "", checks] = fieldsOf(roll).find(([, field]) => field.enum) ?? [];
  return {
    rolls: [{ [key]: checks?.enum?.[0], dc: 12 }],
    outcomes: [
      { min: 0, outcome: "failure" },
      { min: 1, outcome: "success" },
    ],
  };
}

interface Props {
  editor: EditorContext;
  rule: HouseRuleEntry;
  /** The id of a saved activity, or anything else for a new one. */
  step: string;
}

export function Builder({ editor, rule, step }: Props): ComponentChildren {
  const steps = [rule.id, step];
  const all = customActivities(editor.ruleset, editor.value);
  const saved = all.find(({ id }) => id === step);
  const definition = [editor.draftAt(...steps), saved && { ...saved }].find(isRecord) ?? starterOf(rule);
  const root = pathTo(pathOf(rule), saved ? all.indexOf(saved) : all.length);
  const schema = withEditorHints(rule.schema.items ?? {});
  const examples = (rule.schema.examples ?? []).flat().filter(isRecord);

  const { form, problem, clear } = useSubmit(async () => {
    const next = withoutBlanks(definition);
    editor.setDraft(steps, next);
    await editor.save(
      rule,
      saved ? all.map((each) => (each === saved ? next : each)) : [...all, next],
      `Saved: ${next.title}.`,
    );
    closePage(editor, steps);
  });
  const remove = saved && {
    label: "Remove",
    work: () =>
      editor.save(
        rule,
        all.filter((other) => other !== saved),
        `Removed: ${saved.title}.`,
      ),
  };
  // Starting from an example draws the parts afresh, so that those which it fills are open.
  const [examplesTaken, setExamplesTaken] = useState(0);
  const change = (next: FormValues): void => {
    // With four degrees of success the rows mean something else, so their starting names are removed.
    const { outcomes } = next;
    const renames = next.degrees && !definition.degrees && Array.isArray(outcomes);
    const unnamed = (row: FormValues): FormValues =>
      /^(failure|success)$/.test(`${row.outcome}`) ? withKey(row, "outcome", undefined) : row;
    editor.setDraft(steps, renames ? { ...next, outcomes: outcomes.map(unnamed) } : next);
    clear();
  };
  const start = (example: FormValues): void => {
    change(example);
    setExamplesTaken(examplesTaken + 1);
    setTimeout(() => document.querySelector<HTMLElement>(`[name="${root}.title"]`)?.focus());
  };

  const fieldsWhere = (shows: (key: string) => boolean): ComponentChildren => (
    <SchemaForm
      schema={schema}
      root={root}
      value={definition}
      onChange={change}
      hidden={(key) => !shows(key)}
      problem={problem}
      controls={CONTROLS}
      quiet
    />
  );
  const inPart = (key: string): boolean => PARTS.some(({ keys }) => keys.includes(key));
  return (
    <div class="narrow">
      <DraftPage
        editor={editor}
        steps={steps}
        title={saved ? `Edit ${saved.title}` : "Build an activity"}
        form={form}
        problem={problem && withFieldLabel(problem, root, schema, "The activity")}
        remove={remove}
      >
        {!definition.title &&
          examples.map((example) => (
            <div key={example.title} class="notice row spread">
              <p>
                <b>{`${example.title}.`}</b> {`${example.summary}`}
              </p>
              <button type="button" onClick={() => start(example)}>
                Start from this example
              </button>
            </div>
          ))}
        {fieldsWhere((key) => !inPart(key))}
        <ActivityPreview editor={editor} rule={rule} definition={withoutBlanks(definition)} />
        {PARTS.map(({ title, keys }) => (
          <FormPart
            key={`${title} ${examplesTaken}`}
            label={title}
            lone={keys.length === 1}
            startsOpen={keys.some((key) => key in definition)}
            hasProblem={keys.some((key) => isAt(problem, pathTo(root, key)))}
          >
            {fieldsWhere((key) => keys.includes(key))}
          </FormPart>
        ))}
        <FormPart label="How formulas work">
          <p class="hint">
            <Prose text={FORMULA_HELP} />
          </p>
        </FormPart>
      </DraftPage>
    </div>
  );
}
