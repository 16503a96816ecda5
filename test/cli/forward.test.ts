import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import { rawCall, seenBy, useEcho } from "./echo.ts";

const server = useEcho({
  env: { SLACK_SIGNING_SECRET: "hush\n", MATTERMOST_TOKEN: "", RATE_LIMIT: "OFF", PUBLIC_URL: "https://a.example/" },
});

describe("what the Worker sees", () => {
  test("A client can't choose its address, its scheme or the runtime's own headers.", async () => {
    const seen = await seenBy(server, "/path?x=1", {
      headers: {
        "CF-Connecting-IP": "192.0.2.1",
        "X-Forwarded-For": "192.0.2.2",
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Host": "other.example",
        "MF-Original-URL": "https://other.example/",
        "MF-CF-Blob": '{"clientIp":"192.0.2.3"}',
        Authorization: "Bearer key",
      },
    });
    expect(seen.url).toBe(`${server.origin}/path?x=1`);
    expect(seen.headers).toMatchObject({ "cf-connecting-ip": "127.0.0.1", authorization: "Bearer key" });
    expect(JSON.stringify(seen)).not.toMatch(/192\.0\.2|other\.example/);
  });

  test("The address is the one that the client used.", async () => {
    const seen = await seenBy(server, "//r/abc", { headers: { host: "table.local:9000" } });
    expect(seen.url).toBe("http://table.local:9000//r/abc");
  });

  test.each(["a/b", "user@a.example", "a:b", "[", "a:99999"])("The host %j is refused.", async (host) => {
    const answer = await rawCall(server, "/path", { headers: { host } });
    expect([answer.status, JSON.parse(answer.text).code]).toEqual([400, "bad-address"]);
  });

  test.each(["/%zz", "/%00", "/a|b^c?d=%&e=\\", "/é"])("The odd path %j reaches the Worker.", async (path) => {
    expect((await seenBy(server, path)).url).toBe(new URL(path, server.origin).href);
  });

  test.each(["/cdn-cgi/handler/scheduled", "/cdn-cgi/mf/scheduled", "/cdn-cgi/explorer/", "/cdn-cgi/platform-proxy"])(
    "%s is a path like any other.",
    async (path) => expect((await server.get(path)).body.url).toBe(server.origin + path),
  );

  test("Only Interlude's own variables come from the environment, tidied, and an empty one is unset.", async () => {
    expect((await server.get("/env")).body).toEqual({
      SLACK_SIGNING_SECRET: "hush",
      RATE_LIMIT: "off",
      PUBLIC_URL: "https://a.example",
    });
  });

  test("The ids of stored objects never change.", async () => {
    expect((await server.get("/id")).body).toMatchInlineSnapshot(`
      [
        "98b663fccb8b4f874dfc9696c732db9f92e1757119dec9ceb9be791855dc1c93",
        "67f09d414a2e9593329d08b45b40ca9cf8812ec89213d4ddb379ff1c235bea53",
      ]
    `);
  });

  test("The Worker's own calls go out.", async () => {
    const mock = createServer((_, response) => response.end("Heard."));
    await once(mock.listen(0, "127.0.0.1"), "listening");
    const answer = await server.post("/call", `http://127.0.0.1:${mock.address().port}`).finally(() => mock.close());
    expect(answer.text).toBe("Heard.");
  });

  test("An offer of HTTP/2 is declined, and the request goes through.", async () => {
    const headers = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "" };
    expect((await seenBy(server, "/path", { method: "POST", headers, body: "oak" })).text).toBe("oak");
  });
});

