import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join, sep } from "node:path";
import compression from "compression";
import serveStatic from "serve-static";

interface Rule {
  paths: RegExp;
  lines: string[];
}

/** Cloudflare's `_headers` format: a path with `*` or `:name` in it, then `Name: value` and `! Name` lines. */
function rulesIn(file: string): Rule[] {
  const rules: Rule[] = [];
  for (const line of existsSync(file) ? readFileSync(file, "utf8").split("\n") : []) {
    const text = line.trim();
    if (text.startsWith("/")) {
      const pattern = text.replace(/[^\w/*:]/g, "\\$&").replace(/:\w+/g, "[^/]+");
      rules.push({ paths: new RegExp(`^${pattern.replaceAll("*", ".*")}$`), lines: [] });
    } else if (text && !text.startsWith("#")) rules.at(-1)?.lines.push(text);
  }
  return rules;
}

function applyRules(rules: Rule[], path: string, response: ServerResponse): void {
  const headers = new Headers();
  for (const line of rules.flatMap((rule) => (rule.paths.test(path) ? rule.lines : []))) {
    const colon = line.indexOf(":");
    if (line.startsWith("!")) headers.delete(line.slice(1).trim());
    else headers.append(line.slice(0, colon).trim(), line.slice(colon + 1));
  }
  for (const [name, value] of headers) response.setHeader(name, value);
}

const pathOf = (request: IncomingMessage): string => request.url?.split("?", 1)[0] ?? "";

/** The ETag is a hash of the content, because a package manager may give the files of every release the same date. */
const tagOf = (file: string): string => `"${hash("sha1", readFileSync(file), "base64url")}"`;

type Handler = (request: IncomingMessage, response: ServerResponse, otherwise: () => void) => void;

/** Serves a folder as Cloudflare serves a Worker's assets: a file if there is one, and otherwise the Worker. */
export function staticAssets(folder: string): Handler {
  const rules = rulesIn(join(folder, "_headers"));
  // The paths are listed once, so that API calls never touch the disk.
  const paths = new Set(
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => !/^[._]/.test(name))
      .map((name) => encodeURI(`/${name.replaceAll(sep, "/")}`))
      .flatMap((path) => [path, path.replace(/((?<=\/)index)?\.html$/, "")]),
  );
  const tags: Record<string, string> = {};
  const files = serveStatic(folder, {
    extensions: ["html"],
    redirect: false,
    lastModified: false,
    acceptRanges: false,
    setHeaders: (response, file, { mtimeMs }) => {
      const version = `${mtimeMs} ${file}`;
      tags[version] ??= tagOf(file);
      response.setHeader("etag", tags[version]);
      applyRules(rules, pathOf(response.req), response);
    },
  });
  // Its types ask for Express, but it needs only what Node gives.
  const compress = compression() as unknown as Handler;
  return (request, response, otherwise) => {
    if (paths.has(pathOf(request))) compress(request, response, () => files(request, response, otherwise));
    else otherwise();
  };
}
