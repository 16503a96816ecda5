import type * as z from "zod";

/** One route, as OpenAPI and /docs describe it. */
export interface Endpoint {
  readonly method: "get" | "post" | "put" | "patch" | "delete";
  /** With its parameters in braces. */
  readonly path: string;
  readonly tag: string;
  readonly summary: string;
  readonly description?: string;
  /** Whose key it takes, if any. */
  readonly key?: string;
  /** Name → meaning. */
  readonly query?: Readonly<Record<string, string>>;
  /** A JSON body's schema, or "file" for raw bytes. */
  readonly body?: z.ZodType | "file";
  readonly example?: unknown;
  /** What a success holds, in a sentence. */
  readonly answer: string;
  /** Its name among `ANSWERS`, if it is one of those. */
  readonly answerSchema?: string;
  /** Default: 200. */
  readonly status?: number;
}
