import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { CUT_SHORT } from "../../../campaign/backup/file.ts";
import type { Routes } from "../../../campaign/contract.ts";
import { own } from "../../../engine/records.ts";
import { asProblem, call, Problem } from "../../api.ts";
import { download } from "../../download.ts";
import { DOUBLE_TAP_MS } from "../../hooks.ts";
import { newId } from "../../store/roster.ts";
import { stored } from "../../store/stored.ts";
import { ROUTES } from "./routes.build.ts";

export type Route = keyof Routes;
export type RequestFor<R extends Route> = Routes[R]["request"];
export type AnswerFor<R extends Route> = Routes[R]["answer"];

/** Its types come from the operations' declarations on the server. */
export type Send = <R extends Route>(route: R, request?: RequestFor<R>) => Promise<AnswerFor<R>>;

export interface Access {
  campaign: string;
  key: string;
}

export const CAMPAIGNS = "/v1/campaigns";

const RETRY_DELAYS_MS = [400, 1_500];
/** How long a request that got no answer can be sent again and still count once. */
export const RETRY_WINDOW_MS = 3_600_000;

const NO_ANSWER = new Problem(
  "No answer came. Check your connection and try again: it will count only once.",
  undefined,
  "offline",
);

/** The writes that are under way, and the one that was answered last, by their fingerprints. */
const recent = new Map<string, { answer: Promise<unknown>; answeredAt?: number }>();

export function isUnanswered({ status }: Problem): boolean {
  return status === 0 || status >= 500;
}

/** Whether the same request may succeed later: it got no answer, or it was rate-limited. */
export function isTemporary(problem: Problem): boolean {
  return isUnanswered(problem) || problem.status === 429;
}

async function withRetries(request: () => Promise<unknown>, [wait, ...later] = RETRY_DELAYS_MS): Promise<unknown> {
  try {
    return await request();
  } catch (error) {
    const problem = asProblem(error);
    if (!isUnanswered(problem)) throw problem;
    if (wait === undefined) throw problem.status === 0 ? NO_ANSWER : problem;
    await new Promise((resolve) => setTimeout(resolve, wait));
    return withRetries(request, later);
  }
}

/**
 * A second tap shares the first one's answer. A request that got no answer is sent again under the same key, which is
 * stored before it is first sent, so that it also counts once after a reload.
 */
function once(campaign: string, request: string, sendWith: (key: string) => Promise<unknown>): Promise<unknown> {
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
  const answer = sendWith(sent.key);
  const markAnswered = (): void => {
    recent.set(fingerprint, { answer, answeredAt: Date.now() });
    unanswered.update((all) => all.filter(({ key }) => key !== sent.key));
  };
  answer.then(markAnswered, (error) => (isUnanswered(asProblem(error)) ? recent.delete(fingerprint) : markAnswered()));
  recent.set(fingerprint, { answer });
  return answer;
}

function rootOf({ campaign }: Access): string {
  return `${CAMPAIGNS}/${encodeURIComponent(campaign)}`;
}

export function clientOf(access: Access): Send {
  const authorization = `Bearer ${access.key}`;
  return ((route: Route, request: object = {}) => {
    const [method = "", template = ""] = route.split(" ");
    const given = Object.entries(request).filter(([key, value]) => value !== undefined && !route.includes(`{${key}}`));
    const tail = template.replace(/\{(\w+)\}/g, (_, key) => encodeURIComponent(`${own(request, key)}`));
    const path = rootOf(access) + tail.replace(/\/$/, "");
    if (method === "GET") {
      const query = new URLSearchParams(given.map(([key, value]) => [key, `${value}`]));
      return call(method, given.length > 0 ? `${path}?${query}` : path, { headers: { authorization } });
    }
    const body = JSON.stringify(Object.fromEntries(given));
    if (ROUTES[route]?.reads) return call(method, path, { body, headers: { authorization } });
    return once(access.campaign, [authorization, method, path, body].join(" "), (key) => {
      const write = (): Promise<unknown> =>
        call(method, path, { body, headers: { authorization, "idempotency-key": key } });
      return ROUTES[route]?.issuesKey ? write() : withRetries(write);
    });
  }) as Send;
}

export function socketUrl(access: Access, since: number): string {
  return `${location.origin.replace(/^http/, "ws")}${rootOf(access)}/live?since=${since}`;
}

/** Downloads a file of the campaign. A plain link would not do, because it can't send the key. */
export async function saveFile(access: Access, tail: string, name: string): Promise<void> {
  try {
    const response = await fetch(`${rootOf(access)}/${tail}`, {
      headers: { authorization: `Bearer ${access.key}` },
    });
    if (!response.ok) throw new Problem((await response.json()).detail);
    const file = await response.blob();
    if ((await file.slice(-500).text()).includes(CUT_SHORT)) throw new Error("The download was cut short.");
    download(name, file, file.type);
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem("The file didn't arrive whole, so nothing was saved. Try again.");
  }
}
