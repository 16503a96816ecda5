export type Status = 400 | 401 | 403 | 404 | 409 | 413 | 422 | 429;

/** Why a request was turned down. It is returned, not thrown. */
export class Refusal {
  constructor(
    readonly status: Status,
    readonly code: string,
    readonly detail: string,
    readonly field?: string,
  ) {}
}

/** Carries a refusal up through code that cannot return one, and out of the library. */
export class RefusalError extends Error {
  override readonly name = "RefusalError";
  readonly status: Status;
  readonly code: string;
  readonly field: string | undefined;

  constructor(readonly refusal: Refusal) {
    super(refusal.detail);
    this.status = refusal.status;
    this.code = refusal.code;
    this.field = refusal.field;
  }
}

export function orThrow<T>(value: T | Refusal): T {
  if (value instanceof Refusal) throw new RefusalError(value);
  return value;
}

export function orRefusal<T>(attempt: () => T): T | Refusal {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof RefusalError) return error.refusal;
    throw error;
  }
}

/** The rules say no. `option` names the option at fault. */
export function refuse(code: string, detail: string, option?: string): Refusal {
  return new Refusal(422, code, detail, option && `options.${option}`);
}

export function malformed(code: string, detail: string, field?: string): Refusal {
  return new Refusal(400, code, detail, field);
}

export function pastLimit(detail: string, field?: string): Refusal {
  return new Refusal(413, "past-limit", detail, field);
}
