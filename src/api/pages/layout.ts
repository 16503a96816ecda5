import { html } from "hono/html";
import type { HtmlEscapedString } from "hono/utils/html";

export type Markup = HtmlEscapedString | Promise<HtmlEscapedString>;

export interface Page {
  readonly title: string;
  readonly description: string;
  readonly body: Markup;
  /** Its own address, for previews. */
  readonly url?: string;
  /** The address of a PNG, for previews. */
  readonly picture?: string;
}

// Discord cuts a preview's title and description at these many bytes.
const TITLE_BYTES = 70;
const DESCRIPTION_BYTES = 350;
const ELLIPSIS_BYTES = 3;
const encoder = new TextEncoder();

function cut(text: string, bytes: number): string {
  const line = text.slice(0, bytes * 2).replace(/\s+/g, " ");
  const fitting = (room: number): number => encoder.encodeInto(line, new Uint8Array(room)).read;
  return fitting(bytes) === line.length ? line : `${line.slice(0, fitting(bytes - ELLIPSIS_BYTES)).trimEnd()}…`;
}

const HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy":
    "default-src 'none'; style-src 'self'; font-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  vary: "accept",
};

export function htmlResponse(markup: string, status = 200): Response {
  return new Response(markup, { status, headers: HEADERS });
}

export function pngResponse(png: Uint8Array): Response {
  const headers = {
    "content-type": "image/png",
    "cache-control": "private, max-age=300",
    "x-content-type-options": "nosniff",
  };
  return new Response(png, { headers });
}

/** A page rendered on the server. It has no script, and loads nothing from another host. */
export function renderPage({ title, description, body, url, picture }: Page): string {
  const short = cut(description, DESCRIPTION_BYTES);
  const markup = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta property="og:title" content="${cut(title, TITLE_BYTES)}">
<meta property="og:description" content="${short}">
<meta property="og:site_name" content="Interlude">
${url && url.length < 2_000 && html`<meta property="og:url" content="${url}">`}
${picture && html`<meta property="og:image" content="${picture}">`}
<meta name="twitter:card" content="${picture ? "summary_large_image" : "summary"}">
<meta name="theme-color" content="#922e1e">
<meta name="description" content="${short}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Interlude</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/style.css">
<link rel="stylesheet" href="/pages.css">
</head>
<body><div class="page narrow">
<header class="masthead"><a class="brand" href="/">Interlude</a></header>
<main>${body}</main>
<footer class="colophon">Unofficial, and mechanics only. <a href="/">Make a roll</a> · <a href="/docs">Rules and API</a></footer>
</div></body>
</html>`;
  return markup.toString();
}

/** A page that only says something, such as that a link is broken. */
export function noticePage(title: string, sentence: string, status: number): Response {
  const body = html`<article class="card stack"><h1>${title}</h1><p>${sentence}</p></article>`;
  return htmlResponse(renderPage({ title, description: sentence, body }), status);
}

export function wantsJson(request: Request): boolean {
  const accept = request.headers.get("accept") ?? "";
  return accept.includes("json") && !accept.includes("text/html");
}
