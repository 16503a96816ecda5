import type { ComponentChildren } from "preact";
import type { Problem } from "../api.ts";
import { ActionButton } from "../form/action-button.tsx";
import { ProblemNote } from "../form/problem.tsx";
import type { Submission } from "../hooks.ts";
import type { EditorContext } from "./context.ts";

interface Props {
  editor: EditorContext;
  /** The steps to this page. */
  steps: readonly string[];
  title: string;
  form: Submission["form"];
  /** It is repeated beside the buttons, because its field may be far up the form. */
  problem: Problem | undefined;
  /** Takes away what is saved. */
  remove?: { label: string; work(): Promise<void> };
  children: ComponentChildren;
}

/** Drops a page's draft, and goes back to the overview. */
export function closePage(editor: EditorContext, steps: readonly string[]): void {
  editor.go();
  editor.setDraft(steps, undefined);
}

/** The frame of a form that has a page to itself. Going back keeps the draft. */
export function DraftPage({ editor, steps, title, form, problem, remove, children }: Props): ComponentChildren {
  const draft = editor.draftAt(...steps);
  const discard = (): void => {
    closePage(editor, steps);
    editor.offerUndo("Changes discarded.", (now) => {
      now.setDraft(steps, draft);
      now.go(...steps);
    });
  };
  return (
    <form {...form} class="card stack" aria-label={title}>
      <div class="row spread">
        <button type="button" class="quiet back" onClick={() => editor.go()}>
          <span aria-hidden="true">←</span> House rules
        </button>
        {remove && (
          <ActionButton class="quiet danger" work={() => remove.work().then(() => closePage(editor, steps))}>
            {remove.label}
          </ActionButton>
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
