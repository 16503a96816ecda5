import { Refusal } from "../engine/refusal.ts";
import { CORS, preflight } from "../http/open.ts";
import { problem } from "../http/problem.ts";
import { findRuleset } from "../rules/index.ts";

/** Answers what no route took: a preflight, a misspelt rule set, or an unknown address. */
export function unrouted(method: string, path: string): Response {
  const [, first, second] = /^\/v1\/(?!campaigns)([^/]+)(\/.)?/.exec(path) ?? [];
  if (first && method === "OPTIONS") return preflight();
  const ruleset = first && second && method === "POST" && findRuleset(first);
  const unknown = new Refusal(
    404,
    "unknown-route",
    `Nothing answers ${method} at this address. /docs lists the routes.`,
  );
  return problem(ruleset instanceof Refusal ? ruleset : unknown, first ? CORS : {});
}
