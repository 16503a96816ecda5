import type { Status } from "../../../engine/refusal.ts";
import type { Path } from "../written-amounts.ts";

/** What is wrong with a definition whose fields are each of the right type. */
export interface Fault {
  readonly path: Path;
  readonly message: string;
  readonly params: { readonly status: Status; readonly code: string };
}

export function fault(message: string, ...path: Path): Fault {
  return { path, message, params: { status: 400, code: "bad-activity" } };
}

export function tooMuch(message: string, ...path: Path): Fault {
  return { path, message, params: { status: 413, code: "past-limit" } };
}
