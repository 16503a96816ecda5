import type { ComponentChildren } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Fields } from "../../engine/run/activity.ts";
import { type FieldProps, FormContext, isAt, pathTo } from "../form/context.ts";
import { Field } from "../form/field.tsx";
import { Group } from "../form/groups.tsx";
import type { Schema } from "../form/schema.ts";
import { inWords } from "../words.tsx";
import { isPriceList } from "./context.ts";
import { describe, partsOf } from "./describe.ts";
import { Paste, TablePageContext } from "./paste.tsx";

function Preview({ schema, row, last }: { schema: Schema; row: Fields; last: boolean }): ComponentChildren {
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
          {partsOf(schema.items ?? {}, effects).map((part) => (
            <span key={part} class="badge own">
              {part}
            </span>
          ))}
        </span>
      </span>
      {cost !== undefined && <b>{describe({ control: "money" }, cost)}</b>}
    </>
  );
}

/** A table as it will be used, to be pasted whole or mended a row at a time. */
export function TableInput(props: FieldProps<Fields[]>): ComponentChildren {
  const { schema, label, path, required, onChange } = props;
  const rows = props.value ?? [];
  const { problem } = useContext(FormContext);
  const ownPage = useContext(TablePageContext) !== undefined;
  const box = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState<number>();
  const faulty = rows.findIndex((_, at) => isAt(problem, pathTo(path, at)));
  useEffect(() => {
    if (faulty >= 0) setOpen(faulty);
  }, [problem?.detail]);

  const change = (next: Fields[], opened: number | undefined, focus?: string): void => {
    onChange(next.length > 0 || required ? next : undefined);
    setOpen(opened);
    if (focus) setTimeout(() => box.current?.querySelector<HTMLElement>(focus)?.focus(), 50);
  };
  const add = (): void => {
    const end = Number(rows.at(-1)?.max ?? rows.at(-1)?.min);
    change([...rows, Number.isInteger(end) ? { min: end + 1 } : {}], rows.length, "[name]");
  };
  const paste = <Paste schema={schema} label={label} onRead={(read) => change(read, undefined)} />;
  return (
    <Group {...props} steps={[...rows.keys()]}>
      <div ref={box} class="stack tight">
        {ownPage && paste}
        <ol class="plain table-rows">
          {rows.map((row, at) => (
            <li key={at}>
              <button
                type="button"
                class="table-row"
                aria-expanded={at === open}
                onClick={() => setOpen(at === open ? undefined : at)}
              >
                <Preview schema={schema} row={row} last={at === rows.length - 1} />
                <span class="edit">{at === open ? "Close" : "Edit"}</span>
              </button>
              {at === open && (
                <div class="mending stack tight">
                  <Field
                    schema={schema.items ?? {}}
                    label={`Row ${at + 1}`}
                    path={pathTo(path, at)}
                    value={row}
                    onChange={(next) => onChange(rows.with(at, next as Fields))}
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
          ))}
        </ol>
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
    </Group>
  );
}
