import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

export const PAGES = ["README.md", ...readdirSync("docs", { recursive: true }).map((name) => `docs/${name}`)].filter(
  (name) => name.endsWith(".md"),
);

/** A block marked `sh apart` can't run among its page's examples. Each is named here by its page and opening. */
export const APART = {
  // test/package/installed.test.ts
  quickStart: ["README.md", "npm start"],
  start: ["docs/self-hosting.md", "npm start"],
  install: ["docs/self-hosting.md", "npm ci"],
  deploy: ["docs/deploying.md", "npm run deploy"],
  secret: ["docs/deploying.md", "npx wrangler secret"],
  page: ["docs/development.md", "npm run build:page"],
  fuzz: ["docs/development.md", "npm run build\n"],
  // test/cli/backup.test.ts
  backUp: ["docs/self-hosting.md", "tar"],
  restore: ["docs/self-hosting.md", "mkdir"],
  // test/docs/apart.test.ts
  discord: ["docs/chat-setup.md", "DISCORD"],
  slack: ["docs/chat-setup.md", "interlude setup slack"],
  mattermost: ["docs/deploying.md", "npm run interlude"],
  telegram: ["docs/chat-setup.md", "TELEGRAM"],
  recover: ["docs/self-hosting.md", "curl -s -X POST"],
  bench: ["docs/performance.md", "npm run bench"],
};

/** Every fenced block of a page, with what follows its opening fence as `kind`. */
export const blocksIn = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^```(.*)\n([\s\S]*?)^```$/gm)].map(([, kind, code]) => ({ kind, code }));

export const spansIn = (page) => [...readFileSync(page, "utf8").matchAll(/`([^`\n]+)`/g)].map(([, code]) => code);

export const linesOf = (code) => code.replace(/ +#.*/g, "").trim().split("\n");

/** The commands of one of `APART`, without their comments. */
export function documented(name) {
  const [page, opening] = APART[name];
  return linesOf(blocksIn(page).find(({ kind, code }) => kind === "sh apart" && code.startsWith(opening)).code);
}

/** Puts the built command in a folder as `interlude`, and gives a PATH that finds it. */
export function pathWithCommand(folder) {
  writeFileSync(join(folder, "interlude"), `#!/bin/sh\nexec node "${resolve("dist/cli.js")}" "$@"\n`, { mode: 0o755 });
  return `${folder}:${process.env.PATH}`;
}

/** For `startServe`: this line on a free port, keeping its campaigns wherever the line would. */
export const asTyped = (line) => ["sh", "-c", `exec ${line} --port 0`, "sh"];
