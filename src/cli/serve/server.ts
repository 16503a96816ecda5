import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import { type AddressInfo, isIPv6, type Socket } from "node:net";
import { join } from "node:path";
import { Failure } from "../failure.ts";
import { staticAssets } from "./assets.ts";
import { workerRequestOf } from "./caller.ts";
import { forward, forwardWebSocket, sendProblem } from "./proxy.ts";
import type { Settings } from "./settings.ts";

/** How long requests under way get to finish when the server stops, in milliseconds. */
const GRACE_MS = 3000;

export interface Server {
  origin: string;
  close(): Promise<void>;
}

function listenFailure({ code, message }: NodeJS.ErrnoException, { host, port }: Settings): Failure {
  if (code === "EADDRINUSE") return new Failure(`Port ${port} is in use. Choose another with --port.`);
  if (code === "EACCES") return new Failure(`This user may not listen on port ${port}. Choose another with --port.`);
  return new Failure(`Can't listen on ${host} (${message}). --host takes one of this machine's addresses.`);
}

/** Clients reach only this server. Miniflare's own would trust their headers and expose its development tools. */
export async function startServer(settings: Settings, workerPort: number): Promise<Server> {
  const files = staticAssets(join(import.meta.dirname, "../public"));
  const webSockets = new Set<Socket>();
  // The timeout is longer than that of common reverse proxies, so they never reuse a connection that we are closing.
  const server = createServer({ keepAliveTimeout: 125_000 }, (request, response) => {
    const forWorker = workerRequestOf(request, settings.proxies);
    if (forWorker) files(request, response, () => forward(workerPort, forWorker, request, response));
    else sendProblem(response, "bad-address");
  });

  /** Some clients offer to switch to HTTP/2. Node has stopped parsing by then, so we resend the request without the offer. */
  function declineUpgrade({ method, url, headers, socket }: IncomingMessage): void {
    const lines = Object.entries(headers).map(([name, value]) => (name === "upgrade" ? "" : `${name}: ${value}\r\n`));
    socket.unshift(Buffer.from(`${method} ${url} HTTP/1.1\r\n${lines.join("")}\r\n`, "latin1"));
    server.emit("connection", socket);
  }

  server.on("upgrade", (request, socket: Socket, firstBytes) => {
    socket.unshift(firstBytes);
    const forWorker =
      request.headers.upgrade?.toLowerCase() === "websocket" && workerRequestOf(request, settings.proxies);
    if (!forWorker) return declineUpgrade(request);
    webSockets.add(socket);
    socket.on("error", () => socket.destroy()).once("close", () => webSockets.delete(socket));
    forwardWebSocket(workerPort, forWorker, request, socket);
  });

  await once(server.listen(settings.port, settings.host), "listening").catch((error) => {
    throw listenFailure(error, settings);
  });
  const { address, port } = server.address() as AddressInfo;
  return {
    origin: `http://${isIPv6(address) ? `[${address}]` : address}:${port}`,
    async close(): Promise<void> {
      for (const socket of webSockets) socket.destroy();
      const sweep = setInterval(() => server.closeIdleConnections(), 20);
      const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await once(server.close(), "close");
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
