import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Fields } from "../../../engine/run/activity.ts";
import { Problem } from "../../api.ts";
import { pathTo } from "../../form/context.ts";
import { labelOf } from "../../form/field.tsx";
import { SchemaForm } from "../../form/index.tsx";
import type { Schema } from "../../form/schema.ts";
import { announce, ignoreSecondClick, useAction } from "../../hooks.ts";
import { changedFields, withoutBlanks } from "../../values.ts";

interface Props {
  /** The button's words, and the form's name. */
  verb: string;
  fields: Record<string, Schema>;
  required?: string[];
  /** The fields' place in the request. */
  root?: string;
  /** What the form shows until it is touched. */
  initial?: Fields;
  /** It changes what `initial` holds: it is sent only once something differs, and then says "Saved." */
  edits?: boolean;
  /** A returned `Problem` is shown beside its field. `accepted` holds its suggestion, once the user has taken that. */
  submit(value: Fields, changed: Fields, accepted?: Fields): unknown;
  /** Goes above the fields. */
  children?: ComponentChildren;
  class?: string;
}

/** A form for one request. */
export function RequestForm(props: Props): ComponentChildren {
  const { verb, fields, required = [], root = "", initial = {}, edits } = props;
  const [draft, setDraft] = useState<{ from: Fields; value: Fields; saved?: true }>();
  const { run, busy, problem, clear } = useAction();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus(), [problem]);
  // Once saved, it follows the campaign again.
  const held = JSON.stringify(initial);
  useEffect(() => {
    if (draft?.saved) setDraft({ from: initial, value: initial, saved: true });
  }, [held]);
  const { from, value } = draft ?? { from: initial, value: initial };

  const send = async (accepted?: Fields): Promise<unknown> => {
    const sent = withoutBlanks(value);
    const missing = required.find((key) => sent[key] === undefined);
    if (missing) return new Problem(`${labelOf(missing, fields[missing] ?? {})} is needed.`, pathTo(root, missing));
    const changed = changedFields(from, sent);
    setDraft({ from, value: sent });
    const outcome =
      edits && Object.keys(changed).length === 0 ? undefined : await props.submit(sent, changed, accepted);
    if (outcome instanceof Problem) return outcome;
    if (edits) announce("Saved.");
    return setDraft(edits ? { from: sent, value: sent, saved: true } : undefined);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    run(() => send());
  };
  return (
    <form ref={form} class="stack" aria-label={verb} onSubmit={submit}>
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
        {draft?.saved && <span class="hint">Saved.</span>}
      </div>
    </form>
  );
}
