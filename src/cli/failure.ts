/** Something that whoever runs the command can put right. It is shown without a stack trace. */
export class Failure extends Error {}

/** Node's code for an error, such as "ENOSPC", or "" if it has none. */
export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
