// Things that last as long as the test that asks for them.
import { onTestFinished } from "vitest";
import { removeFolder, startServe, temporaryFolder } from "./serve.ts";

export function testFolder() {
  const folder = temporaryFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

export async function testServer(options = {}) {
  const server = await startServe(options);
  onTestFinished(server.stop);
  return server;
}
