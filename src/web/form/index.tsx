import type { ComponentChildren } from "preact";
import { type FieldProps, FormContext, type FormEnvironment } from "./context.ts";
import { Field, FieldList, type Hidden, hasFieldFor } from "./field.tsx";
import { ProblemNote } from "./problem.tsx";
import type { Schema } from "./schema.ts";
import type { FormValues } from "./values.ts";

interface FormProps extends FormEnvironment {
  schema: Schema;
  /** The value's place in the request, such as "options", or "" for the whole body. */
  root: string;
  value: FormValues;
  onChange(value: FormValues): void;
  hidden?: Hidden;
  /** Goes in the fold, after the advanced fields. */
  more?: ComponentChildren;
  /** A problem that belongs to none of these fields is left for the caller to show. */
  quiet?: boolean;
}

/** The inputs for an object's schema. Pass the value through `withoutBlanks` before sending it. */
export function SchemaForm({ problem, party, controls, root, quiet, ...form }: FormProps): ComponentChildren {
  return (
    <FormContext.Provider value={{ problem, party, controls }}>
      <FieldList {...form} path={root} />
      {!quiet && !hasFieldFor(problem, form.schema, root, form.hidden) && <ProblemNote problem={problem} />}
    </FormContext.Provider>
  );
}

type OneProps = FormEnvironment & FieldProps;

/** The input for one value of any type. */
export function SchemaField({ problem, party, controls, ...field }: OneProps): ComponentChildren {
  return (
    <FormContext.Provider value={{ problem, party, controls }}>
      <Field {...field} />
    </FormContext.Provider>
  );
}
