import type { Buffer } from "node:buffer";
import type { Env } from "../../env.ts";
import { sameSecret } from "../../http/secret.ts";
import { mattermostMarkdown } from "../../present/messages/mattermost.ts";
import { withTypedOffers } from "../../present/messages/message.ts";
import { formIn } from "../body.ts";
import { respond } from "../respond.ts";
import { unverified } from "../verify.ts";
import { slashDelivery } from "./slash-command.ts";

/** Each team's command has its own token. `tokens` is a single one, or a list of teamId:token. */
function tokenFor(tokens: string, team: string | undefined): string | undefined {
  if (!tokens.includes(":")) return tokens;
  const pairs = tokens.split(",").map((pair) => pair.trim().split(":"));
  return pairs.find(([id]) => id === team)?.[1];
}

export async function mattermost(request: Request, body: Buffer, env: Env, tokens: string): Promise<Response> {
  const fields = formIn(body);
  const secret = tokenFor(tokens, fields.team_id);
  const token = fields.token ?? request.headers.get("authorization")?.replace(/^Token /, "");
  if (!secret || !sameSecret(token, secret)) throw unverified();

  const delivery = slashDelivery("mattermost", fields, secret);
  const message = await respond(request, env, delivery);
  return Response.json({
    response_type: message.aside ? "ephemeral" : "in_channel",
    text: mattermostMarkdown(withTypedOffers(message, delivery.prefix)),
    // Otherwise <!channel> in a name would become a mention.
    skip_slack_parsing: true,
  });
}
