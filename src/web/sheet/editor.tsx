import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Fields } from "../../engine/run/activity.ts";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { Problem } from "../api.ts";
import { SchemaForm } from "../form/index.tsx";
import { fieldsOf, type Schema } from "../form/schema.ts";
import { useAction } from "../hooks.ts";
import { useDraft } from "../store/drafts.ts";
import { withoutBlanks } from "../values.ts";
import { withEdits } from "./edits.ts";

interface Props {
  ruleset: RulesetEntry;
  /** What the form starts from: `{}` for a new character. */
  sheet: object;
  /** A returned `Problem` is shown beside its field, which it names as `character.…`. */
  onSave(sheet: Fields): Promise<unknown>;
  onCancel(): void;
  /** Where its unsaved changes are kept. */
  draft: readonly [scope: string, name: string];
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

function problemWith(draft: Fields, before: Fields): Problem | undefined {
  if (!`${draft.name ?? ""}`.trim()) return new Problem("Give the character a name.", "character.name");
  const { current, max } = (draft.hp ?? {}) as Fields;
  const isOver = Number(current) > Number(max) && !dequal(draft.hp, before.hp);
  return isOver ? new Problem(`Current HP can't be more than the maximum, ${max}.`, "character.hp.current") : undefined;
}

export function SheetEditor({ ruleset, sheet, onSave, onCancel, ...props }: Props): ComponentChildren {
  const [kept, keep] = useDraft<{ from: object; to: Fields }>(...props.draft);
  // The sheet may have changed since the draft was begun.
  const draft = (
    kept ? (dequal(kept.from, sheet) ? kept.to : withEdits(kept.from, withoutBlanks(kept.to), sheet)) : sheet
  ) as Fields;
  const setDraft = (to: Fields): void => keep({ from: sheet, to });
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
    run(async () => {
      const outcome = problemWith(draft, sheet as Fields) ?? (await onSave(withoutBlanks(draft)));
      return outcome instanceof Problem ? outcome : keep(undefined);
    });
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
        <button
          type="button"
          onClick={() => {
            keep(undefined);
            onCancel();
          }}
        >
          Cancel
        </button>
      </div>
    </form>
  );
}
