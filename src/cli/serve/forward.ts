import { Agent, type ClientRequest, type IncomingMessage, type ServerResponse, request as send } from "node:http";
import { Socket } from "node:net";
import { finished } from "node:stream";
import { endToEnd, type Head } from "./caller.ts";
import { refuse } from "./refuse.ts";

/** workerd skips an unread body of up to 64 KB. After a longer one it hangs up, without saying that it will. */
const SHORT_BODY = 32 * 1024;
/** workerd also hangs up on a connection that is idle for 5 s, so ours go first. */
const pool = new Agent({ keepAlive: true, timeout: 2000 });

type Written = (error?: Error | null) => void;

/** Node drops a socket at the first failed write, with the answer that says why (a 413) unread. This one reads on. */
class UploadSocket extends Socket {
  override _write(chunk: unknown, encoding: BufferEncoding, done: Written): void {
    super._write(chunk, encoding, () => done());
  }
  override _writev(chunks: { chunk: unknown; encoding: BufferEncoding }[], done: Written): void {
    super._writev?.(chunks, () => done());
  }
}

function relay(upstream: ClientRequest, response: ServerResponse, retry?: () => void): ClientRequest {
  const request = response.req;
  response.once("close", () => upstream.destroy());
  upstream.on("error", () => {
    if (response.headersSent || response.destroyed) return;
    // The Worker answers whatever it reads, so a kept connection that ends in silence was already closed.
    if (retry && upstream.reusedSocket) retry();
    else refuse(response, "no-answer");
  });
  return upstream.once("response", (answer) => {
    response.writeHead(Number(answer.statusCode), endToEnd(answer.headers));
    answer.once("error", () => response.destroy());
    // Ending may close the connection, and a client that is still sending would get a reset in place of the answer.
    const early = !request.complete && "content-length" in answer.headers;
    answer.pipe(response, { end: !early });
    if (early) answer.once("end", () => finished(request, () => response.end()));
  });
}

/** Passes a request to the Worker, and its answer back. */
export function forward(port: number, head: Head, request: IncomingMessage, response: ServerResponse): void {
  const host = "127.0.0.1";
  if (head.headers["transfer-encoding"] || Number(head.headers["content-length"]) > SHORT_BODY) {
    const createConnection = (): Socket => new UploadSocket().connect({ host, port, noDelay: true });
    const upstream = relay(send({ ...head, createConnection }), response);
    upstream.once("close", () => request.unpipe(upstream).resume()).flushHeaders();
    request.pipe(upstream);
    return;
  }
  const chunks: Buffer[] = [];
  const attempt = (): void => {
    relay(send({ ...head, host, port, agent: pool }), response, attempt).end(Buffer.concat(chunks));
  };
  request.on("data", (chunk) => chunks.push(chunk)).once("end", attempt);
}
