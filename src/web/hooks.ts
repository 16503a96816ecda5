import { useEffect, useRef, useState } from "preact/hooks";
import { Problem } from "./api.ts";

/** Two taps within this time count as one double tap. */
export const DOUBLE_TAP_MS = 500;

export interface Answer<T> {
  /** The latest reply is one of these two. It is to an earlier question while `stale`. */
  answer?: T;
  problem?: Problem;
  /** The latest answer, even if a problem has come since. */
  lastGood?: T;
  stale: boolean;
  askAgain(): void;
}

/** Asks again whenever `question` changes and has stood for `wait` ms. With no question, it asks nothing. */
export function useAnswer<T>(question: string | undefined, ask: () => Promise<T | Problem>, wait = 0): Answer<T> {
  const [last, setLast] = useState<{ question: string; answer?: T; problem?: Problem; lastGood?: T }>();
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (question === undefined) return;
    let wanted = true;
    const askNow = async (): Promise<void> => {
      const reply = await ask();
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
  /** Does nothing while an earlier run is under way, so a double tap acts once. A returned `Problem` is kept. */
  run(work: () => Promise<unknown>): Promise<void>;
  busy: boolean;
  problem: Problem | undefined;
  clear(): void;
}

export function useAction(): Action {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    try {
      const outcome = await work();
      setProblem(outcome instanceof Problem ? outcome : undefined);
      if (outcome instanceof Problem) announce(outcome.detail);
    } finally {
      running.current = false;
      setBusy(false);
    }
  };
  return { run, busy, problem, clear: () => setProblem(undefined) };
}

/** Tells a screen reader. A new node each time, so that the same words are read again. */
export function announce(words: string): void {
  document.getElementById("announcer")?.replaceChildren(new Text(words));
}

/** For a button's `onClick`. However slow the device, the browser knows the second click of a double click. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}
