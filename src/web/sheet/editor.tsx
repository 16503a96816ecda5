import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Fields } from "../../engine/run/activity.ts";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { Problem } from "../api.ts";
import { SchemaForm } from "../form/index.tsx";
import { fieldsOf, type Schema } from "../form/schema.ts";
import { useAction } from "../hooks.ts";
import { withoutBlanks } from "../values.ts";

interface Props {
  ruleset: RulesetEntry;
  /** What the form starts from: `{}` for a new character. */
  sheet: object;
  /** A returned `Problem` is shown beside its field, which it names as `character.…`. */
  onSave(sheet: Fields): Promise<unknown>;
  onCancel(): void;
}

const FIRST = ["name", "level", "xp", "rations"];

/** As on a printed sheet: the heading, the groups of figures, odd figures, gear and other lists, and notes. */
function rank([key, { type, properties, control }]: [string, Schema]): number {
  if (FIRST.includes(key)) return 0;
  if (properties) return 1;
  if (key === "items") return 3;
  if (control === "long-text") return 5;
  return type === "array" || type === "object" ? 4 : 2;
}

export function SheetEditor({ ruleset, sheet, onSave, onCancel }: Props): ComponentChildren {
  const [draft, setDraft] = useState(sheet as Fields);
  const { run, busy, problem } = useAction();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const wanting = problem ? "[aria-invalid=true]" : "name" in sheet ? undefined : "input";
    const input = wanting && form.current?.querySelector<HTMLElement>(wanting);
    if (input) input.focus();
    else if (problem) form.current?.querySelector(".problem")?.scrollIntoView({ block: "center" });
    else form.current?.focus({ preventScroll: true });
  }, [problem]);

  const properties = Object.fromEntries(fieldsOf(ruleset.character).sort((a, b) => rank(a) - rank(b)));
  const save = (event: Event): void => {
    event.preventDefault();
    setDraft(withoutBlanks(draft));
    run(async () =>
      `${draft.name ?? ""}`.trim()
        ? onSave(withoutBlanks(draft))
        : new Problem("Give the character a name.", "character.name"),
    );
  };
  return (
    <form ref={form} class="stack" aria-label="Character sheet" tabIndex={-1} onSubmit={save}>
      <SchemaForm
        schema={{ properties, required: ruleset.character.required }}
        root="character"
        value={draft}
        onChange={setDraft}
        problem={problem}
      />
      <div class="row pinned">
        <button type="submit" class="primary" aria-busy={busy}>
          Save
        </button>
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </form>
  );
}
