import { createHmac, generateKeyPairSync, sign } from "node:crypto";
import type { Update } from "@grammyjs/types";
import {
  type APIChatInputApplicationCommandInteraction,
  type APIMessageComponentButtonInteraction,
  GuildMemberFlags,
  Locale,
  ApplicationCommandOptionType as OptionType,
} from "discord-api-types/v10";

// Builds requests as each platform would sign them. Each is { path, headers, body }.

const { publicKey, privateKey } = generateKeyPairSync("ed25519");

/** The bindings of a Worker that trusts these requests. */
export const SECRETS = {
  DISCORD_PUBLIC_KEY: publicKey.export({ format: "der", type: "spki" }).subarray(-32).toString("hex"),
  SLACK_SIGNING_SECRET: "slack-signing-secret-for-tests",
  TELEGRAM_SECRET_TOKEN: "telegram-secret-token-for-tests",
  MATTERMOST_TOKEN: "mattermost-token-for-tests",
};

let serial = 1_000;
const now = () => Math.floor(Date.now() / 1000);
const FORM = { "content-type": "application/x-www-form-urlencoded" };

/** Who types, and where. Ids are numbers, as Telegram's must be. */
export interface From {
  user?: number;
  name?: string;
  /** Default: 1, which must stay unlinked on the shared Worker. */
  channel?: number;
  space?: number;
  /** The delivery's id. Default: a new one. */
  id?: number;
  timestamp?: number;
}

function filled(from: From): Required<From> {
  return { user: 1, name: "Sam", channel: 1, space: 1, id: serial++, timestamp: now(), ...from };
}

export function signedForDiscord(interaction: object, timestamp = now()) {
  const body = JSON.stringify(interaction);
  const headers = {
    "content-type": "application/json",
    "x-signature-timestamp": `${timestamp}`,
    "x-signature-ed25519": sign(null, Buffer.from(timestamp + body), privateKey).toString("hex"),
  };
  return { path: "/chat/discord", headers, body };
}

/** Fields that every interaction has. */
export function interactionFrom(from: From) {
  const { user, name, channel, space, id } = filled(from);
  return {
    id: `${id}`,
    application_id: "42",
    token: "interaction-token",
    version: 1,
    guild_id: `${space}`,
    channel_id: `${channel}`,
    channel: { id: `${channel}`, type: 0 },
    member: {
      user: { id: `${user}`, username: "account", global_name: name, discriminator: "0", avatar: null },
      roles: [],
      permissions: "2147483648",
      joined_at: "2026-01-01T00:00:00Z",
      deaf: false,
      mute: false,
      flags: GuildMemberFlags.CompletedOnboarding,
    },
    app_permissions: "0",
    locale: Locale.EnglishUS,
    entitlements: [],
    authorizing_integration_owners: { 0: `${space}` },
    attachment_size_limit: 10_485_760,
  } satisfies Omit<APIChatInputApplicationCommandInteraction, "type" | "data">;
}

function optionOf([name, value]) {
  const types = { string: OptionType.String, number: OptionType.Integer, boolean: OptionType.Boolean };
  if (typeof value !== "object") return { name, type: types[typeof value], value };
  return value.url ? { name, type: OptionType.Attachment, value: "77" } : { name, type: OptionType.String, ...value };
}

/** `command` is like "shadowdark learn". An option is a value, a file `{ url, size }`, or `{ value, focused }`. */
export function discordCommand(command: string, options: Record<string, unknown> = {}, from: From = {}) {
  const [name, subcommand] = command.split(" ");
  const values = Object.entries(options).map(optionOf);
  const file = Object.values(options).find((value) => (value as { url?: string }).url);
  const interaction: APIChatInputApplicationCommandInteraction = {
    ...interactionFrom(from),
    type: 2,
    data: {
      id: "43",
      type: 1,
      name,
      options: [{ type: OptionType.Subcommand, name: subcommand, options: values }],
      resolved: file
        ? {
            attachments: {
              77: { id: "77", filename: "sheet.json", proxy_url: "", ...(file as { url: string; size: number }) },
            },
          }
        : undefined,
    },
  };
  return signedForDiscord({ ...interaction, type: values.some(({ focused }) => focused) ? 4 : 2 }, from.timestamp);
}

export function discordButton(customId: string, from: From = {}) {
  const interaction: Omit<APIMessageComponentButtonInteraction, "message"> = {
    ...interactionFrom(from),
    type: 3,
    data: { component_type: 2, custom_id: customId },
  };
  return signedForDiscord(interaction, from.timestamp);
}

