import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useId, useRef, useState } from "preact/hooks";
import type { Fields } from "../../engine/run/activity.ts";
import { counted, listed } from "../../engine/words.ts";
import { Problem, post } from "../api.ts";
import { ChooseFile } from "../form/file.tsx";
import { ProblemNote } from "../form/problem.tsx";
import type { Schema } from "../form/schema.ts";
import { announce, useAnswer } from "../hooks.ts";
import { inWords } from "../words.tsx";
import { isPriceList } from "./context.ts";

/** Set on a table's own page: the id of the rule set, which settles the kinds of item in a price list. */
export const TablePageContext = createContext<string | undefined>(undefined);

interface Imported {
  rows: Fields[];
  warnings: string[];
}

const SAMPLES = {
  rolls: "1-3 You wake in a barn. Gain 2 XP.\n4-7 You win the eel fair.\n8+ The mayor owes you a favour.",
  prices: "Rope 1 gp\nLantern 5 gp\nTorch 5 sp",
};

/** Keeps only the columns that this table has, and says which went. */
function fitted({ rows, warnings }: Imported, { items: { properties = {} } = {} }: Schema): Imported {
  const spare = [...new Set(rows.flatMap(Object.keys))].filter((key) => !(key in properties));
  if (spare.length === 0) return { rows, warnings };
  const names = spare.map((key) => (key === "xp" ? "XP" : inWords(key).toLowerCase()));
  return {
    rows: rows.map((row) => Object.fromEntries(Object.entries(row).filter(([key]) => key in properties))),
    warnings: [...warnings, `This table cannot apply ${listed(names, "or")}, so that stays as words only.`],
  };
}

/** The browser can only point at a field that is in sight. */
function unfold(inside: Element | null): void {
  const fold = inside?.closest("details");
  if (!fold) return;
  fold.open = true;
  unfold(fold.parentElement);
}

interface Props {
  schema: Schema;
  label: string;
  onRead(rows: Fields[]): void;
}

/** Reads a table as it is pasted, typed, dropped or picked. */
export function Paste({ schema, label, onRead }: Props): ComponentChildren {
  const id = useId();
  const ruleset = useContext(TablePageContext);
  const kind = isPriceList(schema) ? "prices" : "rolls";
  const [text, setText] = useState("");
  const { answer, stale } = useAnswer(
    text.trim() ? text : undefined,
    async () => {
      const read = await post<Imported>("/v1/tables/import", { text, kind, ruleset });
      return read instanceof Problem ? read : fitted(read, schema);
    },
    300,
  );
  const problem = answer instanceof Problem ? answer : undefined;
  const table = answer instanceof Problem ? undefined : answer;
  useEffect(() => {
    if (table) onRead(table.rows);
    if (answer) announce(problem?.detail ?? `${counted(table?.rows.length ?? 0, "row")} read.`);
  }, [answer]);

  // Saving now would keep the rows from before, so the form waits.
  const area = useRef<HTMLTextAreaElement>(null);
  const unread = text.trim() && stale ? "The table is still being read." : (problem?.detail ?? "");
  useEffect(() => area.current?.setCustomValidity(unread), [unread]);

  const open = async (file: File | undefined): Promise<void> => file && setText(await file.text());
  const drop = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    open(file);
  };
  return (
    <div class="paste stack tight">
      <div class="field">
        <label for={id}>
          Paste or drop a table<span class="unseen">: {label}</span>
        </label>
        <textarea
          ref={area}
          id={id}
          rows={4}
          spellcheck={false}
          placeholder={SAMPLES[kind]}
          aria-describedby={`${id}-notes`}
          aria-invalid={!!problem}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onDrop={drop}
          onInvalid={(event) => unfold(event.currentTarget)}
        />
      </div>
      <div id={`${id}-notes`} class="stack tight">
        <ProblemNote problem={problem} />
        <div class="row spread">
          <p class="hint">From a PDF, a spreadsheet or Markdown.</p>
          <ChooseFile class="quiet" accept=".csv,.tsv,.txt,.md,text/*" onFiles={([file]) => open(file)}>
            Open a file<span class="unseen">: {label}</span>
          </ChooseFile>
        </div>
        {table && (
          <div class="notice">
            <p>
              <b>{counted(table.rows.length, "row")} read.</b> Look them over below, then save.
            </p>
            {table.warnings.map((warning) => (
              <p key={warning}>{warning}</p>
            ))}
          </div>
        )}
      </div>
    </div>
  );
}
