import { Agent, type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import { Socket, type TcpNetConnectOpts } from "node:net";
import { finished } from "node:stream";
import { createProxyServer, type ProxyServerOptions } from "httpxy";
import { endToEnd, type WorkerRequest } from "./caller.ts";

const PROBLEMS = {
  "bad-address": { status: 400, detail: "The request's path or Host header is malformed." },
  "no-answer": { status: 502, detail: "Interlude stopped before it answered." },
};

/** Answers with an error that the Worker can't report itself, in the same format as the Worker's errors. */
export function sendProblem(response: ServerResponse, code: keyof typeof PROBLEMS): void {
  const { status, detail } = PROBLEMS[code];
  response.writeHead(status, { "content-type": "application/problem+json" });
  response.end(JSON.stringify({ type: "about:blank", title: STATUS_CODES[status], status, code, detail }));
}

type Written = (error?: Error | null) => void;

/**
 * workerd hangs up on an upload that the Worker refuses. An ordinary socket closes at the first failed write, before
 * the refusal has been read. This one ignores write errors and goes on reading.
 */
class UploadSocket extends Socket {
  override _write(chunk: unknown, encoding: BufferEncoding, done: Written): void {
    super._write(chunk, encoding, () => done());
  }
  override _writev(chunks: { chunk: unknown; encoding: BufferEncoding }[], done: Written): void {
    super._writev?.(chunks, () => done());
  }
}

/** Each request gets a new connection, because workerd closes idle ones without warning. */
const agent = Object.assign(new Agent(), {
  createConnection: ({ host, port }: TcpNetConnectOpts): Socket =>
    new UploadSocket().connect({ host, port, noDelay: true }),
});

const proxy = createProxyServer({ agent, ignorePath: true, selfHandleResponse: true });

proxy.on("proxyRes", (answer, request, response) => {
  response.writeHead(Number(answer.statusCode), endToEnd(answer.headers));
  // Ending the response may close the connection. A client that is still sending would then lose the answer.
  const early = !request.complete && "content-length" in answer.headers;
  answer.pipe(response, { end: !early });
  if (early) answer.once("end", () => finished(request, () => response.end()));
});

/** workerd expects the whole address in the request line, as a forward proxy does. */
function optionsFor(port: number, url: string): ProxyServerOptions {
  return { target: { host: "127.0.0.1", port, pathname: url } };
}

/** Passes a request to the Worker, and its answer back. */
export function forward(
  port: number,
  { url, headers }: WorkerRequest,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  request.headers = { ...headers, ...(request.headers["transfer-encoding"] && { "transfer-encoding": "chunked" }) };
  response.once("close", () => request.resume());
  proxy.web(request, response, optionsFor(port, url)).catch(() => {
    if (!response.headersSent) sendProblem(response, "no-answer");
  });
}

/** Joins a client's WebSocket to the Worker's, or passes on the Worker's refusal. */
export function forwardWebSocket(
  port: number,
  { url, headers }: WorkerRequest,
  request: IncomingMessage,
  socket: Socket,
): void {
  request.headers = { ...headers, connection: "upgrade", upgrade: "websocket" };
  proxy.ws(request, socket, optionsFor(port, url)).catch(() => socket.destroy());
}
