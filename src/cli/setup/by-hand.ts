// The platforms that an admin sets up by hand. These commands print what to enter there, and check the server.
import { mentionOptionalSetting, serverProblem } from "./check.ts";
import { type SetupContext, webhookOf } from "./context.ts";

export async function slack(context: SetupContext): Promise<void> {
  const command = {
    command: "/downtime",
    description: "Resolve what characters do between adventures",
    usage_hint: "menu",
    url: webhookOf(context, "slack"),
    should_escape: false,
  };
  const manifest = {
    display_information: { name: "Interlude", description: "Resolves what tabletop characters do between adventures." },
    features: { bot_user: { display_name: "Interlude", always_online: false }, slash_commands: [command] },
    oauth_config: { scopes: { bot: ["commands", "incoming-webhook"] } },
    settings: {
      interactivity: { is_enabled: true, request_url: command.url },
      org_deploy_enabled: false,
      socket_mode_enabled: false,
      token_rotation_enabled: false,
    },
  };
  context.print(JSON.stringify(manifest, null, 2));
  context.say(
    "Create an app from this manifest at https://api.slack.com/apps, and give the server its SLACK_SIGNING_SECRET.",
  );
  // The secret exists only once the app does, so a server that is not ready is no failure here.
  if (!context.dryRun) context.say((await serverProblem(context, "slack")) ?? "The server is ready for Slack.");
}

export async function mattermost(context: SetupContext): Promise<void> {
  const url = webhookOf(context, "mattermost");
  context.print(`Add a slash command with the trigger "downtime", the method POST and the address ${url}`);
  if (context.dryRun) return;
  context.say((await serverProblem(context, "mattermost")) ?? "The server is ready for Mattermost.");
  await mentionOptionalSetting(context, "mattermost");
}
