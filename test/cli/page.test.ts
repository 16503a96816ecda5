import { expect, test } from "vitest";
import { rawCall, seenBy, useEcho } from "./echo.ts";

const server = useEcho({
  files: {
    "board.html": "Board",
    "app/main.js": "start();",
    _headers: `# Every file
/*
  Content-Security-Policy: default-src 'self'; img-src data:
  X-Robots-Tag: noindex
/app/:file
  Cache-Control: max-age=60
  X-Robots-Tag: nofollow
  ! Content-Security-Policy
`,
  },
});

test("The page is served with the headers that _headers gives it.", async () => {
  const { text, headers } = await server.get("/?from=chat");
  expect(text).toBe("Home");
  expect(headers.get("content-type")).toBe("text/html; charset=utf-8");
  expect(headers.get("content-security-policy")).toBe("default-src 'self'; img-src data:");
  expect((await server.get("/board")).text).toBe("Board");
});

test("Rules add to each other and remove headers, as on Cloudflare.", async () => {
  const { headers } = await server.get("/app/main.js");
  expect(headers.get("cache-control")).toBe("max-age=60");
  expect(headers.get("x-robots-tag")).toBe("noindex, nofollow");
  expect(headers.has("content-security-policy")).toBe(false);
});

test("A file that the browser has is not sent again, and another of the same size is.", async () => {
  const headers = { "if-none-match": (await rawCall(server, "/board")).headers.etag };
  expect((await rawCall(server, "/board", { headers })).status).toBe(304);
  expect((await rawCall(server, "/", { headers })).status).toBe(200);
});

test.each(["/docs", "/r/token", "/app", "/app/", "/app/none.js", "/_headers", "/app/../../package.json", "/app/%zz"])(
  "%s goes to the Worker.",
  async (path) => expect((await seenBy(server, path)).method).toBe("GET"),
);

test.each(["//_headers", "/app/../_headers", "/app/%2e%2e/_headers"])("%s doesn't show the rules.", async (path) => {
  expect((await seenBy(server, path)).method).toBe("GET");
});

test("Only GET and HEAD are answered with files.", async () => {
  expect((await server.post("/", "oak")).body.text).toBe("oak");
});
