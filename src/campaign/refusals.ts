import { Refusal } from "../engine/refusal.ts";

export function forbidden(code: string, detail: string, field?: string): Refusal {
  return new Refusal(403, code, detail, field);
}

export function notFound(what: string, detail: string, field?: string): Refusal {
  return new Refusal(404, `unknown-${what}`, detail, field);
}

export function conflict(code: string, detail: string, field?: string): Refusal {
  return new Refusal(409, code, detail, field);
}

export const NO_CAMPAIGN = notFound("campaign", "There is no such campaign. Its GM may have deleted it.");
export const NO_KEY = new Refusal(401, "no-key", "Send your key, as Authorization: Bearer <key>.");
export const WRONG_KEY = new Refusal(
  401,
  "wrong-key",
  "That key does not open this campaign. Its GM can make a new one.",
);

export const BROKEN_LINK = notFound("entry", "This link is cut off or altered, or its campaign was deleted.");

/** Stands in for a refusal that rests on one of the GM's secrets, wherever players would read it. */
export const SECRET_REASON = forbidden(
  "secret",
  "That can't be done as asked. The reason could give away a secret, so only the GM is told it, in private.",
);
