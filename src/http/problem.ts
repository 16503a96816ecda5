import { Refusal, type RefusalFields, type Status } from "../engine/refusal.ts";

const TITLES: Record<Status | 500, string> = {
  400: "Malformed request",
  401: "Key needed",
  403: "Not allowed",
  404: "Not found",
  409: "Conflict",
  413: "Past a limit",
  422: "Refused by the rules",
  429: "Too many requests",
  500: "Internal error",
};

type Fault = Omit<RefusalFields, "status"> & { readonly status: Status | 500 };

/** An error in the format of RFC 9457. */
function problem({ status, code, detail, field, suggestion }: Fault, headers?: Record<string, string>): Response {
  return new Response(
    JSON.stringify({ type: "about:blank", title: TITLES[status], status, code, detail, field, suggestion }),
    {
      status,
      headers: { "content-type": "application/problem+json", ...headers },
    },
  );
}

const HEADERS: Partial<Record<Status, Record<string, string>>> = {
  401: { "www-authenticate": "Bearer" },
  // The period of the rate limits in wrangler.toml.
  429: { "retry-after": "60" },
};

/** Answers whatever a handler throws. */
export function problemOf(error: unknown): Response {
  if (error instanceof Refusal) return problem(error, HEADERS[error.status]);
  console.error(error);
  return problem({ status: 500, code: "internal", detail: "Interlude failed on this request." });
}
