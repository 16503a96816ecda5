import type { ComponentChildren } from "preact";
import { useContext, useId } from "preact/hooks";
import { Prose } from "../words.tsx";
import { type FieldProps, FormContext, isAt, pathTo } from "./context.ts";
import { ProblemNote } from "./problem.tsx";

interface InputAttributes {
  id: string;
  name: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
  "aria-required": boolean | undefined;
}

type LabelProps = Omit<FieldProps, "value" | "onChange">;

/** A field's description, and the refusal if it is at fault. */
export function FieldNotes({ schema, path, label, compact, id }: LabelProps & { id?: string }): ComponentChildren {
  const { problem } = useContext(FormContext);
  return (
    <div id={id} class="notes">
      {isAt(problem, path) && <ProblemNote problem={problem} label={label} />}
      {schema.description && !compact && (
        <p class="hint">
          <Prose text={schema.description} />
        </p>
      )}
    </div>
  );
}

/** Puts a label and notes around an input. */
export function Labelled(
  props: LabelProps & { kind: string; children(attributes: InputAttributes): ComponentChildren },
): ComponentChildren {
  const id = useId();
  const invalid = isAt(useContext(FormContext).problem, props.path);
  return (
    <div class={`field ${props.kind}`}>
      <label for={id} class={props.unlabelled ? "unseen" : undefined}>
        {props.label}
      </label>
      {props.children({
        id,
        name: props.path,
        "aria-describedby": `${id}-notes`,
        "aria-invalid": invalid,
        "aria-required": props.required,
      })}
      <FieldNotes {...props} id={`${id}-notes`} />
    </div>
  );
}

type GroupProps = FieldProps & { steps: readonly (string | number)[]; children: ComponentChildren };

/** FormValues that belong together. `steps` are their keys. It shows a refusal that names none of them. */
export function FieldGroup({ schema, label, path, steps, unlabelled, children }: GroupProps): ComponentChildren {
  const { problem } = useContext(FormContext);
  const own = isAt(problem, path) && !steps.some((step) => isAt(problem, pathTo(path, step)));
  return (
    <fieldset class="group">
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
