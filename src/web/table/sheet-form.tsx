import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { isRecord } from "../../engine/records.ts";
import type { SheetInput } from "../../engine/run/ruleset.ts";
import { Problem } from "../api.ts";
import { FormPart } from "../disclosure.tsx";
import { isAt } from "../form/context.ts";
import { hasFieldFor, labelOf } from "../form/field.tsx";
import { SchemaField, SchemaForm } from "../form/index.tsx";
import { ProblemNote } from "../form/problem.tsx";
import { fieldsOf, type Schema } from "../form/schema.ts";
import { withKey, withoutBlanks } from "../form/values.ts";
import { useSubmit } from "../hooks.ts";
import { sheetDefaultsUnder } from "../house-rules/applied.ts";
import { withEdits } from "../sheet/edits.ts";
import { useDraft } from "../store/drafts.ts";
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
function isLong({ type, properties, control }: Schema): boolean {
  return type === "array" || (type === "object" && !properties) || control === "long-text";
}

function checkSheet(draft: SheetInput, before: SheetInput): void {
  if (!`${draft.name ?? ""}`.trim()) throw new Problem("Give the character a name.", "character.name");
  const isOver = isRecord(draft.hp) && Number(draft.hp.current) > Number(draft.hp.max) && !dequal(draft.hp, before.hp);
  if (isOver) throw new Problem("Current HP can't be more than the maximum.", "character.hp.current");
}

interface Props {
  table: Table;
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

  const close = (): void => {
    keep(undefined);
    onClose();
  };
  const { form, busy, problem } = useSubmit(async () => {
    const edited = withoutBlanks(draft);
    setDraft(edited);
    if (!saved || !dequal(edited, sheet)) {
      checkSheet(edited, sheet);
      await table.saveSheet(saved?.id, edited);
    }
    close();
  });
  useEffect(() => {
    const name = asked || (saved ? "" : "name");
    const input =
      name &&
      form.ref.current?.querySelector<HTMLElement>(`[name^="character.${CSS.escape(name)}"], .part[open] button`);
    if (input) input.focus();
    else form.ref.current?.focus({ preventScroll: true });
  }, []);

  const fields = fieldsOf(ruleset.character);
  // Single figures come first, as in the heading of a printed sheet.
  const figures = fields.filter(([, each]) => !isLong(each)).sort(([, a], [, b]) => +!!a.properties - +!!b.properties);
  return (
    <form {...form} class="stack sheet-form" aria-label="Character sheet" tabIndex={-1}>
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
          .filter(([, each]) => isLong(each))
          .map(([key, each]) => {
            const value = draft[key];
            const count = value && typeof value === "object" ? Object.keys(value).length : 0;
            return (
              <FormPart
                key={key}
                label={
                  <>
                    {labelOf(key, each)} {count > 0 && <span class="badge">{count}</span>}
                  </>
                }
                startsOpen={key === asked}
                hasProblem={isAt(problem, `character.${key}`)}
              >
                <SchemaField
                  schema={each}
                  label={labelOf(key, each)}
                  path={`character.${key}`}
                  value={value}
                  onChange={(next) => setDraft(withKey(draft, key, next))}
                  problem={problem}
                  unlabelled
                />
              </FormPart>
            );
          })}
      </div>
      {!hasFieldFor(problem, ruleset.character, "character") && <ProblemNote problem={problem} />}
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
