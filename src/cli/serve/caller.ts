import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { URL } from "node:url";
import proxyAddress from "proxy-addr";

/** Headers that concern one connection, not the message. */
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect)$/;
/** Headers that the runtime or the Worker trusts, so no client may set them. */
const TRUSTED = /^(cf-.*|mf-.*|x-forwarded-.*|x-real-ip|forwarded)$/;
const HOST = /^[\w.~:[\]-]+$/;

/** A request as the Worker should see it. */
export interface WorkerRequest {
  /** The whole address that the client used. */
  url: string;
  headers: IncomingHttpHeaders;
}

export function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));
}

/** Each proxy appends to the header, so only the last `proxies` entries can be trusted. */
function forwarded(request: IncomingMessage, name: "proto" | "host", proxies: number): string | undefined {
  if (proxies === 0) return undefined;
  return request.headers[`x-forwarded-${name}`]?.toString().split(",").slice(-proxies)[0]?.trim();
}

function clientAddressOf(request: IncomingMessage, proxies: number): string {
  const address = proxyAddress(request, (_, hop) => hop < proxies) ?? "";
  // An IPv6 socket adds a prefix to an IPv4 address, and some proxies add a port to either kind.
  return address.replace(/^(?:::ffff:)?(\d+(?:\.\d+){3})(?::\d+)?$/, "$1").replace(/^\[(.+)\](?::\d+)?$/, "$1");
}

/** Returns undefined if the request's path or host is malformed. */
export function workerRequestOf(request: IncomingMessage, proxies: number): WorkerRequest | undefined {
  const scheme = forwarded(request, "proto", proxies) === "https" ? "https" : "http";
  const host = forwarded(request, "host", proxies) || request.headers.host || "";
  if (!HOST.test(host) || !request.url?.startsWith("/")) return undefined;
  const url = URL.parse(`${scheme}://${host}${request.url}`);
  if (!url) return undefined;

  const kept = Object.entries(endToEnd(request.headers)).filter(([name]) => !TRUSTED.test(name));
  const headers = {
    ...Object.fromEntries(kept),
    host: url.host,
    "cf-connecting-ip": clientAddressOf(request, proxies),
  };
  return { url: url.href, headers };
}
