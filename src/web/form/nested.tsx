import type { ComponentChildren, FunctionComponent } from "preact";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { FieldProps } from "./context.ts";

/** The input for any schema. Lists and unions hold inputs of any kind, so they get it from here and not by import. */
export const FieldInput = createContext<FunctionComponent<FieldProps>>(() => null);

export function NestedField(props: FieldProps): ComponentChildren {
  const Input = useContext(FieldInput);
  return <Input {...props} />;
}
