import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { fold } from "../../engine/names.ts";
import { clipped } from "../../engine/words.ts";
import type { HouseRuleEntry } from "../../present/catalogue.ts";
import { isAt } from "../form/context.ts";
import { describeValue } from "../form/describe.ts";
import { SchemaField } from "../form/index.tsx";
import { ProblemNote } from "../form/problem.tsx";
import { withoutBlanks } from "../form/values.ts";
import { SearchBox } from "../form/widgets.tsx";
import { useSubmit } from "../hooks.ts";
import { type EditorContext, kindOf, pathOf } from "./context.ts";

interface RuleProps {
  editor: EditorContext;
  rule: HouseRuleEntry;
}

const MARKS = {
  "†": "Interlude's ruling, where the source is silent.",
  "‡": "From public implementations, not checked against the book.",
};

export function Mark({ rule: { mark } }: { rule: HouseRuleEntry }): ComponentChildren {
  return mark && <abbr title={MARKS[mark]}>{mark}</abbr>;
}

function RuleForm({ editor, rule, close }: RuleProps & { close(): void }): ComponentChildren {
  const schema = rule.schema;
  const [typed, setTyped] = useState<unknown>(editor.value[rule.id] ?? rule.default);
  const save = async (next: unknown, done: string): Promise<void> => {
    await editor.save(rule, next, `${done}: ${rule.title}.`);
    close();
  };
  const { form, run, problem } = useSubmit(() => {
    setTyped(withoutBlanks(typed));
    return save(withoutBlanks(typed), "Saved");
  });
  return (
    <form {...form} class="stack">
      <SchemaField
        schema={schema}
        label={schema.type === "boolean" ? "This holds" : schema.type === "array" ? "Entry" : "Value"}
        path={pathOf(rule)}
        value={typed}
        onChange={setTyped}
        problem={problem}
        required
        unlabelled={schema.type === "array" || schema.type === "object"}
      />
      <p class="hint">Default: {clipped(describeValue(schema, rule.default), 160)}</p>
      {!isAt(problem, pathOf(rule)) && <ProblemNote problem={problem} />}
      <div class="row">
        <button type="submit" class="primary">
          Save
        </button>
        {rule.id in editor.value && (
          <button type="button" onClick={() => run(() => save(undefined, "Back to the default"))}>
            Reset to default
          </button>
        )}
      </div>
    </form>
  );
}

function RuleRow({ editor, rule, first }: RuleProps & { first: boolean }): ComponentChildren {
  const [open, setOpen] = useState(first);
  const summary = useRef<HTMLElement>(null);
  const close = (): void => {
    setOpen(false);
    summary.current?.focus();
  };
  return (
    <details class="ruling" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary ref={summary}>
        <span>
          {rule.title}
          <Mark rule={rule} /> {rule.id in editor.value && <span class="badge own">Changed</span>}
        </span>
        <b>{clipped(describeValue(rule.schema, editor.value[rule.id] ?? rule.default) || "None", 60)}</b>
      </summary>
      {open && <RuleForm editor={editor} rule={rule} close={close} />}
    </details>
  );
}

/** Every marked number and list, under the first activity that it belongs to. `first` starts open. */
export function Defaults({ editor, first }: { editor: EditorContext; first?: string }): ComponentChildren {
  const { houseRules, activities } = editor.ruleset;
  const [search, setSearch] = useState("");
  const [changedOnly, setChangedOnly] = useState(false);
  const words = search.split(/\s+/).map(fold);
  const defaults = houseRules.filter((rule) => kindOf(rule) === "default");
  const groups = new Map<string, HouseRuleEntry[]>();
  for (const rule of defaults) {
    const group = activities.find((activity) => activity.houseRules.includes(rule.id))?.title ?? "General";
    const found = words.every((word) => fold(`${group} ${rule.title}`).includes(word));
    if (found && (!changedOnly || rule.id in editor.value)) groups.set(group, [...(groups.get(group) ?? []), rule]);
  }
  const marks = Object.entries(MARKS).filter(([mark]) => defaults.some((rule) => rule.mark === mark));
  return (
    <section class="card stack">
      <h2>Defaults</h2>
      <p class="hint">{marks.map(([mark, meaning]) => `${mark}\u00a0${meaning} `)}Pick one to change it.</p>
      <div class="fields">
        <div class="field">
          <SearchBox label="Search the defaults" value={search} onChange={setSearch} />
        </div>
        <label class="chip">
          <input type="checkbox" checked={changedOnly} onChange={() => setChangedOnly(!changedOnly)} />
          <span>Changed ({defaults.filter((rule) => rule.id in editor.value).length})</span>
        </label>
      </div>
      <p class={groups.size > 0 ? "unseen" : "hint"} role="status">
        {groups.size === 0 && "No default matches."}
      </p>
      <div class="stack">
        {[...groups].map(([group, rules]) => (
          <section key={group}>
            <h3 class="eyebrow">{group}</h3>
            {rules.map((rule) => (
              <RuleRow key={rule.id} editor={editor} rule={rule} first={rule.id === first} />
            ))}
          </section>
        ))}
      </div>
    </section>
  );
}