function slashCommand(text: string, from: From, more = {}) {
  const { user, name, channel, space, id } = filled(from);
  return new URLSearchParams({
    command: "/downtime",
    text,
    team_id: `T${space}`,
    team_domain: "table",
    channel_id: `C${channel}`,
    channel_name: "downtime",
    user_id: `U${user}`,
    user_name: name,
    trigger_id: `${id}.trigger`,
    response_url: `https://chat.invalid/hooks/commands/${id}`,
    ...more,
  }).toString();
}

export function signedForSlack(body: string, timestamp = now()) {
  const digest = createHmac("sha256", SECRETS.SLACK_SIGNING_SECRET).update(`v0:${timestamp}:${body}`).digest("hex");
  const headers = { ...FORM, "x-slack-request-timestamp": `${timestamp}`, "x-slack-signature": `v0=${digest}` };
  return { path: "/chat/slack", headers, body };
}

export function signedForTelegram(update: object) {
  const headers = {
    "content-type": "application/json",
    "x-telegram-bot-api-secret-token": SECRETS.TELEGRAM_SECRET_TOKEN,
  };
  return { path: "/chat/telegram?bot=InterludeBot", headers, body: JSON.stringify(update) };
}

export function telegramUpdate(text: string, from: From = {}): Update {
  const { user, name, channel, id, timestamp } = filled(from);
  return {
    update_id: id,
    message: {
      message_id: id,
      date: timestamp,
      chat: { id: -channel, type: "supergroup", title: "Downtime" },
      from: { id: user, is_bot: false, first_name: name },
      text,
    },
  };
}

/** Platform → the request for a command typed there. */
export const TYPED = {
  discord: (text: string, from: From = {}) => discordCommand("downtime do", { command: text }, from),
  slack(text: string, from: From = {}) {
    const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    return signedForSlack(
      slashCommand(escaped, from, { response_url: "https://hooks.slack.com/commands/T1/1/late" }),
      from.timestamp,
    );
  },
  telegram: (text: string, from: From = {}) => signedForTelegram(telegramUpdate(`/downtime ${text}`, from)),
  mattermost: (text: string, from: From = {}) => ({
    path: "/chat/mattermost",
    headers: { ...FORM, authorization: `Token ${SECRETS.MATTERMOST_TOKEN}` },
    body: slashCommand(text, from, { token: SECRETS.MATTERMOST_TOKEN }),
  }),
};

export const PLATFORMS = Object.keys(TYPED);

const unescaped = (markdown) => markdown.replace(/\\(.)|\*\*/g, "$1");
/** Mattermost's web client undoes a backslash before these signs only, and shows any other. */
const MATTERMOST_MARKUP = /\\([\\`*{}[\]()#+\-.!_>~|])|&#(\d+);|\*\*/g;
export const decoded = (text) => text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

function slackLines({ type, label, text = label, elements, options }) {
  if (options) return options.flatMap(slackLines);
  if (elements) return elements.flatMap(slackLines);
  return type === "text" ? text : decoded(text.text ?? text);
}

/** Platform → what its client would show of an answer, and whether only to the caller. */
export const SHOWN = {
  discord: ({ data }) => ({
    text: unescaped([data.content, ...data.embeds.map(({ description }) => description)].join("\n")),
    aside: data.flags === 64,
  }),
  slack: ({ blocks, response_type }) => ({
    text: blocks.flatMap(slackLines).join("\n"),
    aside: response_type === "ephemeral",
  }),
  telegram: ({ text }) => ({
    text: decoded(text.replace(/<a href="(.*?)">|<\/?(?:b|code|a)>/g, (_, url) => (url ? `${url} ` : ""))),
    aside: false,
  }),
  mattermost: ({ text, response_type }) => ({
    text: text
      .replace(MATTERMOST_MARKUP, (_, escaped, code) => escaped ?? (code ? String.fromCharCode(code) : ""))
      .replaceAll("\u200b", ""),
    aside: response_type === "ephemeral",
  }),
};

/** Sends a request to a Worker of `startWorker`. */
export function deliver(worker, { path, headers, body }) {
  return worker.post(path, body, headers);
}

/** Types a command, and gives what is shown beside the raw answer. */
export async function say(worker, platform: string, text: string, from: From = {}) {
  const { status, body, text: raw } = await deliver(worker, TYPED[platform](text, from));
  if (status !== 200) throw new Error(`${platform} got ${status}: ${raw}`);
  return { ...SHOWN[platform](body), body, raw };
}
