import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { URL } from "node:url";

/** Headers that concern one connection, not the message. */
const HOP = /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect)$/;
/** Headers that the runtime or the Worker believes, so that no client may set them. */
const TRUSTED = /^(cf-.*|mf-.*|x-forwarded-.*|x-real-ip|forwarded)$/;
const HOST = /^[\w.~:[\]-]+$/;

export interface Head {
  method: string | undefined;
  /** The whole address, as the client used it. */
  path: string;
  headers: IncomingHttpHeaders;
}

export function endToEnd(headers: IncomingHttpHeaders, alsoDrop?: RegExp): IncomingHttpHeaders {
  const kept: IncomingHttpHeaders = {};
  for (const name in headers) if (!HOP.test(name) && !alsoDrop?.test(name)) kept[name] = headers[name];
  return kept;
}

/** Each proxy appends to the list, so whatever stands before our own proxies' entries is the client's invention. */
function forwarded(request: IncomingMessage, name: string, proxies: number): string | undefined {
  if (proxies === 0) return undefined;
  return request.headers[`x-forwarded-${name}`]?.toString().split(",").slice(-proxies)[0]?.trim();
}

/** The request as the Worker is to see it, or nothing if its address is malformed. */
export function headOf(request: IncomingMessage, proxies: number): Head | undefined {
  const scheme = forwarded(request, "proto", proxies) === "https" ? "https" : "http";
  const host = forwarded(request, "host", proxies) || request.headers.host || "";
  if (!HOST.test(host) || !request.url?.startsWith("/")) return undefined;
  const url = URL.parse(`${scheme}://${host}${request.url}`);
  if (!url) return undefined;

  const headers = endToEnd(request.headers, TRUSTED);
  const address = forwarded(request, "for", proxies) || request.socket.remoteAddress || "";
  headers.host = url.host;
  // An IPv4 address comes wrapped from an IPv6 socket, and with a port from some proxies.
  headers["cf-connecting-ip"] = address.replace(/^(?:::ffff:)?(\d+(?:\.\d+){3})(?::\d+)?$/, "$1");
  if (request.headers["transfer-encoding"]) headers["transfer-encoding"] = "chunked";
  return { method: request.method, path: url.href, headers };
}
