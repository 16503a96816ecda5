import { request } from "node:http";
import { text as textOf } from "node:stream/consumers";

/** A request through node:http takes a quarter of the CPU that `fetch` does, and the tests make tens of thousands. */
function send(url, options, body) {
  return new Promise((resolve, reject) => {
    let isAnswered = false;
    const sent = request(url, options, (response) => {
      isAnswered = true;
      resolve(response);
    });
    sent.on("error", (error) => {
      // workerd closes a connection after 5 idle seconds, which a busy test can miss.
      const wasStale = sent.reusedSocket && !isAnswered && ["ECONNRESET", "EPIPE"].includes(error.code);
      if (wasStale) resolve(send(url, options, body));
      else reject(error);
    });
    sent.end(body);
  });
}

function bytesOf(body) {
  return body instanceof Uint8Array ? body : Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
}

/** Calls a server. A body that is not text or bytes goes as JSON, and a JSON answer comes parsed. */
export function clientOf(origin) {
  const urlOf = (path) => (path.startsWith("http") ? path : origin + path);
  const call = async (method, path, body, headers = {}) => {
    const payload = body === undefined ? undefined : bytesOf(body);
    const length = payload && { "content-length": payload.length };
    const response = await send(urlOf(path), { method, headers: { ...length, ...headers } }, payload);
    const text = await textOf(response);
    const isJson = response.headers["content-type"]?.includes("json") && text;
    return {
      status: response.statusCode,
      headers: new Headers(response.headers),
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  };
  return {
    origin,
    fetch: (path, init) => fetch(urlOf(path), init),
    call,
    get: (path, headers) => call("GET", path, undefined, headers),
    post: (path, body, headers) => call("POST", path, body, headers),
  };
}
