import { isAbsolute, relative } from "node:path";
import { expect, test } from "vitest";
import { settingsOf } from "../../src/cli/serve/settings.ts";

test("By default the server is on loopback port 8787, trusts no proxy and keeps its data outside the clone.", () => {
  const settings = settingsOf([], {});
  expect(settings).toMatchObject({ host: "127.0.0.1", port: 8787, proxies: 0 });
  expect(isAbsolute(settings.data) && relative(".", settings.data).startsWith("..")).toBe(true);
});

test.each([
  [["--port", "oak"], {}, '--port is a number from 0 to 65535, not "oak".'],
  [["--port=65536"], {}, "--port is a number"],
  [["--port"], {}, "argument missing"],
  [["--host", ""], {}, "--host is empty"],
  [["--data", ""], {}, "--data is empty"],
  [["8080"], {}, "Unexpected argument '8080'"],
  [[], { PUBLIC_URL: "table.example" }, "PUBLIC_URL is an address such as"],
  [[], { TRUST_PROXY: "maybe" }, "TRUST_PROXY is the number of proxies"],
])("The flags %j with the environment %j are refused.", (args, env, message) => {
  expect(() => settingsOf(args, env)).toThrow(message);
});

test.each(Object.entries({ "": 0, 0: 0, false: 0, OFF: 0, true: 1, 1: 1, 2: 2 }))(
  "TRUST_PROXY=%s counts %i proxies.",
  (TRUST_PROXY, proxies) => expect(settingsOf([], { TRUST_PROXY }).proxies).toBe(proxies),
);
