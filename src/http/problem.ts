import { type Refusal, RefusalError, type Status } from "../engine/refusal.ts";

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

type Fault = Omit<Refusal, "status"> & { readonly status: Status | 500 };

/** RFC 9457. It takes a refusal's fields, as only those cross from a Durable Object. */
export function problem({ status, code, detail, field }: Fault, headers?: Record<string, string>): Response {
  return new Response(JSON.stringify({ type: "about:blank", title: TITLES[status], status, code, detail, field }), {
    status,
    headers: { "content-type": "application/problem+json", ...headers },
  });
}

/** The one exit for errors. Handlers reach it with `orThrow`. */
export function problemOf(error: unknown, headers?: Record<string, string>): Response {
  if (error instanceof RefusalError) return problem(error.refusal, headers);
  console.error(error);
  return problem({ status: 500, code: "internal", detail: "Interlude failed on this request." }, headers);
}
