import { LIMITS } from "../engine/limits.ts";
import { orThrow } from "../engine/refusal.ts";
import { type FreeRoll, freeRoll } from "../engine/run/free-roll.ts";
import type { ParsedRequest } from "../engine/run/request.ts";
import { play, type Result, resultOf } from "../engine/run/run.ts";
import { nothingUsed } from "../engine/run/watching.ts";
import { grouped } from "../engine/words.ts";
import type { Env } from "../env.ts";
import { activityToken, rollToken } from "./token.ts";

export type WithLink<T> = T & { link: string | null; linkReason?: string };

/** The address that links start with. */
export function originOf(request: Request, env: Env): string {
  return env.PUBLIC_URL ? env.PUBLIC_URL.replace(/\/+$/, "") : new URL(request.url).origin;
}

function withLink<T extends object>(result: T, origin: string, token: string | undefined): WithLink<T> {
  const link = `${origin}/r/${token}`;
  if (token && link.length <= LIMITS.link) return { ...result, link };
  const linkReason = `This roll depends on too much to fit in a link of ${grouped(LIMITS.link)} characters.`;
  return { ...result, link: null, linkReason };
}

/** Does an activity and adds its link. Throws a `Refusal`. */
export function answer(request: ParsedRequest, origin: string): WithLink<Result> {
  const used = nothingUsed(request.party);
  const played = orThrow(play(request, request.diceInput, used));
  return withLink(resultOf(request, played), origin, activityToken(request, played, used));
}

/** Rolls notation and adds its link. Throws a `Refusal`. */
export function answerRoll(request: unknown, origin: string): WithLink<FreeRoll> {
  const rolled = orThrow(freeRoll(request));
  return withLink(rolled, origin, rollToken(rolled));
}
