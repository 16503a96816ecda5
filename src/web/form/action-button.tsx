import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { useAction } from "../hooks.ts";
import { ProblemNote } from "./problem.tsx";

interface Props {
  /** A `Problem` that it throws is shown beside the button. */
  work(reason?: string): unknown;
  children: string;
  class?: string;
  /** Asked before anything is done. */
  confirm?: string;
  /** The confirmation takes a reason. */
  asksReason?: boolean;
}

/** If the focused button has gone, this moves the focus to the screen that it was on. */
function keepFocus(): void {
  setTimeout(() => {
    if (document.activeElement !== document.body) return;
    document.querySelector<HTMLElement>(".leaf")?.focus({ preventScroll: true });
  });
}

/** A button that does one thing, for a `.row`. */
export function ActionButton({ work, children, confirm, asksReason, ...rest }: Props): ComponentChildren {
  const { run, busy, problem, clear } = useAction();
  const [asking, setAsking] = useState(false);
  const [reason, setReason] = useState("");
  const button = useRef<HTMLButtonElement>(null);
  const used = useRef(false);
  const box = useId();
  useEffect(() => () => void (used.current && keepFocus()), []);

  const close = (): void => {
    setAsking(false);
    button.current?.focus();
  };
  const perform = async (): Promise<void> => {
    used.current = true;
    await work(reason.trim() || undefined);
    if (asking) close();
  };
  const press = (event: MouseEvent): void => {
    // The second tap of a double tap may land on a button that has just slid under the finger.
    if (event.detail > 1) return;
    clear();
    if (confirm) setAsking(!asking);
    else run(perform);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    run(perform);
  };
  return (
    <>
      <button
        ref={button}
        type="button"
        class={rest.class}
        aria-busy={busy}
        aria-expanded={confirm ? asking : undefined}
        onClick={press}
      >
        {children}
      </button>
      {asking && (
        <form class="notice stack tight confirm" aria-labelledby={box} onSubmit={submit}>
          <p id={box}>{confirm}</p>
          {asksReason && (
            <input
              type="text"
              aria-label="Reason"
              placeholder="Reason, if you like"
              value={reason}
              onInput={(event) => setReason(event.currentTarget.value)}
            />
          )}
          <div class="row">
            <button type="submit" class="primary" aria-busy={busy}>
              Yes, {children.charAt(0).toLowerCase() + children.slice(1)}
            </button>
            <button type="button" onClick={close}>
              Cancel
            </button>
          </div>
        </form>
      )}
      <ProblemNote problem={problem} />
    </>
  );
}
