import type { Context } from "hono";
import { html, raw } from "hono/html";
import { callCampaign } from "../../campaign/client.ts";
import { BROKEN_LINK } from "../../campaign/refusals.ts";
import { type LinkedMap, pictureAddress } from "../../campaign/travel/map-links.ts";
import { readHex } from "../../engine/hex/hex.ts";
import type { App } from "../../env.ts";
import { originOf } from "../../links/answers.ts";
import { trimToken } from "../../links/envelope.ts";
import { drawPicture } from "../../present/map/picture.ts";
import { CHART_KEY, drawChart } from "../../present/map/svg.ts";
import { htmlResponse, noticePage, pngResponse, renderPage } from "../pages/layout.ts";
import { followLink } from "./entry-page.ts";

/** Where an entry's token has the entry's number, a map's has the hour at which it expires, or 0. */
function linkedMap(c: Context<App>): Promise<LinkedMap | undefined> {
  return followLink(c, (campaignId, { code, entry: expiry }, request) =>
    callCampaign(c.env, campaignId, { ...request, operation: "linkedMap", input: { code, expiry } }),
  );
}

/** A campaign's map, for anyone who has its link. */
export async function mapPage(c: Context<App>): Promise<Response> {
  const linked = await linkedMap(c);
  if (!linked) return noticePage("This link does not work", BROKEN_LINK.detail, 404);
  const { campaign, isSecret, view } = linked;
  const url = `${originOf(c.req.raw, c.env)}/m/${trimToken(c.req.param("token") ?? "")}`;
  const description = isSecret
    ? "The whole map. Keep this link from the players."
    : "What the players have seen of the map.";
  const body = html`<article class="card stack"><p class="eyebrow">${campaign}</p><h1>${isSecret ? "The GM's map" : "The known world"}</h1>
<div class="chart" tabindex="0">${raw(drawChart(view))}</div><p class="hint">${description} ${CHART_KEY}</p></article>`;
  const picture = pictureAddress(url, view);
  return htmlResponse(renderPage({ title: `Map of ${campaign}`, description, url, picture, body }));
}

export async function mapPicture(c: Context<App>): Promise<Response> {
  const linked = await linkedMap(c);
  if (!linked) throw BROKEN_LINK;
  const near = readHex(c.req.query("near") ?? "");
  return pngResponse(await drawPicture(linked.view, near === undefined ? undefined : [near]));
}

/** The players' picture of a journey, behind its entry's link. */
export async function legPicture(c: Context<App>): Promise<Response> {
  const view = await followLink(c, (campaignId, input, request) =>
    callCampaign(c.env, campaignId, { ...request, operation: "linkedLeg", input }),
  );
  if (!view) throw BROKEN_LINK;
  return pngResponse(await drawPicture(view));
}
