import { dequal } from "dequal/lite";
import type { ComponentChildren, FunctionComponent } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isRecord, own } from "../../engine/records.ts";
import type { Problem } from "../api.ts";
import { inWords } from "../words.tsx";
import { type FieldProps, FormContext, isAt, pathTo } from "./context.ts";
import { Checkbox, LongText, OneOf, TextInput } from "./inputs.tsx";
import { FieldGroup } from "./labelled.tsx";
import { fieldsOf, isFolded, type Schema, valueSchemaOf, variantOf } from "./schema.ts";
import { type FormValues, withKey } from "./values.ts";

/** A longer list shows each row by its name, until it is tapped. */
const MAX_OPEN_ROWS = 4;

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

function ListInput(props: FieldProps): ComponentChildren {
  const { schema, label, path, required, onChange } = props;
  const rows: unknown[] = [props.value, schema.default].find(Array.isArray) ?? [];
  // The hints on a list of names apply to each name.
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
    <FieldGroup {...props} steps={[...rows.keys()]}>
      <Rows label={label} rows={rows} blank={undefined} max={schema.maxItems} onChange={change}>
        {(row, onRow, at) =>
          closedName(row, at) ? (
            <button type="button" class="closed-row" aria-expanded={false} onClick={() => setOpened(at)}>
              {`${closedName(row, at)}`}
            </button>
          ) : (
            <Field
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
    </FieldGroup>
  );
}

type Pair = [name: string, value: unknown];

function recordOf(pairs: readonly Pair[]): FormValues {
  // A name without a value is sent as null, so that it is refused and not dropped.
  const filled = pairs.filter(([name, value]) => name || value !== undefined);
  return Object.fromEntries(filled.map(([name, value]) => [name, value ?? null]));
}

/** A record that the user keys by name. Its rows are held here, as names may be blank or alike while being typed. */
function RecordInput(props: FieldProps): ComponentChildren {
  const { schema, label, path, onChange } = props;
  const value = [props.value, schema.default].find(isRecord) ?? {};
  const [typed, setTyped] = useState<Pair[]>([]);
  const pairs = dequal(recordOf(typed), value) ? typed : Object.entries(value);
  const names = pairs.map(([name]) => name);
  const twice = names.find((name, at) => name && names.indexOf(name) < at);
  const change = (next: Pair[]): void => {
    setTyped(next);
    onChange(recordOf(next));
  };
  return (
    <FieldGroup {...props} steps={names}>
      <Rows<Pair> label={label} rows={pairs} blank={["", undefined]} onChange={change}>
        {([name, inner], onPair, at) => (
          <div class="fields">
            <Field
              schema={{ type: "string", ...schema.propertyNames }}
              label={`${label} ${at + 1}`}
              path={`${path}:${at}`}
              value={name}
              onChange={(next) => onPair([`${next ?? ""}`, inner])}
              compact
              unlabelled
            />
            <Field
              schema={valueSchemaOf(schema)}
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
    </FieldGroup>
  );
}

const BY_NAME = "those named";

/** Yes for all, no for all, or a list of names. */
function AllOrNamed(props: FieldProps): ComponentChildren {
  const { schema, value, label, onChange } = props;
  const named = Array.isArray(value);
  return (
    <>
      <OneOf
        {...props}
        schema={{ description: schema.description, enum: [true, false, BY_NAME] }}
        value={named ? BY_NAME : value}
        onChange={(next) => onChange(next === BY_NAME ? [undefined] : next)}
      />
      {named && <Field {...props} schema={variantOf(schema, value)} label={`${label} by name`} unlabelled />}
    </>
  );
}

/** A value for each member. It is asked for by name, as the page never shows the party's order. */
function PerMember(props: FieldProps): ComponentChildren {
  const { schema, value } = props;
  const { party = [] } = useContext(FormContext);
  if (Array.isArray(value) || party.length === 0) return <Field {...props} schema={variantOf(schema, value ?? [])} />;
  const byName = variantOf(schema, {});
  // Someone who has left the party keeps their field until it is emptied.
  const names = [...party.map(({ name }) => name), ...Object.keys(isRecord(value) ? value : {})];
  const fields = names.map((name) => [name, { ...valueSchemaOf(byName), title: name }]);
  return <Field {...props} schema={{ ...byName, properties: Object.fromEntries(fields) }} />;
}

/** The input for a union of a list and something else, which no ordinary input covers. */
function unionInput({ anyOf = [] }: Schema): FunctionComponent<FieldProps> | undefined {
  const [list, other] = [anyOf.find(({ type }) => type === "array"), anyOf.find(({ type }) => type !== "array")];
  if (!list || anyOf.length !== 2) return undefined;
  if (other?.type === "boolean") return AllOrNamed;
  return other?.additionalProperties ? PerMember : undefined;
}

export type Hidden = (key: string, field: Schema) => boolean;

export function shownFields(schema: Schema, hidden?: Hidden): [string, Schema][] {
  return fieldsOf(schema).filter(([key, field]) => !("const" in field) && !hidden?.(key, field));
}

export function labelOf(key: string, { title }: Schema): string {
  return title ?? inWords(key);
}

interface FieldListProps extends Pick<FieldProps, "schema" | "path" | "compact"> {
  value: FormValues | undefined;
  onChange(value: FormValues): void;
  hidden?: Hidden;
  /** Goes in the fold, after the advanced fields. */
  more?: ComponentChildren;
}

/** An object's fields: what matters first, and the advanced ones folded away. */
export function FieldList({
  schema,
  path,
  value = {},
  onChange,
  hidden,
  compact,
  more,
}: FieldListProps): ComponentChildren {
  const { problem } = useContext(FormContext);
  // A field that another has replaced is shown only where saved data still uses it.
  const fields = shownFields(schema, hidden).filter(([key, field]) => !field.deprecated || value?.[key] !== undefined);
  const folded = fields.filter((field) => isFolded(schema, field));
  const first = fields.filter((field) => !folded.includes(field));

  const fold = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (fold.current?.querySelector(".problem")) fold.current.open = true;
  }, [problem]);
  const filled = folded.filter(([key, field]) => (value[key] ?? field.default) !== field.default);

  const input = ([key, field]: [string, Schema]): ComponentChildren => (
    <Field
      key={key}
      schema={field}
      label={labelOf(key, field)}
      path={pathTo(path, key)}
      value={own(value, key)}
      onChange={(next) => onChange(withKey(value, key, next))}
      required={schema.required?.includes(key)}
      compact={compact}
    />
  );
  return (
    <div class="fields">
      {first.map(input)}
      {(folded.length > 0 || more) && (
        <details ref={fold} class="fold">
          <summary>
            {compact ? "More" : "More options"}
            {filled.length > 0 && <small> ({filled.map(([key, field]) => labelOf(key, field)).join(", ")})</small>}
          </summary>
          <div class="fields">
            {folded.map(input)}
            {more}
          </div>
        </details>
      )}
    </div>
  );
}

function ObjectInput(props: FieldProps): ComponentChildren {
  const { schema, required, onChange } = props;
  const value = [props.value, schema.default].find(isRecord);
  const change = (next: FormValues): void => onChange(required || Object.keys(next).length > 0 ? next : undefined);
  return (
    <FieldGroup {...props} steps={shownFields(schema).map(([key]) => key)}>
      <FieldList {...props} value={value} onChange={change} />
    </FieldGroup>
  );
}

function inputFor(schema: Schema, required: boolean | undefined): FunctionComponent<FieldProps> {
  const { type } = schema;
  if (type === "array") return ListInput;
  if (type === "object") return schema.properties || schema.propertyNames?.enum ? ObjectInput : RecordInput;
  // An optional yes or no that has no default can also be left unset, which a checkbox cannot show.
  if (type === "boolean") return schema.advanced && !required && !("default" in schema) ? OneOf : Checkbox;
  if (schema.enum) return OneOf;
  return schema.control === "long-text" ? LongText : TextInput;
}

/** The input for any schema. */
export function Field(props: FieldProps): ComponentChildren {
  const { controls } = useContext(FormContext);
  const schema = variantOf(props.schema, props.value);
  const Control = schema.control && controls?.[schema.control];
  const Union = unionInput(props.schema);
  if (Union && !Control) return <Union {...props} />;
  const Input = Control ?? inputFor(schema, props.required);
  return <Input {...props} schema={schema} />;
}

/** Whether a form of these fields has a place for the problem. */
export function hasFieldFor(problem: Problem | undefined, schema: Schema, root: string, hidden?: Hidden): boolean {
  return shownFields(schema, hidden).some(([key]) => isAt(problem, pathTo(root, key)));
}
