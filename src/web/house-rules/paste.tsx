import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { counted, listed } from "../../engine/words.ts";
import type { Words } from "../../importers/report.ts";
import type { TableImport } from "../../importers/tables/import.ts";
import { post } from "../api.ts";
import { ProblemNote } from "../form/problem.tsx";
import type { Schema } from "../form/schema.ts";
import type { FormValues } from "../form/values.ts";
import { PasteBox, Select } from "../form/widgets.tsx";
import { announce, TYPING_DELAY_MS, useAnswer } from "../hooks.ts";
import { ImportReport } from "../sheet/import-report.tsx";
import { inWords } from "../words.tsx";
import { isPriceList } from "./context.ts";

/** Set on a table's own page: the id of the rule set, which settles the kinds of item in a price list. */
export const TableEditorContext = createContext<string | undefined>(undefined);

export interface PastedTable extends Omit<TableImport, "rows"> {
  readonly rows: FormValues[];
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

/** Opens the folds around a field, because the browser shows its message only on a visible field. */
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
  const ruleset = useContext(TableEditorContext);
  const kind = isPriceList(schema) ? "prices" : "rolls";
  const [text, setText] = useState("");
  // Which of several tables in the text to read.
  const [choice, setChoice] = useState<number>();
  const [titles, setTitles] = useState<readonly string[]>();
  const [words, setWords] = useState<Words>({});
  const {
    answer: table,
    problem,
    stale,
  } = useAnswer(
    text.trim() ? JSON.stringify([choice, words, text]) : undefined,
    async () => fitted(await post("/v1/tables/import", { text, kind, ruleset, table: choice, words }), schema),
    TYPING_DELAY_MS,
  );
  useEffect(() => {
    if (table?.rows.length) onRead(table);
    // If the chosen table can't be read, the others can still be chosen. If it is gone, the first is read.
    if (table || choice === undefined) setTitles(table?.tables);
    if (problem?.field === "table") setChoice(undefined);
    if (table || problem) announce(problem?.detail ?? `${counted(table?.rows.length ?? 0, "row")} read.`);
  }, [table, problem]);

  // Saving now would keep the rows from before, so the form waits.
  const area = useRef<HTMLTextAreaElement>(null);
  const unread =
    text.trim() && stale
      ? "The table is still being read."
      : (problem?.detail ?? (table?.rows.length === 0 ? "Answer the questions about the list first." : ""));
  useEffect(() => area.current?.setCustomValidity(unread), [unread]);

  const change = (next: string, isFile?: boolean): void => {
    setText(next);
    if (isFile) setChoice(undefined);
  };
  return (
    <div class="paste stack tight">
      <PasteBox
        label={ruleset ? "Paste or drop a table" : `Paste or drop a table of ${label}`}
        hint={`From a PDF, a spreadsheet${kind === "rolls" ? ", Markdown, Foundry or Roll20" : " or Markdown"}.`}
        text={text}
        onText={change}
        areaRef={area}
        placeholder={SAMPLES[kind]}
        aria-invalid={!!problem}
        onInvalid={(event) => unfold(event.currentTarget)}
      />
      {titles && (
        <Select<number>
          label="Which table?"
          options={titles.map((title, at) => [at + 1, title ? `${at + 1}. ${title}` : `Table ${at + 1}`])}
          value={choice ?? table?.table ?? 1}
          onChange={setChoice}
        />
      )}
      <ProblemNote problem={problem} />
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
  );
}