describe("bodies", () => {
  test.each([1, 32_768, 32_769, 3_000_000])("%i bytes arrive and return whole.", async (size) => {
    const body = randomBytes(size / 2 + 1)
      .toString("hex")
      .slice(0, size);
    expect((await server.post("/path", body)).body.text === body).toBe(true);
  });

  test("Both directions stream: the answer starts before the request ends.", async () => {
    const call = request(`${server.origin}/mirror`, { method: "POST", agent: false });
    call.write("first");
    const [answer] = await once(call, "response");
    await once(answer, "readable");
    expect(String(answer.read())).toBe("first");
    call.end("second");
    expect(await text(answer)).toBe("second");
  });

  test("A refusal that comes before the body's end reaches the client, with or without a length.", async () => {
    const large = new Uint8Array(8_000_000);
    for (let round = 0; round < 30; round++) {
      const body = round % 2 ? large : new Blob([large]).stream();
      const answer = await server.fetch("/unread", { method: "POST", body, duplex: "half" });
      expect([answer.status, await answer.text()]).toEqual([413, "Too large."]);
    }
  });

  test("It also reaches a client that sends everything before it reads.", async () => {
    const socket = connect(server.port, "127.0.0.1").pause();
    socket.write("POST /unread HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Length: 30000000\r\n\r\n");
    const failure = await new Promise((resolve) => socket.write(new Uint8Array(30_000_000), resolve));
    expect(failure).toBeFalsy();
    expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*Too large\.$/s);
  });

  test("A body that the Worker left unread doesn't spoil the next request.", async () => {
    for (const size of [10, 32_768, 60_000, 70_000, 200_000]) {
      expect((await server.post("/unread", new Uint8Array(size))).status).toBe(413);
      expect((await server.post("/path", "oak")).body.text).toBe("oak");
    }
  });

  test("A client that hangs up halfway harms nobody.", async () => {
    for (const length of [100, 100_000]) {
      const socket = connect(server.port, "127.0.0.1");
      socket.write(`POST /path HTTP/1.1\r\nHost: a\r\nContent-Length: ${length}\r\n\r\nhalf`);
      await sleep(50);
      socket.resetAndDestroy();
    }
    expect((await server.get("/path")).status).toBe(200);
  });
});

describe("WebSockets", () => {
  const open = (key) =>
    new WebSocket(`${server.origin}/socket`, ["interlude", key], { headers: { "cf-connecting-ip": "192.0.2.1" } });

  test("One passes through with its subprotocol and the true address, both ways.", async () => {
    const socket = open("key");
    expect(String(await once(socket, "message").then(([data]) => data))).toBe("127.0.0.1");
    expect(socket.protocol).toBe("interlude");
    socket.send("oak".repeat(100_000));
    expect((await once(socket, "message"))[0]).toHaveLength(300_000);
    socket.terminate();
    expect((await server.get("/path")).status).toBe(200);
  });

  test("The Worker's refusal of one reaches the client.", async () => {
    const [, answer] = await once(open("wrong"), "unexpected-response");
    expect([answer.statusCode, await text(answer)]).toEqual([401, "Wrong key."]);
  });
});

describe("behind a trusted proxy", () => {
  const proxied = useEcho({ env: { TRUST_PROXY: "1" } });

  test("The proxy's word counts, and what the client put before it doesn't.", async () => {
    const seen = await seenBy(proxied, "/path", {
      headers: {
        "cf-connecting-ip": "192.0.2.1",
        "x-forwarded-for": "192.0.2.2, 192.0.2.3",
        "x-forwarded-proto": "https",
        "x-forwarded-host": "table.example",
      },
    });
    expect([seen.url, seen.headers["cf-connecting-ip"]]).toEqual(["https://table.example/path", "192.0.2.3"]);
  });

  test.each([
    ["192.0.2.3:5000", "192.0.2.3"],
    ["[2001:db8::1]:5000", "2001:db8::1"],
  ])("A port in %s doesn't make it another address.", async (given, address) => {
    const seen = await seenBy(proxied, "/path", { headers: { "x-forwarded-for": given } });
    expect(seen.headers["cf-connecting-ip"]).toBe(address);
  });

  test("A request that came directly keeps its own address.", async () => {
    const seen = await seenBy(proxied, "/path");
    expect([seen.url, seen.headers["cf-connecting-ip"]]).toEqual([`${proxied.origin}/path`, "127.0.0.1"]);
  });
});
