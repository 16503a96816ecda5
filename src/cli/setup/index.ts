import { URL } from "node:url";
import { parseArgs } from "node:util";
import { oneLine } from "../../present/messages/message.ts";
import { codeOf, Failure, messageOf } from "../failure.ts";
import { mattermost, slack } from "./by-hand.ts";
import type { SetupContext } from "./context.ts";
import { discord } from "./discord.ts";
import { telegram } from "./telegram.ts";

const USAGE = `interlude setup discord|slack|telegram|mattermost [--url URL] [--dry-run]

  discord      Registers the commands. Needs DISCORD_APPLICATION_ID and DISCORD_BOT_TOKEN.
  slack        Prints the app's manifest.
  telegram     Sets the webhook. Needs TELEGRAM_BOT_TOKEN and TELEGRAM_SECRET_TOKEN.
  mattermost   Prints the slash command's settings.

Each also checks that the server can be reached and has that platform's secret.

  --url URL    The server's public address (PUBLIC_URL)
  --guild ID   Discord: register in this server only
  --dry-run    Print the calls, and make none`;

const PLATFORMS = new Map(Object.entries({ discord, slack, telegram, mattermost }));

const OPTIONS = {
  url: { type: "string" },
  guild: { type: "string" },
  "dry-run": { type: "boolean", default: false },
  help: { type: "boolean", short: "h" },
} as const;

type Io = Pick<SetupContext, "env" | "fetch" | "print" | "say">;

function addressOf(text: string | undefined): string | undefined {
  if (!text?.trim()) return undefined;
  const url = URL.parse(text);
  if (url?.protocol !== "https:")
    throw new Failure(`Chat platforms call only https addresses, which "${text}" is not.`);
  return (url.origin + url.pathname).replace(/(?:\/chat\/\w+)?\/*$/, "");
}

/** Connects a chat platform, and gives the exit code. */
export async function setup(
  args: string[],
  io: Io = { env: process.env, fetch, print: console.log, say: console.error },
): Promise<number> {
  try {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const platform = positionals.length === 1 && PLATFORMS.get(positionals[0]?.toLowerCase() ?? "");
    if (values.help || !platform) {
      (values.help ? io.print : io.say)(USAGE);
      return values.help ? 0 : 1;
    }
    const url = addressOf(values.url ?? io.env.PUBLIC_URL);
    await platform({ ...io, url, guild: values.guild, dryRun: values["dry-run"] });
    return 0;
  } catch (error) {
    if (!(error instanceof Failure || codeOf(error).startsWith("ERR_PARSE_ARGS"))) throw error;
    io.say(oneLine(messageOf(error)));
    return 1;
  }
}
