import { Failure, messageOf } from "../failure.ts";
import { checkWritable, isDiskFull, lockFolder } from "./folder.ts";
import { endOrphan } from "./orphan.ts";
import { startRuntime } from "./runtime.ts";
import { startServer } from "./server.ts";
import { type Settings, settingsOf, USAGE } from "./settings.ts";

const STOP_SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"];

/** npx does not forward signals. When npm started the server, it therefore stops once its parent process is gone. */
const underNpm = /^(['"]?interlude['"]?|exec node dist\/cli\.js serve)$/.test(process.env.npm_lifecycle_script ?? "");
const parent = process.ppid;

function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    // Miniflare's own handlers would exit at once, in the middle of a request.
    for (const signal of STOP_SIGNALS) process.removeAllListeners(signal).on(signal, resolve);
    if (underNpm) setInterval(() => process.ppid !== parent && resolve("SIGHUP"), 200).unref();
  });
}

async function run(settings: Settings): Promise<void> {
  await lockFolder(settings.data);
  await endOrphan(settings.data);
  checkWritable(settings.data);
  const runtime = await startRuntime(settings);
  try {
    // Ctrl-C reaches workerd too, and its exit may be noticed first.
    const ended = Promise.race([stopSignal(), runtime.exited]);
    const server = await startServer(settings, runtime.port);
    console.log(`Interlude is at ${server.origin}\nCampaigns are kept in ${settings.data}`);
    const signal = await ended;
    await server.close();
    if (!signal || !STOP_SIGNALS.includes(signal)) {
      throw new Failure(
        "workerd stopped unexpectedly. Start the server again: every change that it confirmed is saved.",
      );
    }
  } finally {
    await runtime.stop();
  }
}

/** Serves until a signal comes, and gives the exit code. */
export async function serve(args: string[]): Promise<number> {
  try {
    if (args.includes("--help") || args.includes("-h")) console.log(USAGE);
    else await run(settingsOf(args, process.env));
    return 0;
  } catch (error) {
    // Miniflare also writes to the system's temporary folder, which may be on another disk.
    if (isDiskFull(error)) console.error(`A disk is full (${messageOf(error)}). Free some space, and start again.`);
    else if (error instanceof Failure) console.error(error.message);
    else throw error;
    return 1;
  }
}
