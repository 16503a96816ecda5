import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { fold } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { counted } from "../../engine/words.ts";
import { type FieldProps, FormContext, isAt, pathTo } from "../form/context.ts";
import { describeFields, describeValue } from "../form/describe.ts";
import { Field } from "../form/field.tsx";
import { FieldGroup } from "../form/labelled.tsx";
import type { Schema } from "../form/schema.ts";
import type { FormValues } from "../form/values.ts";
import { SearchBox } from "../form/widgets.tsx";
import { inWords } from "../words.tsx";
import { isPriceList } from "./context.ts";
import { withCorrections } from "./corrections.ts";
import { Paste, type PastedTable, TableEditorContext } from "./paste.tsx";

/** A longer price list is searched, and not shown whole. */
const MAX_PRICES_SHOWN = 30;
const DICE: Schema = {
  type: "string",
  control: "notation",
  description: "Leave it empty to roll the rule's usual dice.",
};

interface PreviewProps {
  schema: Schema;
  row: FormValues;
  last: boolean;
  /** Why the GM should check the row's effects. */
  doubt?: string;
}

function Preview({ schema, row, last, doubt }: PreviewProps): ComponentChildren {
  const { min, max, text, name, cost, outcome, ...effects } = row;
  const range = max === undefined ? `${min ?? "?"}${last ? "+" : ""}` : max === min ? `${min}` : `${min}–${max}`;
  return (
    <>
      {!isPriceList(schema) && <b class="range">{range}</b>}
      <span class="words">
        <span>
          {outcome !== undefined && <b>{`${inWords(`${outcome}`)}${text ? ". " : ""}`}</b>}
          {`${text ?? name ?? ""}`}
        </span>
        <span class="effects">
          {describeFields(schema.items ?? {}, effects).map((part) => (
            <span key={part} class="badge own">
              {part}
            </span>
          ))}
        </span>
        {doubt && (
          <span class="doubt">
            <b>Check:</b> {doubt}
          </span>
        )}
      </span>
      {cost !== undefined && <b>{describeValue({ control: "money" }, cost)}</b>}
    </>
  );
}

/** A table is a list of rows, or `{ dice, rows }`. */
function partsOfTable(value: unknown): { dice?: unknown; rows: FormValues[] } {
  const { dice, rows } = isRecord(value) ? value : { dice: undefined, rows: value };
  return { dice, rows: Array.isArray(rows) ? rows.filter(isRecord) : [] };
}

