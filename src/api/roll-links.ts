import { Hono } from "hono";
import type { Chart } from "../engine/hex/chart.ts";
import { orRefusal, Refusal } from "../engine/refusal.ts";
import type { App } from "../env.ts";
import { originOf } from "../links/answers.ts";
import { trimToken } from "../links/envelope.ts";
import { type AppliedHouseRule, type Replay, replay } from "../links/replay.ts";
import { drawPicture } from "../present/map/picture.ts";
import { noticePage, pngResponse, wantsJson } from "./pages/layout.ts";
import { reportPage } from "./pages/report.ts";

// Anyone can write a link, so no sentence here repeats what a link claims.
const DIFFERS =
  "This is not the result that the link recorded. Either a rule has changed since it was made, or the link was " +
  "edited. What follows is what its dice give today.";

function jsonOf({ result, houseRules, differs, firstOutcome }: Replay, link: string): object {
  return {
    ...result,
    link,
    houseRules: houseRules.length > 0 ? Object.fromEntries(houseRules.map(({ id, value }) => [id, value])) : undefined,
    firstOutcome,
    warning: differs ? DIFFERS : undefined,
  };
}

function describeHouseRule({ title, value }: AppliedHouseRule): string {
  if (typeof value === "boolean") return `${title}: ${value ? "yes" : "no"}`;
  return `${title}: ${typeof value === "object" ? "supplied by whoever made this link" : value}`;
}

function chartOf({ result }: Replay): Chart | undefined {
  return "details" in result ? result.details?.chart : undefined;
}

function pageOf(token: string, url: string): Response {
  const replayed = orRefusal(() => replay(token));
  if (replayed instanceof Refusal) {
    // Chat tools show no preview of a page with an error status, and this link may once have been good.
    if (replayed.code === "rules-changed") return noticePage("This link can't be replayed", replayed.detail, 200);
    return noticePage("This link is broken", replayed.detail, replayed.status);
  }
  const { title, kicker, result, houseRules, differs } = replayed;
  const dice =
    result.seed === undefined ? "typed the dice in" : "chose the seed, or could have rolled until one pleased";
  const input = "ruleset" in result ? " They also supplied the names, sheets and options." : "";
  return reportPage({
    title,
    kicker,
    url,
    picture: chartOf(replayed) && `${url}/map.png`,
    report: result,
    warning: differs ? DIFFERS : undefined,
    houseRules: houseRules.map(describeHouseRule),
    provenance: `Whoever made this link ${dice}.${input} Only a campaign's rolls are beyond a player's reach.`,
  });
}

const NO_MAP = new Refusal(404, "no-map", "This link is not to a journey, so it has no map.");

export const links = new Hono<App>()
  .get("/r/:token/map.png", async (c) => {
    const chart = chartOf(replay(trimToken(c.req.param("token"))));
    if (!chart) throw NO_MAP;
    return pngResponse(await drawPicture(chart));
  })
  .get("/r/*", (c) => {
    const token = trimToken(c.req.path.slice("/r/".length));
    const link = `${originOf(c.req.raw, c.env)}/r/${token}`;
    c.header("vary", "accept");
    return wantsJson(c.req.raw) ? c.json(jsonOf(replay(token), link)) : pageOf(token, link);
  });
