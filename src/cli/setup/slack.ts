import { type Wishes, webhookOf } from "./plan.ts";

/** Slack makes an app from a pasted manifest, so this calls nothing, with or without a dry run. */
export async function slack(wishes: Wishes): Promise<void> {
  const command = {
    command: "/downtime",
    description: "Resolve what characters do between adventures",
    usage_hint: "help",
    url: webhookOf(wishes, "slack"),
    should_escape: false,
  };
  const manifest = {
    display_information: { name: "Interlude", description: "Resolves what tabletop characters do between adventures." },
    features: { bot_user: { display_name: "Interlude", always_online: false }, slash_commands: [command] },
    oauth_config: { scopes: { bot: ["commands"] } },
    settings: { org_deploy_enabled: false, socket_mode_enabled: false, token_rotation_enabled: false },
  };
  wishes.print(JSON.stringify(manifest, null, 2));
  wishes.say(
    "Create an app from this manifest at https://api.slack.com/apps, and give the server its SLACK_SIGNING_SECRET.",
  );
}
