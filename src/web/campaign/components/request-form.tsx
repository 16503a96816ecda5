import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Suggestion } from "../../../engine/refusal.ts";
import { Problem } from "../../api.ts";
import { pathTo } from "../../form/context.ts";
import { labelOf } from "../../form/field.tsx";
import { SchemaForm } from "../../form/index.tsx";
import type { Schema } from "../../form/schema.ts";
import { changedFields, type FormValues, withoutBlanks } from "../../form/values.ts";
import { announce, ignoreSecondClick, useSubmit } from "../../hooks.ts";
import type { AnswerFor, RequestFor, Route } from "../connection/client.ts";
import { ROUTES } from "../connection/routes.build.ts";
import { useBoard } from "../context.ts";

interface FilledIn {
  values: FormValues;
  /** Only those that differ from `saved`. */
  changed: FormValues;
  /** What the last refusal suggested adding to the request, once the user has agreed to that. */
  accepted?: Suggestion["options"];
}

interface Props {
  /** The button's words, and the form's name. */
  verb: string;
  fields: Record<string, Schema>;
  required?: string[];
  /** The fields' place in the request. */
  root?: string;
  /** The values that the form edits. With these, it is sent only once something differs, and then says "Saved." */
  saved?: FormValues;
  /** A `Problem` that it throws is shown beside its field. */
  submit(filledIn: FilledIn): unknown;
  /** Goes above the fields. */
  children?: ComponentChildren;
  class?: string;
}

/** A form for one request. */
export function RequestForm(props: Props): ComponentChildren {
  const { verb, fields, required = [], root = "", saved } = props;
  // Until it is touched, and again once it has been saved, the form shows the campaign's latest values.
  const [draft, setDraft] = useState<{ from: FormValues; value: FormValues; isSaved?: true }>();
  useEffect(() => {
    if (saved && draft?.isSaved) setDraft({ from: saved, value: saved, isSaved: true });
  }, [JSON.stringify(saved)]);
  const { from = saved ?? {}, value = from } = { ...draft };

  const send = async (accepted?: FilledIn["accepted"]): Promise<void> => {
    const values = withoutBlanks(value);
    const missing = required.find((key) => (values[key] ?? fields[key]?.default) === undefined);
    if (missing) throw new Problem(`${labelOf(missing, fields[missing] ?? {})} is needed.`, pathTo(root, missing));
    const changed = changedFields(from, values);
    setDraft({ from, value: values });
    if (!saved || Object.keys(changed).length > 0) await props.submit({ values, changed, accepted });
    if (saved) announce("Saved.");
    setDraft(saved && { from: values, value: values, isSaved: true });
  };
  const { form, run, busy, problem, clear } = useSubmit(send);
  return (
    <form {...form} class="stack" aria-label={verb}>
      {props.children}
      <SchemaForm
        schema={{ properties: fields, required }}
        root={root}
        value={value}
        onChange={(next) => {
          setDraft({ from, value: next });
          clear();
        }}
        problem={problem}
      />
      <div class="row">
        <button type="submit" class={props.class ?? "primary"} aria-busy={busy} onClick={ignoreSecondClick}>
          {verb}
        </button>
        {problem?.suggestion && (
          <button type="button" class="danger" onClick={() => run(() => send(problem.suggestion?.options))}>
            {problem.suggestion.label}
          </button>
        )}
        {draft?.isSaved && <span class="hint">Saved.</span>}
      </div>
    </form>
  );
}

/** Some fields of an operation's input, each with any changes to how a form shows it. */
type FieldChoice<R extends Route> = Partial<Record<keyof RequestFor<R>, Schema>>;

/** The schemas of those fields. */
export function fieldsFor<R extends Route>(route: R, chosen: FieldChoice<R>): Record<string, Schema> {
  const declared = ROUTES[route]?.fields ?? {};
  return Object.fromEntries(
    Object.entries<Schema | undefined>(chosen).map(([key, changes]) => [key, { ...declared[key], ...changes }]),
  );
}

interface OperationProps<R extends Route> extends Pick<Props, "verb" | "saved" | "class"> {
  route: R;
  fields: FieldChoice<R>;
  /** The rest of the request. */
  given?: Partial<RequestFor<R>>;
  onDone?(answer: AnswerFor<R>): void;
}

/** A form that sends an operation of the open campaign. It sends only what was changed. */
export function OperationForm<R extends Route>({
  route,
  fields,
  given,
  onDone,
  ...form
}: OperationProps<R>): ComponentChildren {
  const { send } = useBoard();
  const submit = async ({ changed }: FilledIn): Promise<void> => {
    // The operation checks what was typed.
    const answer = await send(route, { ...given, ...changed } as RequestFor<R>);
    onDone?.(answer);
  };
  return <RequestForm {...form} fields={fieldsFor(route, fields)} required={Object.keys(fields)} submit={submit} />;
}
