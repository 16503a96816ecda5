import { type IncomingMessage, request as send } from "node:http";
import { type Duplex, pipeline } from "node:stream";
import { endToEnd, type Head } from "./caller.ts";

function writeHead(client: Duplex, answer: IncomingMessage, headers: object): void {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  client.write(`HTTP/1.1 ${answer.statusCode} ${answer.statusMessage}\r\n${lines.join("")}\r\n`, "latin1");
}

/** Joins a client's WebSocket to the Worker's, or passes on the Worker's refusal. */
export function tunnel(port: number, head: Head, client: Duplex): void {
  const headers = { ...head.headers, connection: "upgrade", upgrade: "websocket" };
  const upstream = send({ ...head, headers, host: "127.0.0.1", port, agent: false });
  const hangUp = (): void => void client.destroy();
  client.once("close", () => upstream.destroy());
  upstream.on("error", hangUp);
  upstream.once("upgrade", (answer, worker, firstBytes) => {
    writeHead(client, answer, answer.headers);
    client.write(firstBytes);
    pipeline(client, worker.setNoDelay(), client, hangUp);
  });
  upstream.once("response", (answer) => {
    writeHead(client, answer, { ...endToEnd(answer.headers), connection: "close" });
    pipeline(answer, client, hangUp);
  });
  upstream.end();
}
