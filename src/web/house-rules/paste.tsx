import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useId, useRef, useState } from "preact/hooks";
import type { Fields } from "../../engine/run/activity.ts";
import { counted, listed } from "../../engine/words.ts";
import type { Words } from "../../importers/account.ts";
import type { TableImport } from "../../importers/tables/import.ts";
import { Problem, post } from "../api.ts";
import { ChooseFile } from "../form/file.tsx";
import { SPREADSHEET_FILES, useFileAsText } from "../form/open-sheet.tsx";
import { ProblemNote } from "../form/problem.tsx";
import type { Schema } from "../form/schema.ts";
import { announce, useAnswer } from "../hooks.ts";
import { ImportReport } from "../sheet/import-report.tsx";
import { inWords } from "../words.tsx";
import { isPriceList } from "./context.ts";

/** Set on a table's own page: the id of the rule set, which settles the kinds of item in a price list. */
export const TablePageContext = createContext<string | undefined>(undefined);

export interface PastedTable extends Omit<TableImport, "rows"> {
  readonly rows: Fields[];
}

const SAMPLES = {
  rolls: "1-3 You wake in a barn. Gain 2 XP.\n4-7 You win the eel fair.\n8+ The mayor owes you a favour.",
  prices: "Rope 1 gp\nLantern 5 gp\nTorch 5 sp",
};

/** Keeps only the columns that this table has, and says which went. */
function fitted(table: PastedTable, { items: { properties = {} } = {} }: Schema): PastedTable {
  const { rows, warnings } = table;
  const spare = [...new Set(rows.flatMap(Object.keys))].filter((key) => !(key in properties));
  if (spare.length === 0) return table;
  const names = spare.map((key) => (key === "xp" ? "XP" : inWords(key).toLowerCase()));
  return {
    ...table,
    doubtful: undefined,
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
  onRead(table: PastedTable): void;
}

/** Reads a table as it is pasted, typed, dropped or picked. */
export function Paste({ schema, label, onRead }: Props): ComponentChildren {
  const id = useId();
  const ruleset = useContext(TablePageContext);
  const kind = isPriceList(schema) ? "prices" : "rolls";
  const [text, setText] = useState("");
  // Which of several tables in the text to read.
  const [choice, setChoice] = useState<number>();
  const [titles, setTitles] = useState<readonly string[]>();
  const [words, setWords] = useState<Words>({});
  const { answer, stale } = useAnswer(
    text.trim() ? JSON.stringify([choice, words, text]) : undefined,
    async () => {
      const read = await post<PastedTable>("/v1/tables/import", { text, kind, ruleset, table: choice, words });
      return read instanceof Problem ? read : fitted(read, schema);
    },
    300,
  );
  const problem = answer instanceof Problem ? answer : undefined;
  const table = answer instanceof Problem ? undefined : answer;
  useEffect(() => {
    if (table?.rows.length) onRead(table);
    // A chosen table that cannot be read leaves the others to choose from, and one that is gone leaves the first.
    if (table || choice === undefined) setTitles(table?.tables);
    if (problem?.field === "table") setChoice(undefined);
    if (answer) announce(problem?.detail ?? `${counted(table?.rows.length ?? 0, "row")} read.`);
  }, [answer]);

  // Saving now would keep the rows from before, so the form waits.
  const area = useRef<HTMLTextAreaElement>(null);
  const unread =
    text.trim() && stale
      ? "The table is still being read."
      : (problem?.detail ?? (table?.rows.length === 0 ? "Answer the questions about the list first." : ""));
  useEffect(() => area.current?.setCustomValidity(unread), [unread]);

  const { open, notes } = useFileAsText((opened) => {
    setText(opened);
    setChoice(undefined);
  });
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
      {notes}
      {titles && (
        <div class="field">
          <label for={`${id}-choice`}>Which table?</label>
          <select
            id={`${id}-choice`}
            value={choice ?? table?.table}
            onChange={(event) => setChoice(Number(event.currentTarget.value))}
          >
            {titles.map((title, index) => (
              <option key={index} value={index + 1}>
                {title ? `${index + 1}. ${title}` : `Table ${index + 1}`}
              </option>
            ))}
          </select>
        </div>
      )}
      <div id={`${id}-notes`} class="stack tight">
        <ProblemNote problem={problem} />
        <div class="row spread">
          <p class="hint">
            From a PDF, a spreadsheet{kind === "rolls" ? ", Markdown, Foundry or Roll20" : " or Markdown"}.
          </p>
          <ChooseFile class="quiet" accept={SPREADSHEET_FILES} onFiles={([file]) => open(file)}>
            Open a file<span class="unseen">: {label}</span>
          </ChooseFile>
        </div>
        {table && (
          <div class="notice stack tight">
            <ImportReport report={table} words={words} onWords={setWords} />
            {table.rows.length > 0 && (
              <p>
                <b>{counted(table.rows.length, "row")} read.</b> Look them over below, then save.
              </p>
            )}
          </div>
        )}
      </div>
    </div>
  );
}
