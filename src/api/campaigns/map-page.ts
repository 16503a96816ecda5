import type { Context } from "hono";
import { html, raw } from "hono/html";
import { callCampaign } from "../../campaign/client.ts";
import { BROKEN_LINK } from "../../campaign/refusals.ts";
import type { App } from "../../env.ts";
import { CHART_KEY, drawChart } from "../../present/map/svg.ts";
import { htmlResponse, noticePage, renderPage } from "../pages/layout.ts";
import { followLink } from "./entry-page.ts";

/** The players' map, for anyone who has its link. */
export async function mapPage(c: Context<App>): Promise<Response> {
  const linked = await followLink(c, (campaignId, { code }, request) =>
    callCampaign(c.env, campaignId, { ...request, operation: "linkedMap", input: { code } }),
  );
  if (!linked) return noticePage("This link does not work", BROKEN_LINK.detail, 404);
  const { campaign, chart, markers } = linked;
  const body = html`<article class="card stack"><p class="eyebrow">${campaign}</p><h1>The known world</h1>
<div class="chart" tabindex="0">${raw(drawChart({ ...chart, markers }))}</div><p class="hint">${CHART_KEY}</p></article>`;
  return htmlResponse(
    renderPage({ title: `Map of ${campaign}`, description: "What the players have seen of the map.", body }),
  );
}
