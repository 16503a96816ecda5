import { discordCommands } from "../../chat/discord/definitions.ts";
import { DISCORD_AGENT } from "../../present/messages/discord.ts";
import { Failure } from "../failure.ts";
import { type Call, carryOut, secretOf, type Wishes, webhookOf } from "./plan.ts";

const API = "https://discord.com/api/v10";

export async function discord(wishes: Wishes): Promise<void> {
  const { guild, dryRun } = wishes;
  const application = secretOf(
    wishes,
    "DISCORD_APPLICATION_ID",
    "the developer portal has it under General Information",
  );
  const token = secretOf(wishes, "DISCORD_BOT_TOKEN", "the developer portal has it under Bot");
  if (!dryRun && !/^\d+$/.test(application)) throw new Failure("DISCORD_APPLICATION_ID is a long number.");
  if (guild !== undefined && !/^\d+$/.test(guild)) throw new Failure("--guild is a server's id, a long number.");

  const headers = { authorization: `Bot ${token}`, "user-agent": DISCORD_AGENT };
  const scope = guild === undefined ? "" : `/guilds/${guild}`;
  const calls: Call[] = [
    { method: "PUT", url: `${API}/applications/${application}${scope}/commands`, headers, body: discordCommands() },
  ];
  if (wishes.url !== undefined) {
    const body = { interactions_endpoint_url: webhookOf(wishes, "discord") };
    calls.push({ method: "PATCH", url: `${API}/applications/@me`, headers, body });
  }
  if (!(await carryOut(wishes, "Discord", calls))) return;
  if (wishes.url === undefined) wishes.say("With no --url, the Interactions Endpoint URL was left as it was.");
  wishes.print(
    `The commands are registered. Add the app to a server:\nhttps://discord.com/oauth2/authorize?client_id=${application}&scope=applications.commands`,
  );
}
