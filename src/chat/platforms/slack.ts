import type { Buffer } from "node:buffer";
import type { Env } from "../../env.ts";
import { sameSecret } from "../../http/secret.ts";
import { withTypedOffers } from "../../present/messages/message.ts";
import { slackMessage } from "../../present/messages/slack.ts";
import { formIn } from "../body.ts";
import { respond } from "../respond.ts";
import { hmacHex, isFresh, unverified } from "../verify.ts";
import { slashDelivery } from "./slash-command.ts";

function typedText(text = ""): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

export async function slack(request: Request, body: Buffer, env: Env, secret: string): Promise<Response> {
  const timestamp = request.headers.get("x-slack-request-timestamp") ?? "";
  if (!isFresh(timestamp)) throw unverified();
  const signature = `v0=${hmacHex(secret, `v0:${timestamp}:`, body)}`;
  if (!sameSecret(request.headers.get("x-slack-signature"), signature)) throw unverified();

  const fields = formIn(body);
  if (fields.ssl_check) return new Response();
  const delivery = slashDelivery("slack", { ...fields, text: typedText(fields.text) }, secret, signature);
  const message = await respond(request, env, { ...delivery, echoes: true });
  const response_type = message.aside ? "ephemeral" : "in_channel";
  return Response.json({ response_type, ...slackMessage(withTypedOffers(message, delivery.prefix)) });
}
