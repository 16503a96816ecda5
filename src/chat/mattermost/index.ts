// A press has no address to answer at, and its response can neither post to the channel nor show private buttons.
// So presses are answered at the address of the presser's latest slash command, which the channel keeps.

import * as z from "zod";
import type { Env } from "../../env.ts";
import { sameSecret } from "../../http/secret.ts";
import { mattermostMarkdown } from "../../present/messages/mattermost.ts";
import { type Form, MESSAGE_LIMITS, type Message, withTypedButtons } from "../../present/messages/message.ts";
import { outlives, pressOf } from "../buttons.ts";
import type { Delivery, Server } from "../delivery.ts";
import { attempt, channelOf, send } from "../outgoing.ts";
import { respond } from "../respond.ts";
import { slashDelivery } from "../slash-command.ts";
import { answerInTime, formIn, unverified, type Webhook, WORKING } from "../webhook.ts";
import { attachmentsOf, buttonProof, context, dialogOf, dialogProof, LIST, type Post, postOf } from "./posts.ts";

/** A post holds 16,383 characters. One that is longer than this may have no room for another result. */
const FULL_POST = 11_000;
const NO_REPLY_LEFT =
  "Nothing was done, because Mattermost lets one command be answered only five times in 30 minutes.";

const sender = z.object({
  user_id: z.string(),
  user_name: z.string().default(""),
  channel_id: z.string(),
  trigger_id: z.string().default(""),
});

const buttonPress = sender.extend({ context });

const submission = sender.extend({
  team_id: z.string(),
  callback_id: z.string(),
  state: z.string(),
  submission: z.record(z.string(), z.string().nullable()),
});

/** Each team's command has its own token. `tokens` is a single one, or a list of teamId:token. */
function tokenFor(tokens: string, team: string | undefined): string {
  const pairs = tokens.split(",").map((pair) => pair.trim().split(":"));
  const token = tokens.includes(":") ? pairs.find(([id]) => id === team)?.[1] : tokens;
  if (!token) throw unverified();
  return token;
}

function mattermostUrlIn({ MATTERMOST_URL }: Env): string | undefined {
  return MATTERMOST_URL?.trim().replace(/\/$/, "");
}

/** `response_url` is whatever the caller says, so it is used only if it is on the server that the host has named. */
function isTrusted(env: Env, url: string): boolean {
  const base = `${mattermostUrlIn(env)}/hooks/commands/`;
  return Boolean(mattermostUrlIn(env)) && url.startsWith(base) && /^\w+$/.test(url.slice(base.length));
}

function ownAddress({ origin }: Server): string {
  return `${origin}/chat/mattermost`;
}

function replyOf(webhook: Webhook, delivery: Delivery, message: Message): object {
  const post = postOf(message);
  return {
    response_type: message.aside ? "ephemeral" : "in_channel",
    text: post.text,
    attachments: attachmentsOf(post, ownAddress(webhook), delivery, message.aside),
    // Otherwise <!channel> in a name would become a mention.
    skip_slack_parsing: true,
  };
}

/** Posts at the address of the user's latest command. Returns false if there is none, or if Mattermost refuses. */
async function postFor(webhook: Webhook, delivery: Delivery, user: string, message: Message): Promise<boolean> {
  const url = await channelOf(webhook.env, delivery).takeReplyAddress(user);
  const body = replyOf(webhook, delivery, message);
  return url !== undefined && send(webhook.env, delivery, { method: "POST", url, body });
}

async function openDialog(webhook: Webhook, delivery: Delivery, trigger_id: string, form: Form): Promise<boolean> {
  const body = { trigger_id, url: ownAddress(webhook), dialog: dialogOf(form, delivery) };
  const url = `${mattermostUrlIn(webhook.env)}/api/v4/actions/dialogs/open`;
  return (await attempt({ method: "POST", url, body })).is === "taken";
}

/** A result that can't be a post of its own goes below what the pressed post already says. */
function withResult(pressed: Post, result: Post): Post {
  const text = [pressed.text, result.text].filter(Boolean).join("\n\n---\n\n");
  return { text, buttons: [...result.buttons, ...pressed.buttons], picture: result.picture ?? pressed.picture };
}

