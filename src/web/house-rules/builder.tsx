import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Fields } from "../../engine/run/activity.ts";
import type { HouseRuleEntry } from "../../present/catalogue.ts";
import { isAt, pathTo } from "../form/context.ts";
import { SchemaForm } from "../form/index.tsx";
import { fieldsOf } from "../form/schema.ts";
import { withKey, withoutBlanks } from "../values.ts";
import { Prose } from "../words.tsx";
import { type EditorContext, pathOf } from "./context.ts";
import { CONTROLS, withEditorHints } from "./controls.tsx";
import { withFieldLabel } from "./describe.ts";
import { Page, useSaveAndClose } from "./page.tsx";
import { ActivityPreview } from "./preview.tsx";

interface Part {
  readonly title: string;
  readonly keys: readonly string[];
}

/** The fields that no part names come first. */
const PARTS: readonly Part[] = [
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
function starterOf(rule: HouseRuleEntry): Fields {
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
  const all = (editor.value[rule.id] ?? []) as Fields[];
  const saved = all.find(({ id }) => encodeURIComponent(id as string) === step);
  const others = all.filter((other) => other !== saved);
  const definition = (editor.drafts[steps.join("/")] ?? saved ?? starterOf(rule)) as Fields;
  const root = pathTo(pathOf(rule), saved ? all.indexOf(saved) : all.length);
  const schema = withEditorHints(rule.schema.items ?? {});
  const examples = (rule.schema.examples ?? []).flat() as Fields[];

  const { finish, problem, clear } = useSaveAndClose(editor, rule, steps);
  const filled = (given: Fields): Part[] => PARTS.filter(({ keys }) => keys.some((key) => key in given));
  const [open, setOpen] = useState(() => filled(definition));
  const change = (next: Fields): void => {
    // With four degrees of success the rows mean something else, so the names that they started with go.
    const { outcomes } = next;
    const renames = next.degrees && !definition.degrees && Array.isArray(outcomes);
    const unnamed = (row: Fields): Fields =>
      /^(failure|success)$/.test(`${row.outcome}`) ? withKey(row, "outcome", undefined) : row;
    editor.setDraft(steps, renames ? { ...next, outcomes: outcomes.map(unnamed) } : next);
    clear();
  };
  const start = (example: Fields): void => {
    change(example);
    setOpen(filled(example));
    setTimeout(() => document.querySelector<HTMLElement>(`[name="${root}.title"]`)?.focus());
  };
  const save = (): void => {
    const next = withoutBlanks(definition);
    editor.setDraft(steps, next);
    finish(saved ? all.with(all.indexOf(saved), next) : [...all, next], `Saved: ${next.title}.`);
  };

  const form = (shows: (key: string) => boolean): ComponentChildren => (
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
  const faulty = PARTS.find(({ keys }) => keys.some((key) => isAt(problem, pathTo(root, key))));
  if (faulty && !open.includes(faulty)) setOpen([...open, faulty]);
  return (
    <div class="narrow">
      <Page
        editor={editor}
        steps={steps}
        title={saved ? `Edit ${saved.title}` : "Build an activity"}
        onSave={save}
        problem={problem && withFieldLabel(problem, root, schema, "The activity")}
        remove={!!saved && { label: "Remove", run: () => finish(others, `Removed: ${saved.title}.`) }}
      >
        {!definition.title &&
          examples.map((example) => (
            <div key={example.title} class="notice row spread">
              <p>
                <b>{example.title as string}.</b> {example.summary as string}
              </p>
              <button type="button" onClick={() => start(example)}>
                Start from this example
              </button>
            </div>
          ))}
        {form((key) => !inPart(key))}
        <ActivityPreview editor={editor} rule={rule} definition={withoutBlanks(definition)} />
        {PARTS.map((part) => (
          <details
            key={part.title}
            class={part.keys.length === 1 ? "part lone" : "part"}
            open={open.includes(part)}
            onToggle={({ currentTarget }) =>
              setOpen((now) => [...now.filter((other) => other !== part), ...(currentTarget.open ? [part] : [])])
            }
          >
            <summary>{part.title}</summary>
            {form((key) => part.keys.includes(key))}
          </details>
        ))}
        <details class="part">
          <summary>How formulas work</summary>
          <p class="hint">
            <Prose text={FORMULA_HELP} />
          </p>
        </details>
      </Page>
    </div>
  );
}
