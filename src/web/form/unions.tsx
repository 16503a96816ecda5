import type { ComponentChildren, FunctionComponent } from "preact";
import { useContext } from "preact/hooks";
import { isRecord } from "../../engine/records.ts";
import { type FieldProps, FormContext } from "./context.ts";
import { OneOf } from "./inputs.tsx";
import { NestedField } from "./nested.tsx";
import { type Schema, variantOf } from "./schema.ts";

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
      {named && <NestedField {...props} schema={variantOf(schema, value)} label={`${label} by name`} unlabelled />}
    </>
  );
}

/** A value for each member. It is asked for by name, as the page never shows the party's order. */
function PerMember(props: FieldProps): ComponentChildren {
  const { schema, value } = props;
  const { party = [] } = useContext(FormContext);
  if (Array.isArray(value) || party.length === 0)
    return <NestedField {...props} schema={variantOf(schema, value ?? [])} />;
  const record = variantOf(schema, {});
  // Someone who has left the party keeps their field until it is emptied.
  const names = [...party.map(({ name }) => name), ...Object.keys(isRecord(value) ? value : {})];
  const fields = names.map((name) => [name, { ...(record.additionalProperties as Schema), title: name }]);
  return <NestedField {...props} schema={{ ...record, properties: Object.fromEntries(fields) }} />;
}

/** The input for a union whose forms no one input covers. */
export function unionInput({ anyOf = [] }: Schema): FunctionComponent<FieldProps> | undefined {
  const [list, other] = [anyOf.find(({ type }) => type === "array"), anyOf.find(({ type }) => type !== "array")];
  if (!list || anyOf.length !== 2) return undefined;
  if (other?.type === "boolean") return AllOrNamed;
  return other?.additionalProperties ? PerMember : undefined;
}
