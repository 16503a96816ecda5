import { discordCommands } from "../../chat/discord/definitions.ts";
import { DISCORD_AGENT } from "../../present/messages/discord.ts";
import { Failure } from "../failure.ts";
import { requireServer } from "./check.ts";
import { type PlatformRequest, type SetupContext, secretOf, sendAll, webhookOf } from "./context.ts";

const API = "https://discord.com/api/v10";

export async function discord(context: SetupContext): Promise<void> {
  const { guild, dryRun } = context;
  const application = secretOf(
    context,
    "DISCORD_APPLICATION_ID",
    "the developer portal has it under General Information",
  );
  const token = secretOf(context, "DISCORD_BOT_TOKEN", "the developer portal has it under Bot");
  if (!dryRun && !/^\d+$/.test(application)) throw new Failure("DISCORD_APPLICATION_ID is a long number.");
  if (guild !== undefined && !/^\d+$/.test(guild)) throw new Failure("--guild is a server's id, a long number.");

  const headers = { authorization: `Bot ${token}`, "user-agent": DISCORD_AGENT };
  const scope = guild === undefined ? "" : `/guilds/${guild}`;
  const calls: PlatformRequest[] = [
    { method: "PUT", url: `${API}/applications/${application}${scope}/commands`, headers, body: discordCommands() },
  ];
  if (context.url !== undefined) {
    const body = { interactions_endpoint_url: webhookOf(context, "discord") };
    calls.push({ method: "PATCH", url: `${API}/applications/@me`, headers, body });
  }
  // Commands reach direct messages only if the app's bot user shares a server with the player.
  const install = `https://discord.com/oauth2/authorize?client_id=${application}&scope=applications.commands+bot&permissions=0`;
  if (!dryRun) {
    // Printed first, because Discord refuses --guild until the app has been added to that server.
    context.print(`Add the app to your server${guild ? " first, or Discord answers Missing Access" : ""}:\n${install}`);
  }
  if (context.url !== undefined) await requireServer(context, "discord");
  if (!(await sendAll(context, "Discord", calls))) return;
  if (context.url === undefined) context.say("With no --url, the Interactions Endpoint URL was left as it was.");
  context.print("The commands are registered.");
}
