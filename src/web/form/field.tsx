import type { ComponentChildren, FunctionComponent } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import { isRecord } from "../../engine/records.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { Problem } from "../api.ts";
import { withKey } from "../values.ts";
import { inWords } from "../words.tsx";
import { type FieldProps, FormContext, isAt, pathTo } from "./context.ts";
import { Group, ListInput, RecordInput } from "./groups.tsx";
import { Checkbox, LongText, OneOf, TextInput } from "./inputs.tsx";
import { fieldsOf, type Schema, variantOf } from "./schema.ts";
import { unionInput } from "./unions.tsx";

export type Hidden = (key: string, field: Schema) => boolean;

export function shownFields(schema: Schema, hidden?: Hidden): [string, Schema][] {
  return fieldsOf(schema).filter(([key, field]) => !("const" in field) && !hidden?.(key, field));
}

export function labelOf(key: string, { title }: Schema): string {
  return title ?? inWords(key);
}

interface FieldsProps extends Omit<FieldProps<Fields>, "label"> {
  onChange(value: Fields): void;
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
}: FieldsProps): ComponentChildren {
  const { problem } = useContext(FormContext);
  // A field that another has replaced is shown only where saved data still uses it.
  const fields = shownFields(schema, hidden).filter(([key, field]) => !field.deprecated || value?.[key] !== undefined);
  const isFolded = ([key, field]: [string, Schema]): boolean => !!field.advanced && !schema.required?.includes(key);
  const folded = fields.filter(isFolded);
  const first = fields.filter((entry) => !isFolded(entry));

  const fold = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (fold.current?.querySelector(".problem")) fold.current.open = true;
  }, [problem]);

  const input = ([key, field]: [string, Schema]): ComponentChildren => (
    <Field
      key={key}
      schema={field}
      label={labelOf(key, field)}
      path={pathTo(path, key)}
      value={Object.hasOwn(value, key) ? value[key] : undefined}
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
          <summary>{compact ? "More" : "More options"}</summary>
          <div class="fields">
            {folded.map(input)}
            {more}
          </div>
        </details>
      )}
    </div>
  );
}

function ObjectInput(props: FieldProps<Fields>): ComponentChildren {
  const { schema, required, onChange } = props;
  const value = isRecord(props.value) ? props.value : (schema.default as Fields | undefined);
  const change = (next: Fields): void => onChange(required || Object.keys(next).length > 0 ? next : undefined);
  return (
    <Group {...props} steps={shownFields(schema).map(([key]) => key)}>
      <FieldList {...props} value={value} onChange={change} />
    </Group>
  );
}

function inputFor(schema: Schema, required: boolean | undefined): FunctionComponent<never> {
  const { type } = schema;
  if (type === "array") return ListInput;
  if (type === "object") return schema.properties || schema.propertyNames?.enum ? ObjectInput : RecordInput;
  // A ruling with no default has a third answer, which is to leave things be.
  if (type === "boolean") return schema.advanced && !required && !("default" in schema) ? OneOf : Checkbox;
  if (schema.enum) return OneOf;
  return schema.control === "long-text" ? LongText : TextInput;
}

/** The input for any schema. */
export function Field(props: FieldProps): ComponentChildren {
  const { controls } = useContext(FormContext);
  const schema = variantOf(props.schema, props.value);
  const own = schema.control && controls?.[schema.control];
  const Union = unionInput(props.schema);
  if (Union && !own) return <Union {...props} />;
  const Input = own ?? (inputFor(schema, props.required) as FunctionComponent<FieldProps>);
  return <Input {...props} schema={schema} />;
}

/** Whether a form of these fields has a place for the problem. */
export function hasFieldFor(problem: Problem | undefined, schema: Schema, root: string, hidden?: Hidden): boolean {
  return shownFields(schema, hidden).some(([key]) => isAt(problem, pathTo(root, key)));
}
