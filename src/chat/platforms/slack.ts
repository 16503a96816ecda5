import * as z from "zod";
import { read } from "../../engine/input.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Env } from "../../env.ts";
import { withTypedOffers } from "../../messages/message.ts";
import { slackMessage } from "../../messages/slack.ts";
import { termsOf } from "../command/terms.ts";
import { respond } from "../respond.ts";
import { deliveredBytes, formIn, hmacHex, isFresh, sameSecret, unverified } from "../verify.ts";

/** Mattermost sends the same fields. */
export const slashCommand = z.object({
  team_id: z.string(),
  channel_id: z.string().min(1),
  user_id: z.string().min(1),
  user_name: z.string().default(""),
  command: z.string().default("/downtime"),
  text: z.string().default(""),
  trigger_id: z.string().default(""),
  response_url: z.string().default(""),
});

function typedText(text: string): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

export async function slack(request: Request, env: Env): Promise<Response> {
  const secret = env.SLACK_SIGNING_SECRET;
  const timestamp = request.headers.get("x-slack-request-timestamp") ?? "";
  if (!secret || !isFresh(timestamp)) throw unverified();
  const body = await deliveredBytes(request);
  const signature = `v0=${hmacHex(secret, `v0:${timestamp}:`, body)}`;
  if (!sameSecret(request.headers.get("x-slack-signature"), signature)) throw unverified();

  const fields = formIn(body);
  if (fields.ssl_check) return new Response();
  const form = orThrow(read(slashCommand, fields));
  const prefix = `${form.command} `;
  const message = await respond(request, env, {
    platform: "slack",
    space: form.team_id,
    channel: form.channel_id,
    user: { id: form.user_id, name: form.user_name },
    id: form.trigger_id || signature,
    secret,
    prefix,
    whispers: true,
    terms: () => termsOf(typedText(form.text)),
  });
  // "in_channel" also shows everyone what was typed, so a command that holds a code is always answered aside.
  const response_type = message.aside ? "ephemeral" : "in_channel";
  return Response.json({ response_type, ...slackMessage(withTypedOffers(message, prefix)) });
}
