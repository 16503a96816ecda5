import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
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

type Handler = (request: IncomingMessage, response: ServerResponse, otherwise: () => void) => void;

/** Serves a folder as Cloudflare serves a Worker's assets: a file if there is one, and otherwise the Worker. */
export function page(folder: string): Handler {
  const rules = rulesIn(join(folder, "_headers"));
  // Knowing the names spares every API call a look at the disk.
  const names = readdirSync(folder).filter((name) => !/^[._]/.test(name));
  const roots = new Set(["", ...names, ...names.map((name) => name.replace(/\.html$/, ""))]);
  const files = serveStatic(folder, {
    extensions: ["html"],
    redirect: false,
    // npm gives every file it packs the same date, so a date or a tag made from one can't tell releases apart.
    etag: false,
    lastModified: false,
    acceptRanges: false,
    setHeaders: (response) => applyRules(rules, pathOf(response.req), response),
  });
  return (request, response, otherwise) => {
    if (roots.has(pathOf(request).split("/", 2)[1] ?? "")) files(request, response, otherwise);
    else otherwise();
  };
}
