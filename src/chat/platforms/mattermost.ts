import * as z from "zod";
import type { Env } from "../../env.ts";
import { sameSecret } from "../../http/secret.ts";
import { originOf } from "../../links/answers.ts";
import { mattermostMarkdown } from "../../present/messages/mattermost.ts";
import type { Message } from "../../present/messages/message.ts";
import { withTypedButtons } from "../../present/messages/message.ts";
import { formIn } from "../body.ts";
import type { Webhook } from "../deadline.ts";
import { answerInTime, sendJson, WORKING } from "../deadline.ts";
import type { Delivery } from "../delivery.ts";
import { respond } from "../respond.ts";
import { hmacHex, unverified } from "../verify.ts";
import { slashDelivery } from "./slash-command.ts";

/** Mattermost keeps a button's context on its server, and sends it back with the press. */
const buttonPress = z.object({
  user_id: z.string(),
  user_name: z.string().default(""),
  channel_id: z.string(),
  trigger_id: z.string().default(""),
  context: z.object({ team: z.string(), command: z.string(), proof: z.string() }),
});

/** Each team's command has its own token. `tokens` is a single one, or a list of teamId:token. */
function tokenFor(tokens: string, team: string | undefined): string | undefined {
  if (!tokens.includes(":")) return tokens;
  const pairs = tokens.split(",").map((pair) => pair.trim().split(":"));
  return pairs.find(([id]) => id === team)?.[1];
}

/** A press comes with no token, so each button carries proof that we made it, for that channel. */
function proofOf(secret: string, team: string, channel: string, command: string): string {
  return hmacHex(secret, JSON.stringify(["button", team, channel, command]));
}

function attachmentsOf(
  { request, env }: Webhook,
  { secret, space, channel }: Delivery,
  { buttons = [] }: Message,
): object[] {
  const url = `${originOf(request, env)}/chat/mattermost`;
  const actions = buttons.map(({ label, command }, index) => ({
    id: `offer${index}`,
    type: "button",
    name: label,
    integration: { url, context: { team: space, command, proof: proofOf(secret, space, channel, command) } },
  }));
  return actions.length > 0 ? [{ actions }] : [];
}

async function answerButton(webhook: Webhook): Promise<Response> {
  const press = buttonPress.safeParse(await new Response(webhook.body).json().catch(() => undefined)).data;
  const secret = press && tokenFor(webhook.secret, press.context.team);
  if (!press || !secret) throw unverified();
  const {
    context: { team, command, proof },
    ...fields
  } = press;
  if (!sameSecret(proof, proofOf(secret, team, press.channel_id, command))) throw unverified();

  const delivery = slashDelivery("mattermost", { ...fields, team_id: team, text: command }, secret);
  const message = await respond(webhook.request, webhook.env, delivery);
  // A private answer to a press can have no buttons, and an update to a message must give its whole text.
  const answer = message.aside
    ? { ephemeral_text: mattermostMarkdown(withTypedButtons(message, delivery.prefix)) }
    : {
        update: {
          message: mattermostMarkdown(message),
          props: { attachments: attachmentsOf(webhook, delivery, message) },
        },
      };
  return Response.json({ ...answer, skip_slack_parsing: true });
}

/** `response_url` is whatever the caller says, so it is used only if it is on the server that the host has named. */
function isTrusted({ MATTERMOST_URL: server }: Env, url: string): boolean {
  if (!server) return false;
  const base = `${server.trim().replace(/\/$/, "")}/hooks/commands/`;
  return url.startsWith(base) && /^\w+$/.test(url.slice(base.length));
}

export async function mattermost(webhook: Webhook): Promise<Response> {
  const { request, body, env } = webhook;
  if (request.headers.get("content-type")?.startsWith("application/json")) return answerButton(webhook);
  const fields = formIn(body);
  const secret = tokenFor(webhook.secret, fields.team_id);
  const token = fields.token ?? request.headers.get("authorization")?.replace(/^Token /, "");
  if (!secret || !sameSecret(token, secret)) throw unverified();

  const delivery = slashDelivery("mattermost", fields, secret);
  const replyOf = (message: Message): object => ({
    response_type: message.aside ? "ephemeral" : "in_channel",
    text: mattermostMarkdown(message),
    attachments: attachmentsOf(webhook, delivery, message),
    // Otherwise <!channel> in a name would become a mention.
    skip_slack_parsing: true,
  });
  const answer = respond(request, env, delivery);
  const { response_url: url = "" } = fields;
  // Mattermost itself waits for 30 seconds by default.
  if (!isTrusted(env, url)) return Response.json(replyOf(await answer));
  return answerInTime(webhook, answer, {
    now: (message) => Response.json(replyOf(message)),
    acknowledge: () => Response.json({ response_type: "ephemeral", text: WORKING }),
    later: (message) => sendJson("POST", url, replyOf(message)),
  });
}
