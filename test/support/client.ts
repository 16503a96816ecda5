/** Calls a server. A body that is not text or bytes goes as JSON, and a JSON answer comes parsed. */
export function clientOf(origin) {
  const request = (path, init) => fetch(path.startsWith("http") ? path : origin + path, init);
  const call = async (method, path, body, headers = {}) => {
    const raw = body === undefined || typeof body === "string" || body instanceof Uint8Array;
    // workerd closes a connection after 5 idle seconds, which a busy test can miss.
    const response = await request(path, {
      method,
      headers: { connection: "close", ...headers },
      body: raw ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const json = response.headers.get("content-type")?.includes("json") && text;
    return { status: response.status, headers: response.headers, text, body: json ? JSON.parse(text) : undefined };
  };
  return {
    origin,
    fetch: request,
    call,
    get: (path, headers) => call("GET", path, undefined, headers),
    post: (path, body, headers) => call("POST", path, body, headers),
  };
}