/** Returns what the response to the press holds. */
async function answerPress(webhook: Webhook, { context, ...from }: z.output<typeof buttonPress>): Promise<object> {
  const { team, proof, trigger = "/downtime", drawing, isPrivate, post = { text: "", buttons: [] } } = context;
  const secret = tokenFor(webhook.secret, team);
  if (!sameSecret(proof, buttonProof(secret, team, from.channel_id, context.command))) throw unverified();
  const command = context.command === LIST ? (context.selected_option ?? "") : context.command;
  const delivery = {
    ...slashDelivery("mattermost", { ...from, team_id: team, command: trigger }, secret),
    ...pressOf(drawing, command),
  };
  const inPrivate = (message: Message): object => ({
    ephemeral_text: mattermostMarkdown(withTypedButtons(message, delivery.prefix)),
  });
  const update = (shown: Post): object => ({
    update: { message: shown.text, props: { attachments: attachmentsOf(shown, ownAddress(webhook), delivery) } },
  });

  const canPost = (await channelOf(webhook.env, delivery).replyAddress(from.user_id)) !== undefined;
  const canUpdate = !isPrivate && post.text.length < FULL_POST;
  if (!canPost && !canUpdate) return inPrivate({ text: NO_REPLY_LEFT, buttons: [{ label: "Go on", command }] });

  const reply = await respond(webhook, delivery);
  if (reply.form)
    return canPost && (await openDialog(webhook, delivery, from.trigger_id, reply.form)) ? {} : inPrivate(reply);
  const remaining = { ...post, buttons: post.buttons.filter((button) => outlives(button.command, command)) };
  // A private answer that is only text doesn't need one of the five replies.
  const needsPost = !reply.aside || Boolean(reply.buttons?.length || reply.list || reply.picture);
  const isPosted = needsPost && (await postFor(webhook, delivery, from.user_id, reply));
  // A stale press leaves the post alone, because its context may be older than a result that has been added since.
  if (isPosted) return context.post && !reply.aside ? update(remaining) : {};
  return reply.aside || !canUpdate ? inPrivate(reply) : update(withResult(remaining, postOf(reply)));
}

/** Returns what the response to the dialog holds. An `error` is shown in the dialog, which stays open. */
async function answerDialog(webhook: Webhook, sent: z.output<typeof submission>): Promise<object> {
  const { callback_id: command, state, submission: fields, ...from } = sent;
  const [proof, trigger = "/downtime"] = state.split(" ");
  const secret = tokenFor(webhook.secret, from.team_id);
  if (!sameSecret(proof, dialogProof(secret, from.team_id, from.channel_id, from.user_id, command))) throw unverified();
  const answers = Array.from({ length: MESSAGE_LIMITS.fields }, (_, place) => fields[place] ?? "");
  const delivery = {
    ...slashDelivery("mattermost", { ...from, command: trigger }, secret),
    ...pressOf(undefined, command, answers),
  };
  // A form only ever leads to the next screen, so nothing is lost if that can't be shown.
  const reply = await respond(webhook, delivery);
  const isShown = await postFor(webhook, delivery, from.user_id, reply);
  return isShown ? {} : { error: `${NO_REPLY_LEFT} Type ${delivery.prefix}menu to start again.` };
}

async function answerCommand(webhook: Webhook): Promise<Response> {
  const { request, body, env } = webhook;
  const fields = formIn(body);
  const secret = tokenFor(webhook.secret, fields.team_id);
  const token = fields.token ?? request.headers.get("authorization")?.replace(/^Token /, "");
  if (!sameSecret(token, secret)) throw unverified();

  const delivery = slashDelivery("mattermost", fields, secret);
  const answer = respond(webhook, delivery);
  const { response_url: url = "", user_id: user = "" } = fields;
  if (!isTrusted(env, url)) {
    // Mattermost itself waits for 30 seconds. The result of a private button could not be posted, so there are none.
    const message = await answer;
    const shown = message.aside ? withTypedButtons(message, delivery.prefix) : message;
    return Response.json(replyOf(webhook, delivery, shown));
  }
  await channelOf(env, delivery).keepReplyAddress(user, url);
  return answerInTime(webhook, answer, {
    now: (message) => Response.json(replyOf(webhook, delivery, message)),
    acknowledge: () => Response.json({ response_type: "ephemeral", text: WORKING }),
    async later(message) {
      await channelOf(env, delivery).takeReplyAddress(user);
      return send(env, delivery, { method: "POST", url, body: replyOf(webhook, delivery, message) });
    },
  });
}

export async function mattermost(webhook: Webhook): Promise<Response> {
  if (!webhook.request.headers.get("content-type")?.startsWith("application/json")) return answerCommand(webhook);
  const json = await new Response(webhook.body).json().catch(() => undefined);
  const sent = z.union([buttonPress, submission]).safeParse(json).data;
  if (!sent) throw unverified();
  if ("submission" in sent) return Response.json(await answerDialog(webhook, sent));
  return Response.json({ ...(await answerPress(webhook, sent)), skip_slack_parsing: true });
}
