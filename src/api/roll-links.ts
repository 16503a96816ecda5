import { Hono } from "hono";
import { malformed, Refusal } from "../engine/refusal.ts";
import type { App } from "../env.ts";
import { problem } from "../http/problem.ts";
import { originOf } from "../links/answers.ts";
import { type Replay, replay } from "../links/replay.ts";
import { noticePage, reportPage, wantsJson } from "./pages/index.ts";

const BROKEN = malformed(
  "broken-link",
  "This link was cut off or altered, so its roll can't be shown. Ask for the whole link.",
);
const HEADERS = { vary: "accept" };

function warningOf({ firstOutcome, result }: Replay): string | undefined {
  if (firstOutcome === undefined) return undefined;
  const today = result ? "Below is what the same dice give today." : "Today's rules can't replay it.";
  return `This link was made with the outcome “${firstOutcome}”, and a rule has been corrected since. ${today}`;
}

function asJson(replayed: Replay | undefined, link: string): Response {
  if (!replayed) return problem(BROKEN, HEADERS);
  const { result, firstOutcome } = replayed;
  const warning = warningOf(replayed);
  if (!result) return problem(new Refusal(409, "rules-changed", warning as string), HEADERS);
  return Response.json({ ...result, link, firstOutcome, warning }, { headers: HEADERS });
}

function asPage(replayed: Replay | undefined, url: string): Response {
  if (!replayed) return noticePage("This link is broken", BROKEN.detail, BROKEN.status);
  const { title, kicker, result } = replayed;
  const warning = warningOf(replayed);
  if (!result) return noticePage("The rules have changed", warning as string, 200);
  const chosen =
    result.seed === undefined ? "typed the dice in" : "chose the seed, or could have rolled until one pleased";
  const provenance = `Whoever made this link ${chosen}. Only a campaign's rolls are beyond a player's reach.`;
  return reportPage({ title, kicker, url, report: result, warning, provenance });
}

export const links = new Hono<App>().get("/r/*", (c) => {
  const token = c.req.path.slice("/r/".length).replace(/\/$/, "");
  const show = wantsJson(c.req.raw) ? asJson : asPage;
  return show(replay(token), `${originOf(c.req.raw, c.env)}/r/${token}`);
});
