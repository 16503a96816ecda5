import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isRecord } from "../../engine/records.ts";
import type { SheetInput } from "../../engine/run/ruleset.ts";
import { Problem } from "../api.ts";
import { isAt } from "../form/context.ts";
import { hasFieldFor, labelOf } from "../form/field.tsx";
import { SchemaField, SchemaForm } from "../form/index.tsx";
import { ProblemNote } from "../form/problem.tsx";
import { fieldsOf, type Schema } from "../form/schema.ts";
import { useAction } from "../hooks.ts";
import { sheetDefaultsUnder } from "../house-rules/applied.ts";
import { withEdits } from "../sheet/edits.ts";
import { useDraft } from "../store/drafts.ts";
import { withKey, withoutBlanks } from "../values.ts";
import type { Table } from "./table.ts";

/** Stands in an address for the id of a character who has none yet. */
export const NEW_SHEET = "new";

/** The unsaved changes to a sheet. */
export interface SheetDraft {
  from: object;
  to: SheetInput;
}

export function sheetDraftName(id = NEW_SHEET): string {
  return `sheet:${id}`;
}

/** Lists and long texts are folded, so that the form stays short however much a character owns. */
function isFolded({ type, properties, control }: Schema): boolean {
  return type === "array" || (type === "object" && !properties) || control === "long-text";
}

function problemWith(draft: SheetInput, before: SheetInput): Problem | undefined {
  if (!`${draft.name ?? ""}`.trim()) return new Problem("Give the character a name.", "character.name");
  const isOver = isRecord(draft.hp) && Number(draft.hp.current) > Number(draft.hp.max) && !dequal(draft.hp, before.hp);
  return isOver ? new Problem("Current HP can't be more than the maximum.", "character.hp.current") : undefined;
}

interface Props {
  table: Pick<Table, "id" | "ruleset" | "houseRules" | "characters" | "saveSheet">;
  /** An id that nobody has starts a new character. */
  id: string;
  /** The field that gets the focus. */
  field?: string;
  onClose(): void;
}

/** Edits a sheet. What others change on it meanwhile, such as by a roll or a gift, is kept. */
export function SheetForm({ table, id, field: asked, onClose }: Props): ComponentChildren {
  const { ruleset } = table;
  const saved = table.characters.find((character) => character.id === id);
  const sheet: SheetInput = { ...sheetDefaultsUnder(ruleset, table.houseRules), ...saved?.sheet };
  const [kept, keep] = useDraft<SheetDraft>(table.id, sheetDraftName(saved?.id));
  const rebased = kept && (dequal(kept.from, sheet) ? kept.to : withEdits(kept.from, withoutBlanks(kept.to), sheet));
  const draft = isRecord(rebased) ? rebased : sheet;
  const setDraft = (to: SheetInput): void => keep({ from: sheet, to });

  const { run, busy, problem } = useAction();
  const [opened, setOpened] = useState([asked]);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const name = asked || (saved ? "" : "name");
    const wanted = problem ? "[aria-invalid=true]" : `[name^="character.${CSS.escape(name)}"], .part[open] button`;
    const input = (problem || name) && form.current?.querySelector<HTMLElement>(wanted);
    if (input) input.focus();
    else if (problem) form.current?.querySelector(".problem")?.scrollIntoView({ block: "center" });
    else form.current?.focus({ preventScroll: true });
  }, [problem]);

  const close = (): void => {
    keep(undefined);
    onClose();
  };
  const save = (event: Event): void => {
    event.preventDefault();
    const edited = withoutBlanks(draft);
    setDraft(edited);
    run(async () => {
      if (saved && dequal(edited, sheet)) return close();
      return problemWith(edited, sheet) ?? (await table.saveSheet(saved?.id, edited)) ?? close();
    });
  };

  const fields = fieldsOf(ruleset.character);
  // Single figures come first, as in the heading of a printed sheet.
  const figures = fields
    .filter(([, each]) => !isFolded(each))
    .sort(([, a], [, b]) => +!!a.properties - +!!b.properties);
  return (
    <form ref={form} class="stack sheet-form" aria-label="Character sheet" tabIndex={-1} onSubmit={save}>
      <SchemaForm
        schema={{ properties: Object.fromEntries(figures), required: ruleset.character.required }}
        root="character"
        value={draft}
        onChange={setDraft}
        problem={problem}
        quiet
      />
      <div>
        {fields
          .filter(([, each]) => isFolded(each))
          .map(([key, each]) => {
            const value = draft[key];
            const count = value && typeof value === "object" ? Object.keys(value).length : 0;
            return (
              <details
                key={key}
                class="part"
                open={opened.includes(key) || isAt(problem, `character.${key}`)}
                onToggle={({ currentTarget: { open } }) =>
                  setOpened((now) => [...now.filter((other) => other !== key), ...(open ? [key] : [])])
                }
              >
                <summary>
                  {labelOf(key, each)} {count > 0 && <span class="badge">{count}</span>}
                </summary>
                <SchemaField
                  schema={each}
                  label={labelOf(key, each)}
                  path={`character.${key}`}
                  value={value}
                  onChange={(next) => setDraft(withKey(draft, key, next))}
                  problem={problem}
                  unlabelled
                />
              </details>
            );
          })}
      </div>
      {!hasFieldFor(problem, { properties: Object.fromEntries(fields) }, "character") && (
        <ProblemNote problem={problem} />
      )}
      <div class="row pinned">
        <button type="submit" class="primary" aria-busy={busy}>
          Save
        </button>
        <button type="button" onClick={close}>
          Cancel
        </button>
      </div>
    </form>
  );
}