/** A table as it will be used, to be pasted whole or edited a row at a time. */
export function TableInput(props: FieldProps): ComponentChildren {
  const { schema, label, required, value = [] } = props;
  const { dice, rows } = partsOfTable(value);
  const path = Array.isArray(value) ? props.path : pathTo(props.path, "rows");
  const [pasted, setPasted] = useState<PastedTable>();
  const [search, setSearch] = useState("");
  const { problem } = useContext(FormContext);
  const ownPage = useContext(TableEditorContext) !== undefined;
  const box = useRef<HTMLDivElement>(null);
  // A short table inside an activity starts with all its rows open.
  const [open, setOpen] = useState(ownPage || rows.length > 2 ? [] : [...rows.keys()]);
  const faulty = rows.findIndex((_, at) => isAt(problem, pathTo(path, at)));
  useLayoutEffect(() => {
    if (faulty >= 0) setOpen([faulty]);
  }, [problem]);

  const setTable = (next: unknown[], nextDice: unknown): void => {
    if (next.length === 0 && !required) props.onChange(undefined);
    else props.onChange(nextDice ? { dice: nextDice, rows: next } : next);
  };
  const change = (next: FormValues[], opened: number | undefined, focus?: string): void => {
    setTable(next, dice);
    setOpen(opened === undefined ? [] : [opened]);
    if (focus) setTimeout(() => box.current?.querySelector<HTMLElement>(focus)?.focus(), 50);
  };
  const add = (): void => {
    const end = Number(rows.at(-1)?.max ?? rows.at(-1)?.min);
    change([...rows, Number.isInteger(end) ? { min: end + 1 } : {}], rows.length, "[name]");
  };
  const diceOf = (table: PastedTable | undefined): string | undefined =>
    schema.takesDice && (table?.diceFrom === "file" || !schema.rolledWithBonus) ? table?.dice : undefined;
  const receive = (table: PastedTable): void => {
    const keepsDice = pasted !== undefined && diceOf(table) === diceOf(pasted);
    setTable(withCorrections(table.rows, pasted?.rows ?? [], rows), keepsDice ? dice : diceOf(table));
    setPasted(table);
    setOpen([]);
  };
  // Once the GM has changed a row, it is no longer marked as doubtful.
  const doubtOf = (row: FormValues): string | undefined => {
    const reasons = (pasted?.doubtful ?? []).filter(({ min }) => min === row.min).map(({ reason }) => reason);
    return reasons.length > 0 && pasted?.rows.some((read) => dequal(read, row)) ? reasons.join(" ") : undefined;
  };
  const isSearched = isPriceList(schema) && rows.length > MAX_PRICES_SHOWN;
  const matches = [...rows.keys()].filter(
    (at) => !isSearched || fold(`${rows[at]?.name ?? ""}`).includes(fold(search)),
  );
  const shown = new Set(isSearched ? matches.slice(0, MAX_PRICES_SHOWN) : matches);
  const paste = <Paste schema={schema} label={label} onRead={receive} />;
  return (
    <FieldGroup
      {...props}
      steps={Array.isArray(value) ? [...rows.keys()] : ["dice", ...rows.map((_, at) => `rows.${at}`)]}
    >
      <div ref={box} class="stack tight">
        {ownPage && paste}
        {schema.takesDice && rows.length > 0 && (
          <Field
            schema={DICE}
            label="Dice"
            path={pathTo(props.path, "dice")}
            value={dice}
            onChange={(next) => setTable(rows, next)}
          />
        )}
        {isSearched && (
          <SearchBox label={`Search the ${counted(rows.length, "price")}`} value={search} onChange={setSearch} />
        )}
        <ol class="plain table-rows">
          {rows.map(
            (row, at) =>
              (shown.has(at) || open.includes(at)) && (
                <li key={at}>
                  <button
                    type="button"
                    class="table-row"
                    aria-expanded={open.includes(at)}
                    onClick={() => setOpen(open.includes(at) ? [] : [at])}
                  >
                    <Preview schema={schema} row={row} last={at === rows.length - 1} doubt={doubtOf(row)} />
                    <span class="edit">{open.includes(at) ? "Close" : "Edit"}</span>
                  </button>
                  {open.includes(at) && (
                    <div class="mending stack tight">
                      <Field
                        schema={schema.items ?? {}}
                        label={`Row ${at + 1}`}
                        path={pathTo(path, at)}
                        value={row}
                        onChange={(next) =>
                          setTable(
                            rows.map((other) => (other === row ? next : other)),
                            dice,
                          )
                        }
                        required
                        compact
                        unlabelled
                      />
                      <button
                        type="button"
                        class="quiet danger"
                        onClick={() => change(rows.toSpliced(at, 1), undefined, ".add-row")}
                      >
                        Remove row {at + 1}
                      </button>
                    </div>
                  )}
                </li>
              ),
          )}
        </ol>
        {matches.length > shown.size && <p class="hint">And {matches.length - shown.size} more. Search to find one.</p>}
        <button
          type="button"
          class="quiet add-row"
          aria-label={`Add a row to ${label}`}
          disabled={rows.length >= (schema.maxItems ?? Infinity)}
          onClick={add}
        >
          + Add a row
        </button>
        {!ownPage && (
          <details>
            <summary>
              Paste a table<span class="unseen">: {label}</span>
            </summary>
            {paste}
          </details>
        )}
      </div>
    </FieldGroup>
  );
}
