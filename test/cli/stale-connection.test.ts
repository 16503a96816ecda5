import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { workerRequestOf } from "../../src/cli/serve/caller.ts";
import { forward } from "../../src/cli/serve/proxy.ts";
import { clientOf } from "../support/client.ts";

async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

/** workerd can't be made to hang up at a chosen instant, so a mock stands behind the forwarder. */
async function inFrontOf(worker) {
  const workerPort = await listen(worker);
  const port = await listen((request, response) => forward(workerPort, workerRequestOf(request, 0), request, response));
  return clientOf(`http://127.0.0.1:${port}`);
}

test("A request never meets a connection that workerd is closing, and runs once.", async () => {
  const [used, events] = [new Set(), []];
  const client = await inFrontOf(async (request, response) => {
    if (used.has(request.socket)) {
      events.push("hung up");
      return request.socket.destroy();
    }
    used.add(request.socket);
    events.push(await text(request));
    response.end();
  });
  expect([(await client.post("/", "first")).status, (await client.post("/", "second")).status]).toEqual([200, 200]);
  expect(events).toEqual(["first", "second"]);
});

test("A request whose connection fails is not sent again, and gets a 502.", async () => {
  let tries = 0;
  const client = await inFrontOf((request) => {
    tries++;
    request.socket.destroy();
  });
  const { status, body } = await client.post("/", "once");
  expect([status, body.code, tries]).toEqual([502, "no-answer", 1]);
});
