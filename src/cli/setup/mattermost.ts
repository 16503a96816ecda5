import { mentionOptionalSetting, serverProblem } from "./check.ts";
import { type SetupContext, webhookOf } from "./context.ts";

/** An admin adds a Mattermost command by hand, so this only prints its settings and checks the server. */
export async function mattermost(context: SetupContext): Promise<void> {
  const url = webhookOf(context, "mattermost");
  context.print(`Add a slash command with the trigger "downtime", the method POST and the address ${url}`);
  if (context.dryRun) return;
  context.say((await serverProblem(context, "mattermost")) ?? "The server is ready for Mattermost.");
  await mentionOptionalSetting(context, "mattermost");
}
