import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { isRecord } from "../../engine/records.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { Prose } from "../words.tsx";
import { type FieldProps, FormContext, isAt, pathTo } from "./context.ts";
import { NestedField } from "./nested.tsx";
import { ProblemNote } from "./problem.tsx";
import type { Schema } from "./schema.ts";

/** A longer list shows each row by its name, until it is tapped. */
const MAX_OPEN_ROWS = 4;

type GroupProps<T> = FieldProps<T> & { steps: readonly (string | number)[]; children: ComponentChildren };

/** Fields that belong together. It shows a refusal that none of its `steps` takes. */
export function Group<T>({ schema, label, path, steps, unlabelled, children }: GroupProps<T>): ComponentChildren {
  const { problem } = useContext(FormContext);
  const own = isAt(problem, path) && !steps.some((step) => isAt(problem, pathTo(path, step)));
  return (
    <fieldset class={unlabelled ? "group bare" : "group"}>
      <legend class={unlabelled ? "unseen" : undefined}>{label}</legend>
      {schema.description && !unlabelled && (
        <p class="hint">
          <Prose text={schema.description} />
        </p>
      )}
      {children}
      {own && <ProblemNote problem={problem} label={label} />}
    </fieldset>
  );
}

interface RowsProps<T> {
  label: string;
  rows: readonly T[];
  blank: T;
  max?: number;
  onChange(rows: T[]): void;
  children(row: T, change: (row: T) => void, at: number): ComponentChildren;
}

function Rows<T>({ label, rows, blank, max = Infinity, onChange, children }: RowsProps<T>): ComponentChildren {
  const box = useRef<HTMLDivElement>(null);
  const focus = (selector: string): unknown =>
    setTimeout(() => box.current?.querySelector<HTMLElement>(selector)?.focus());
  const add = (): void => {
    onChange([...rows, blank]);
    focus(":scope > .entry:last-of-type :is(input, select, textarea)");
  };
  const remove = (at: number): void => {
    onChange(rows.toSpliced(at, 1));
    focus(":scope > .add");
  };
  return (
    <div ref={box} class="entries">
      {rows.map((row, at) => (
        <div key={at} class="entry">
          {children(row, (next) => onChange(rows.with(at, next)), at)}
          <button
            type="button"
            class="quiet remove"
            aria-label={`Remove ${label} ${at + 1}`}
            onClick={() => remove(at)}
          >
            ×
          </button>
        </div>
      ))}
      <button
        type="button"
        class="quiet add"
        aria-label={`Add to ${label}`}
        disabled={rows.length >= max}
        onClick={add}
      >
        + Add
      </button>
    </div>
  );
}

export function ListInput(props: FieldProps<unknown[]>): ComponentChildren {
  const { schema, label, path, required, onChange } = props;
  const rows = props.value ?? (schema.default as unknown[] | undefined) ?? [];
  // A hint on a list of names is meant for each name.
  const named = schema.control === "member" || schema.control?.startsWith("sheet:");
  const hints = { ...(named && { control: schema.control }), suggestions: schema.suggestions };
  const { items = {} } = schema;
  const { properties } = items;
  const entry: Schema = properties?.name
    ? { ...items, properties: { ...properties, name: { ...hints, ...properties.name } } }
    : { ...hints, ...items };
  const { problem } = useContext(FormContext);
  const [opened, setOpened] = useState<number>();
  const closedName = (row: unknown, at: number): unknown =>
    rows.length > MAX_OPEN_ROWS && at !== opened && !isAt(problem, pathTo(path, at)) && isRecord(row) && row.name;
  const change = (next: unknown[]): void => onChange(next.length > 0 || required || schema.default ? next : undefined);
  return (
    <Group {...props} steps={[...rows.keys()]}>
      <Rows label={label} rows={rows} blank={undefined} max={schema.maxItems} onChange={change}>
        {(row, onRow, at) =>
          closedName(row, at) ? (
            <button type="button" class="closed-row" aria-expanded={false} onClick={() => setOpened(at)}>
              {`${closedName(row, at)}`}
            </button>
          ) : (
            <NestedField
              schema={entry}
              label={`${label} ${at + 1}`}
              path={pathTo(path, at)}
              // A blank row comes back from storage as null.
              value={row ?? undefined}
              onChange={(next) => {
                setOpened(at);
                onRow(next);
              }}
              required
              compact
              unlabelled
            />
          )
        }
      </Rows>
    </Group>
  );
}

type Pair = [name: string, value: unknown];

function recordOf(pairs: readonly Pair[]): Fields {
  // A name without a value is sent as null, so that it is refused and not dropped.
  const filled = pairs.filter(([name, value]) => name || value !== undefined);
  return Object.fromEntries(filled.map(([name, value]) => [name, value ?? null]));
}

/** A record that the user keys by name. Its rows are held here, as names may be blank or alike while being typed. */
export function RecordInput(props: FieldProps<Fields>): ComponentChildren {
  const { schema, label, path, onChange } = props;
  const value = props.value ?? (schema.default as Fields | undefined) ?? {};
  const [typed, setTyped] = useState<Pair[]>([]);
  const pairs = dequal(recordOf(typed), value) ? typed : Object.entries(value);
  const names = pairs.map(([name]) => name);
  const twice = names.find((name, at) => name && names.indexOf(name) < at);
  const change = (next: Pair[]): void => {
    setTyped(next);
    onChange(recordOf(next));
  };
  const valueSchema = schema.additionalProperties as Schema;
  return (
    <Group {...props} steps={names}>
      <Rows<Pair> label={label} rows={pairs} blank={["", undefined]} onChange={change}>
        {([name, inner], onPair, at) => (
          <div class="fields">
            <NestedField
              schema={{ type: "string", ...schema.propertyNames }}
              label={`${label} ${at + 1}`}
              path={`${path}:${at}`}
              value={name}
              onChange={(next) => onPair([`${next ?? ""}`, inner])}
              compact
              unlabelled
            />
            <NestedField
              schema={valueSchema}
              label={name || `Value ${at + 1}`}
              path={pathTo(path, name)}
              value={inner ?? undefined}
              onChange={(next) => onPair([name, next])}
              compact
              unlabelled
            />
          </div>
        )}
      </Rows>
      {twice && <p class="problem">{twice} is listed twice. Only the last counts.</p>}
    </Group>
  );
}
