import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import { type AddressInfo, isIPv6, type Socket } from "node:net";
import { join } from "node:path";
import { Failure } from "../failure.ts";
import { headOf } from "./caller.ts";
import { forward } from "./forward.ts";
import { page } from "./page.ts";
import { refuse } from "./refuse.ts";
import type { Settings } from "./settings.ts";
import { tunnel } from "./tunnel.ts";

/** How long requests under way get to finish when the server stops, in milliseconds. */
const GRACE = 3000;

export interface Door {
  origin: string;
  close(): Promise<void>;
}

function listenFailure({ code, message }: NodeJS.ErrnoException, { host, port }: Settings): Failure {
  if (code === "EADDRINUSE") return new Failure(`Port ${port} is in use. Choose another with --port.`);
  if (code === "EACCES") return new Failure(`This user may not listen on port ${port}. Choose another with --port.`);
  return new Failure(`Can't listen on ${host} (${message}). --host takes one of this machine's addresses.`);
}

/** The only listener that clients reach. Miniflare's own would believe their headers and show its tools. */
export async function openDoor(settings: Settings, workerPort: number): Promise<Door> {
  const files = page(join(import.meta.dirname, "../public"));
  const webSockets = new Set<Socket>();
  // Idle connections outlast those of the usual proxies, which would otherwise write to one as it closes.
  const server = createServer({ keepAliveTimeout: 125_000 }, (request, response) => {
    const head = headOf(request, settings.proxies);
    if (head) files(request, response, () => forward(workerPort, head, request, response));
    else refuse(response, "bad-address");
  });

  /** Some HTTP clients offer to switch to HTTP/2. Node has already let go of the request, so it is fed in again. */
  function declineUpgrade({ method, url, headers, socket }: IncomingMessage): void {
    const lines = Object.entries(headers).map(([name, value]) => (name === "upgrade" ? "" : `${name}: ${value}\r\n`));
    socket.unshift(Buffer.from(`${method} ${url} HTTP/1.1\r\n${lines.join("")}\r\n`, "latin1"));
    server.emit("connection", socket);
  }

  server.on("upgrade", (request, socket: Socket, firstBytes) => {
    socket.unshift(firstBytes);
    const head = request.headers.upgrade?.toLowerCase() === "websocket" && headOf(request, settings.proxies);
    if (!head) return declineUpgrade(request);
    webSockets.add(socket);
    socket.setKeepAlive(true, 60_000);
    socket.on("error", () => socket.destroy()).once("close", () => webSockets.delete(socket));
    tunnel(workerPort, head, socket);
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
      const deadline = setTimeout(() => server.closeAllConnections(), GRACE);
      await once(server.close(), "close");
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
