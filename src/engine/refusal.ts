export type Status = 400 | 401 | 403 | 404 | 409 | 413 | 422 | 429;

/** Options with which a refused request would be allowed. */
export interface Suggestion {
  /** The label of the button that sends the request again with these options. */
  readonly label: string;
  readonly options: Readonly<Record<string, unknown>>;
}

/** Why a request was turned down. The engine, the rules and the importers return one. All code above them throws it. */
export class Refusal extends Error {
  /** The library exports the class under this name. */
  override readonly name = "RefusalError";

  constructor(
    readonly status: Status,
    readonly code: string,
    readonly detail: string,
    readonly field?: string,
    readonly suggestion?: Suggestion,
  ) {
    super(detail);
  }
}

/** A refusal as plain data, which can leave a Durable Object. */
export type RefusalFields = Pick<Refusal, "status" | "code" | "detail" | "field" | "suggestion">;

export function fieldsOfRefusal({ status, code, detail, field, suggestion }: Refusal): RefusalFields {
  return { status, code, detail, field, suggestion };
}

export function orThrow<T>(value: T | Refusal): T {
  if (value instanceof Refusal) throw value;
  return value;
}

export function orRefusal<T>(attempt: () => T): T | Refusal {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Maps a list, and stops at the first refusal. */
export function mapOrRefusal<T, R>(
  list: readonly T[],
  change: (entry: T, index: number) => R | Refusal,
): R[] | Refusal {
  const results: R[] = [];
  for (const [index, entry] of list.entries()) {
    const result = change(entry, index);
    if (result instanceof Refusal) return result;
    results.push(result);
  }
  return results;
}

/** A request that is well formed, but that the rules don't allow. `option` names the option at fault. */
export function refuse(code: string, detail: string, option?: string, suggestion?: Suggestion): Refusal {
  return new Refusal(422, code, detail, option && `options.${option}`, suggestion);
}

/** One refusal that gives every reason, under the code and the field of the first. */
export function allOf(results: readonly unknown[]): Refusal | undefined {
  const refusals = results.filter((result) => result instanceof Refusal);
  const [first] = refusals;
  if (!first || refusals.length === 1) return first;
  return new Refusal(
    first.status,
    first.code,
    [...new Set(refusals.map(({ detail }) => detail))].join(" "),
    first.field,
  );
}

export function malformed(code: string, detail: string, field?: string): Refusal {
  return new Refusal(400, code, detail, field);
}

export function pastLimit(detail: string, field?: string): Refusal {
  return new Refusal(413, "past-limit", detail, field);
}
