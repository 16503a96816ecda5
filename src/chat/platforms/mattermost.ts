import { read } from "../../engine/input.ts";
import { orThrow } from "../../engine/refusal.ts";
import { freshSeed } from "../../engine/sources.ts";
import type { Env } from "../../env.ts";
import { mattermostMarkdown } from "../../messages/mattermost.ts";
import { withTypedOffers } from "../../messages/message.ts";
import { termsOf } from "../command/terms.ts";
import { respond } from "../respond.ts";
import { deliveredBytes, formIn, sameSecret, unverified } from "../verify.ts";
import { slashCommand } from "./slack.ts";

export async function mattermost(request: Request, env: Env): Promise<Response> {
  const secret = env.MATTERMOST_TOKEN;
  if (!secret) throw unverified();
  const fields = formIn(await deliveredBytes(request));
  const token = fields.token ?? request.headers.get("authorization")?.replace(/^Token /, "");
  if (!sameSecret(token, secret)) throw unverified();

  const form = orThrow(read(slashCommand, fields));
  const prefix = `${form.command} `;
  const message = await respond(request, env, {
    platform: "mattermost",
    space: form.team_id,
    channel: form.channel_id,
    user: { id: form.user_id, name: form.user_name },
    // With neither, nothing tells a redelivery from the same command typed again.
    id: form.trigger_id || form.response_url || freshSeed(),
    secret,
    prefix,
    whispers: true,
    terms: () => termsOf(form.text),
  });
  return Response.json({
    response_type: message.aside ? "ephemeral" : "in_channel",
    text: mattermostMarkdown(withTypedOffers(message, prefix)),
    // Else <!channel> in a name would become a mention.
    skip_slack_parsing: true,
  });
}
