import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isAlive, runtimeOf, startServe } from "../support/serve.ts";
import { testFolder, testServer } from "../support/temporary.ts";

const rolls = async (server) => (await server.post("/v1/roll", { notation: "1d6", faces: [4] })).body.total === 4;

test.each(["SIGTERM", "SIGINT"])("On %s it finishes the request under way, and leaves no process.", async (signal) => {
  const server = await testServer();
  const { pid } = runtimeOf(server);
  const call = request(`${server.origin}/v1/roll`, { method: "POST", headers: { expect: "100-continue" } });
  await once(call, "continue");
  server.kill(signal);
  await expect.poll(() => server.get("/").catch(() => "closed")).toBe("closed");
  const [answer] = await once(call.end('{"notation":"1d6"}'), "response");
  expect([answer.resume().statusCode, await server.exited, isAlive(pid)]).toEqual([200, 0, false]);
});

test("A second server is refused the first one's folder and port, and a copy of the folder harms neither.", async () => {
  const first = await testServer();
  const copy = testFolder();
  cpSync(first.data, copy, { recursive: true });
  await Promise.all([
    expect(startServe({ data: first.data })).rejects.toThrow("Exit code 1: Another Interlude server is using"),
    expect(startServe({ data: copy, port: first.port })).rejects.toThrow(`Exit code 1: Port ${first.port} is in use.`),
  ]);
  expect(await rolls(first)).toBe(true);
});

test("After a SIGKILL, the next server takes the same folder and port, and ends the workerd left behind.", async () => {
  const data = testFolder();
  const first = await testServer({ data });
  const { pid } = runtimeOf(first);
  await first.kill("SIGKILL");
  expect(isAlive(pid)).toBe(true);
  const second = await testServer({ data, port: first.port });
  expect([isAlive(pid), await rolls(second)]).toEqual([false, true]);
});

test("A process that merely has the recorded pid is left alone.", async () => {
  const data = testFolder();
  const first = await testServer({ data });
  const trace = runtimeOf(first);
  await first.stop();
  const bystander = spawn("sleep", ["60"]);
  onTestFinished(() => bystander.kill());
  writeFileSync(join(data, "workerd.json"), JSON.stringify({ ...trace, pid: bystander.pid }));
  await testServer({ data });
  expect(isAlive(bystander.pid)).toBe(true);
});

test("If workerd dies, the server says so and exits with a failure, for a supervisor to restart.", async () => {
  const server = await testServer();
  process.kill(runtimeOf(server).pid, "SIGKILL");
  expect(await server.exited).toBe(1);
  await expect.poll(server.output).toContain("workerd stopped unexpectedly");
});

test("A folder that can't be made gets a message.", async () => {
  await expect(startServe({ data: "package.json/data" })).rejects.toThrow("Campaigns can't be kept in");
});

test.runIf(process.platform === "linux")("A full disk gets a message, and no stack trace.", async () => {
  const data = testFolder();
  // Every write to /dev/full fails as it does on a full disk.
  symlinkSync("/dev/full", join(data, "write-check"));
  await expect(startServe({ data })).rejects.toThrow(/^Exit code 1: The disk that holds .* is full\. .*again\.\n$/);
});

/** In /proc's hexadecimal, where 127.0.0.1 is 0100007F. */
function listeningAddresses(pid) {
  const sockets = readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
  return ["/proc/net/tcp", "/proc/net/tcp6"]
    .filter(existsSync)
    .flatMap((file) => readFileSync(file, "utf8").split("\n"))
    .map((line) => line.trim().split(/\s+/))
    .filter((columns) => columns[3] === "0A" && sockets.includes(`socket:[${columns[9]}]`))
    .map((columns) => columns[1].split(":")[0]);
}

test.runIf(process.platform === "linux")(
  "--host opens one listener, the server calls no other host, and a new data folder is private.",
  async () => {
    const root = testFolder();
    const [watcher, log] = [join(root, "watcher.cjs"), join(root, "hosts")];
    // It notes each host that Node is asked to connect to, and lets only loopback through.
    writeFileSync(
      watcher,
      `const { prototype } = require("node:net").Socket, { connect } = prototype;
      prototype.connect = function (...args) {
        const { host } = args.flat()[0];
        require("node:fs").appendFileSync(${JSON.stringify(log)}, host + "\\n");
        return host === "127.0.0.1" ? connect.apply(this, args) : this.destroy();
      };`,
    );
    const command = [process.execPath, "--require", watcher, "dist/cli.js", "serve"];
    const server = await testServer({ command, data: join(root, "data"), args: ["--host", "127.0.0.2"] });
    const addresses = [server.pid, runtimeOf(server).pid].flatMap(listeningAddresses);
    expect(addresses.filter((address) => address !== "0100007F")).toEqual(["0200007F"]);
    expect(await rolls(server)).toBe(true);
    expect(new Set(readFileSync(log, "utf8").trim().split("\n"))).toEqual(new Set(["127.0.0.1"]));
    expect(statSync(server.data).mode & 0o777).toBe(0o700);
  },
);
