#!/usr/bin/env node
import { version } from "../../package.json";

const USAGE = `Interlude resolves what tabletop characters do between adventures.

  interlude serve [--port N] [--host H] [--data DIR]    Serve the page, the API and campaigns
  interlude <command> [--character FILE] [--json]       Run one command, with no server
  interlude play LINK                                   Play a campaign, given your link to its board
  interlude setup discord|slack|telegram|mattermost     Connect a chat platform
  interlude help                                        List the activities
  interlude --version

For example:
  interlude shadowdark learn skill=Elvish name=Mira int=14
  interlude roll 2d20kh1+3`;

/** Each part loads only when it is asked for, so that a single roll never waits for the server's code. */
async function main(args: string[]): Promise<number> {
  const [first = "--help", ...rest] = args;
  switch (first) {
    case "--help":
    case "-h":
      console.log(USAGE);
      return 0;
    case "--version":
    case "-v":
      console.log(version);
      return 0;
    case "serve":
      return (await import("./serve/index.ts")).serve(rest);
    case "play":
      return (await import("./play.ts")).play(rest);
    case "setup":
      return (await import("./setup/index.ts")).setup(rest);
    default:
      return (await import("./command.ts")).command(args);
  }
}

process.exitCode = await main(process.argv.slice(2));
