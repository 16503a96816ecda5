import type { Suggestion } from "../engine/refusal.ts";

/** A refusal from the API, or the lack of any answer (status 0). It is returned, not thrown. */
export class Problem {
  constructor(
    readonly detail: string,
    readonly field?: string,
    readonly code = "page",
    readonly status = 0,
    readonly suggestion?: Suggestion,
  ) {}
}

const TIMEOUT_MS = 20_000;
/** A large request is given extra time, as if it were sent at this speed. */
const SLOW_UPLOAD_BYTES_PER_MS = 20;

interface RequestOptions {
  /** Text and files go as they are, anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

export async function call<T>(
  method: string,
  path: string,
  { body, headers }: RequestOptions = {},
): Promise<T | Problem> {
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
    return refused
      ? new Problem(answer.detail, answer.field, answer.code, answer.status ?? response.status, answer.suggestion)
      : answer;
  } catch {
    const cause = signal.aborted ? "Interlude took too long to answer." : "Interlude can't be reached.";
    return new Problem(`${cause} Check your connection and try again.`, undefined, "offline");
  }
}

export function post<T>(path: string, body: unknown): Promise<T | Problem> {
  return call("POST", path, { body });
}
