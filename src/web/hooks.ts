import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { asProblem, Problem } from "./api.ts";

/** Two taps within this time count as one double tap. */
export const DOUBLE_TAP_MS = 500;

/** A request that follows what the user types waits for a pause of this length. */
export const TYPING_DELAY_MS = 250;

export interface Answer<T> {
  /** The latest reply is either an answer or a problem. */
  answer?: T;
  problem?: Problem;
  /** The latest answer, even if a problem has come since. */
  lastGood?: T;
  /** The latest reply is to an earlier question, or there is none yet. */
  stale: boolean;
  askAgain(): void;
}

/** Calls `ask` each time that `question` has changed and then stayed the same for `wait` ms, unless it is undefined. */
export function useAnswer<T>(question: string | undefined, ask: () => Promise<T>, wait = 0): Answer<T> {
  const [last, setLast] = useState<{ question: string; answer?: T; problem?: Problem; lastGood?: T }>();
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (question === undefined) return;
    let wanted = true;
    const askNow = async (): Promise<void> => {
      const reply = await ask().catch(asProblem);
      if (!wanted) return;
      if (reply instanceof Problem) setLast((old) => ({ question, problem: reply, lastGood: old?.lastGood }));
      else setLast({ question, answer: reply, lastGood: reply });
    };
    const timer = setTimeout(askNow, last ? wait : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question, tries]);
  const askAgain = (): void => setTries((count) => count + 1);
  return { ...(question !== undefined && last), stale: last?.question !== question, askAgain };
}

interface Action {
  /** Does nothing while an earlier run is under way, so a double tap acts once. A `Problem` that is thrown is kept. */
  run(work: () => unknown): Promise<void>;
  busy: boolean;
  problem: Problem | undefined;
  clear(): void;
}

export function useAction(): Action {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const run = async (work: () => unknown): Promise<void> => {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    try {
      await work();
      setProblem(undefined);
    } catch (error) {
      const refusal = asProblem(error);
      setProblem(refusal);
      announce(refusal.detail);
    } finally {
      running.current = false;
      setBusy(false);
    }
  };
  return { run, busy, problem, clear: () => setProblem(undefined) };
}

export interface Submission extends Action {
  /** The attributes of the `<form>`. */
  form: { ref: RefObject<HTMLFormElement | null>; onSubmit(event: Event): void };
}

/** Runs `work` when a form is submitted. If it is refused, the user is taken to the field or message that says why. */
export function useSubmit(work: () => unknown): Submission {
  const action = useAction();
  const ref = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (!action.problem) return;
    const invalid = ref.current?.querySelector<HTMLElement>("[aria-invalid=true]");
    if (invalid) invalid.focus();
    else ref.current?.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
  }, [action.problem]);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    action.run(work);
  };
  return { ...action, form: { ref, onSubmit } };
}

/** Tells a screen reader. It makes a new node each time, so that the same words are read again. */
export function announce(words: string): void {
  document.getElementById("announcer")?.replaceChildren(new Text(words));
}

/** For a button's `onClick`. However slow the device, the browser knows the second click of a double click. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}
