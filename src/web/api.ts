import type { Suggestion } from "../engine/refusal.ts";

/** A refusal from the API or from the page, or the lack of any answer. `useAction` and `useAnswer` catch it. */
export class Problem extends Error {
  constructor(
    readonly detail: string,
    readonly field?: string,
    readonly code = "page",
    /** The HTTP status, or 0 if there was no answer. */
    readonly status = 0,
    readonly suggestion?: Suggestion,
  ) {
    super(detail);
  }
}

/** For `catch`. Any error that is not a `Problem` is a bug, and is thrown again. */
export function asProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  throw error;
}

const TIMEOUT_MS = 20_000;
/** A large request is given extra time, as if it were sent at this speed. */
const SLOW_UPLOAD_BYTES_PER_MS = 20;

interface RequestOptions {
  /** Text and files are sent as they are. Anything else is sent as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

export async function call<T>(method: string, path: string, { body, headers }: RequestOptions = {}): Promise<T> {
  const raw = body === undefined || typeof body === "string" || body instanceof Blob;
  const payload = raw ? body : JSON.stringify(body);
  const signal = AbortSignal.timeout(
    TIMEOUT_MS + Math.round(new Blob([payload ?? ""]).size / SLOW_UPLOAD_BYTES_PER_MS),
  );
  try {
    const response = await fetch(path, {
      method,
      headers: { prefer: "status=200", ...headers },
      body: payload,
      signal,
    });
    const answer = response.status === 204 ? undefined : await response.json();
    const refused = !response.ok || response.headers.get("content-type") === "application/problem+json";
    if (!refused) return answer;
    throw new Problem(answer.detail, answer.field, answer.code, answer.status ?? response.status, answer.suggestion);
  } catch (error) {
    if (error instanceof Problem) throw error;
    const cause = signal.aborted ? "Interlude took too long to answer." : "Interlude can't be reached.";
    throw new Problem(`${cause} Check your connection and try again.`, undefined, "offline");
  }
}

export function post<T>(path: string, body: unknown): Promise<T> {
  return call("POST", path, { body });
}
