import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { CUT_SHORT } from "../../../campaign/backup/file.ts";
import type { Routes } from "../../../campaign/contract.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import { call, Problem } from "../../api.ts";
import { download } from "../../download.ts";
import { DOUBLE_TAP_MS } from "../../hooks.ts";
import { newId } from "../../store/roster.ts";
import { stored } from "../../store/stored.ts";

export type Route = keyof Routes;
export type RequestFor<R extends Route> = Routes[R]["request"];
export type AnswerFor<R extends Route> = Routes[R]["answer"];

/** Its types come from the operations' declarations on the server. */
export type Send = <R extends Route>(route: R, request?: RequestFor<R>) => Promise<AnswerFor<R> | Problem>;

export interface Access {
  campaign: string;
  key: string;
}

export const CAMPAIGNS = "/v1/campaigns";

const RETRY_DELAYS_MS = [400, 1_500];
/** How long a request that got no answer can be sent again and still count once. */
export const RETRY_WINDOW_MS = 3_600_000;

/** The server keeps no answer that holds a key, so it would do these twice. */
const ISSUES_KEY = /^POST \/(players|invite|members|chat\/code)/;

const NO_ANSWER = new Problem(
  "No answer came. Check your connection and try again: it will count only once.",
  undefined,
  "offline",
);

/** The writes that are under way, and the one that was answered last, by their fingerprints. */
const recent = new Map<string, { answer: Promise<unknown>; answeredAt?: number }>();

/** Whether a request changes nothing, so that it can be sent any number of times. */
export function isReading(route: string): boolean {
  return route.startsWith("GET") || route === "POST /odds" || route === "POST /menu/step";
}

export function isUnanswered(answer: unknown): boolean {
  return answer instanceof Problem && (answer.status === 0 || answer.status >= 500);
}

/** Whether the same request may succeed later: it got no answer, or it was rate-limited. */
export function isTemporary(answer: unknown): boolean {
  return isUnanswered(answer) || (answer instanceof Problem && answer.status === 429);
}

async function withRetries(attempt: () => Promise<unknown>): Promise<unknown> {
  let answer = await attempt();
  for (const wait of RETRY_DELAYS_MS) {
    if (!isUnanswered(answer)) break;
    await new Promise((resolve) => setTimeout(resolve, wait));
    answer = await attempt();
  }
  return answer instanceof Problem && answer.status === 0 ? NO_ANSWER : answer;
}

/**
 * A second tap shares the first one's answer. A request that got no answer is sent again under the same key, which is
 * stored before it is first sent, so that it also counts once after a reload.
 */
function once(campaign: string, request: string, attempt: (key: string) => Promise<unknown>): Promise<unknown> {
  const fingerprint = bytesToHex(sha256(utf8ToBytes(request)));
  const now = Date.now();
  const last = recent.get(fingerprint);
  if (last && now - (last.answeredAt ?? now) < DOUBLE_TAP_MS) return last.answer;
  // Anything else that was done meanwhile makes a repeat deliberate.
  for (const [other, { answeredAt }] of recent) if (answeredAt) recent.delete(other);

  const unanswered = stored<{ fingerprint: string; key: string; at: number }[]>(`unanswered:${campaign}`, {
    empty: [],
    isValid: Array.isArray,
  });
  const current = unanswered.get().filter(({ at }) => now - at < RETRY_WINDOW_MS);
  const sent = current.find((each) => each.fingerprint === fingerprint) ?? { fingerprint, key: newId(), at: now };
  unanswered.update(() => [...new Set([...current, sent])]);
  const answer = attempt(sent.key).then((outcome) => {
    if (isUnanswered(outcome)) {
      recent.delete(fingerprint);
    } else {
      recent.set(fingerprint, { answer, answeredAt: Date.now() });
      unanswered.update((all) => all.filter(({ key }) => key !== sent.key));
    }
    return outcome;
  });
  recent.set(fingerprint, { answer });
  return answer;
}

function rootOf({ campaign }: Access): string {
  return `${CAMPAIGNS}/${encodeURIComponent(campaign)}`;
}

export function clientOf(access: Access): Send {
  const authorization = `Bearer ${access.key}`;
  return ((route: string, request: Fields = {}) => {
    const [method = "", template = ""] = route.split(" ");
    const given = Object.entries(request).filter(([key, value]) => value !== undefined && !route.includes(`{${key}}`));
    const tail = template.replace(/\{(\w+)\}/g, (_, key) => encodeURIComponent(`${request[key]}`));
    const path = rootOf(access) + tail.replace(/\/$/, "");
    if (method === "GET") {
      const query = new URLSearchParams(given.map(([key, value]) => [key, `${value}`]));
      return call(method, given.length > 0 ? `${path}?${query}` : path, { headers: { authorization } });
    }
    const body = JSON.stringify(Object.fromEntries(given));
    if (isReading(route)) return call(method, path, { body, headers: { authorization } });
    return once(access.campaign, [authorization, method, path, body].join(" "), (key) => {
      const attempt = (): Promise<unknown> =>
        call(method, path, { body, headers: { authorization, "idempotency-key": key } });
      return ISSUES_KEY.test(route) ? attempt() : withRetries(attempt);
    });
  }) as Send;
}

export function socketUrl(access: Access, since: number): string {
  return `${location.origin.replace(/^http/, "ws")}${rootOf(access)}/live?since=${since}`;
}

/** Fetched here, as a plain link can't carry the key. */
export async function saveFile(access: Access, tail: string, name: string): Promise<Problem | undefined> {
  try {
    const response = await fetch(`${rootOf(access)}/${tail}`, {
      headers: { authorization: `Bearer ${access.key}` },
    });
    if (!response.ok) return new Problem((await response.json()).detail);
    const file = await response.blob();
    if ((await file.slice(-500).text()).includes(CUT_SHORT)) throw new Error("The download was cut short.");
    download(name, file, file.type);
    return undefined;
  } catch {
    return new Problem("The file didn't arrive whole, so nothing was saved. Try again.");
  }
}
