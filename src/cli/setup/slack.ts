import { serverProblem } from "./check.ts";
import { type SetupContext, webhookOf } from "./context.ts";

/** Slack makes an app from a pasted manifest, so this never calls Slack. */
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
