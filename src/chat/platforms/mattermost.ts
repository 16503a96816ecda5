import type { Buffer } from "node:buffer";
import type { Env } from "../../env.ts";
import { sameSecret } from "../../http/secret.ts";
import { mattermostMarkdown } from "../../present/messages/mattermost.ts";
import { withTypedOffers } from "../../present/messages/message.ts";
import { formIn } from "../body.ts";
import { respond } from "../respond.ts";
import { unverified } from "../verify.ts";
import { slashDelivery } from "./slash-command.ts";

export async function mattermost(request: Request, body: Buffer, env: Env): Promise<Response> {
  const secret = env.MATTERMOST_TOKEN;
  if (!secret) throw unverified();
  const fields = formIn(body);
  const token = fields.token ?? request.headers.get("authorization")?.replace(/^Token /, "");
  if (!sameSecret(token, secret)) throw unverified();

  const delivery = slashDelivery("mattermost", fields, secret);
  const message = await respond(request, env, delivery);
  return Response.json({
    response_type: message.aside ? "ephemeral" : "in_channel",
    text: mattermostMarkdown(withTypedOffers(message, delivery.prefix)),
    // Else <!channel> in a name would become a mention.
    skip_slack_parsing: true,
  });
}
