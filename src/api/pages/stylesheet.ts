import { HEX_MAP_CSS } from "../../present/map/css.ts";

/** What the server's pages need besides public/style.css. */
const CSS = `${HEX_MAP_CSS}
.chart { max-height: 80vh; overflow: auto; }
.map-picture { width: 100%; max-width: 32rem; margin-inline: auto; }
.page:has(.hex-large) { max-width: 62rem; }
.lines { white-space: pre-line; font: 0.875rem / 1.6 var(--sans); }
.page:has(.manual) { max-width: 62rem; }
.manual > * + * { margin-top: 0.8rem; }
.manual h2 { margin-top: 3rem; padding-top: 1rem; border-top: 3px solid var(--accent); }
.manual h3 { margin-top: 2rem; }
.manual p code { overflow-wrap: anywhere; }
.manual table { font: 0.875rem / 1.45 var(--sans); }
.manual td code { font-size: 0.92em; }
.manual .scroll { overflow-x: auto; }
.manual nav { font: 0.875rem / 1.9 var(--sans); }
.manual nav .level-2 { display: table; margin-top: 0.3rem; font-weight: 700; }
.manual nav .level-3 { margin-inline-end: 0.6rem; white-space: nowrap; }
`;

export function stylesheet(): Response {
  return new Response(CSS, { headers: { "content-type": "text/css; charset=utf-8", "cache-control": "max-age=3600" } });
}
