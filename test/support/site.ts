import { startServe } from "./serve.ts";

/** Starts the one server that the browser tests share. */
export default async function setup(project) {
  const server = await startServe({ env: { RATE_LIMIT: "off" } });
  project.provide("origin", server.origin);
  return async () => void (await server.stop());
}
