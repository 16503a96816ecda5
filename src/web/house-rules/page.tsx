import type { ComponentChildren } from "preact";
import type { HouseRuleEntry } from "../../present/catalogue.ts";
import type { Problem } from "../api.ts";
import { ProblemNote } from "../form/problem.tsx";
import { useAction } from "../hooks.ts";
import type { EditorContext } from "./context.ts";

interface SaveAndClose {
  /** Saves the rule and, if that works, drops the draft and goes back. */
  finish(next: unknown, done: string): void;
  problem: Problem | undefined;
  clear(): void;
}

export function useSaveAndClose(editor: EditorContext, rule: HouseRuleEntry, steps: readonly string[]): SaveAndClose {
  const { run, problem, clear } = useAction();
  const finish = (next: unknown, done: string): Promise<void> =>
    run(async () => {
      const refused = await editor.save(rule, next, done);
      if (refused) setTimeout(() => document.querySelector<HTMLElement>("[aria-invalid=true]")?.focus(), 100);
      else leave(editor, steps);
      return refused;
    });
  return { finish, problem, clear };
}

function leave(editor: EditorContext, steps: readonly string[]): void {
  editor.go();
  editor.setDraft(steps, undefined);
}

interface Props {
  editor: EditorContext;
  steps: readonly string[];
  title: string;
  onSave(): void;
  /** Repeated by the buttons, as its field may be far up the form. */
  problem: Problem | undefined;
  /** Takes away what is saved. */
  remove?: { label: string; run(): void } | false;
  children: ComponentChildren;
}

/** The frame of a form that has a page to itself. Going back keeps the draft. */
export function Page({ editor, steps, title, onSave, problem, remove, children }: Props): ComponentChildren {
  const submit = (event: Event): void => {
    event.preventDefault();
    onSave();
  };
  const draft = editor.drafts[steps.join("/")];
  const discard = (): void => {
    leave(editor, steps);
    editor.offerUndo("Changes discarded.", (now) => {
      now.setDraft(steps, draft);
      now.go(...steps);
    });
  };
  return (
    <form class="card stack" aria-label={title} onSubmit={submit}>
      <div class="row spread">
        <button type="button" class="quiet back" onClick={() => editor.go()}>
          <span aria-hidden="true">←</span> House rules
        </button>
        {remove && (
          <button type="button" class="quiet danger" onClick={remove.run}>
            {remove.label}
          </button>
        )}
      </div>
      <h2>{title}</h2>
      {children}
      <div class="pinned stack tight">
        <ProblemNote problem={problem} />
        <div class="row">
          <button type="submit" class="primary">
            Save
          </button>
          {draft !== undefined && (
            <button type="button" onClick={discard}>
              Discard changes
            </button>
          )}
        </div>
      </div>
    </form>
  );
}
