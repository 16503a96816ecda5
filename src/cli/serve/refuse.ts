import { type ServerResponse, STATUS_CODES } from "node:http";

const PROBLEMS = {
  "bad-address": { status: 400, detail: "The request's path or Host header is malformed." },
  "no-answer": { status: 502, detail: "Interlude stopped before it answered." },
};

/** The few errors that can't come from the Worker, in the same form as its own. */
export function refuse(response: ServerResponse, code: keyof typeof PROBLEMS): void {
  const { status, detail } = PROBLEMS[code];
  response.writeHead(status, { "content-type": "application/problem+json" });
  response.end(JSON.stringify({ type: "about:blank", title: STATUS_CODES[status], status, code, detail }));
}
