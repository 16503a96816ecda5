import { type ServerResponse, STATUS_CODES } from "node:http";

const PROBLEMS = {
  "bad-address": { status: 400, detail: "The request's path or Host header is malformed." },
  "no-answer": { status: 502, detail: "Interlude stopped before it answered." },
};

/** Answers with an error that the Worker can't report itself, in the same format as the Worker's errors. */
export function sendProblem(response: ServerResponse, code: keyof typeof PROBLEMS): void {
  const { status, detail } = PROBLEMS[code];
  response.writeHead(status, { "content-type": "application/problem+json" });
  response.end(JSON.stringify({ type: "about:blank", title: STATUS_CODES[status], status, code, detail }));
}
