// How a message is drawn on Mattermost, and what its buttons and dialogs send back.
import * as z from "zod";
import { freshSeed } from "../../engine/dice/sources.ts";
import { clipped } from "../../engine/words.ts";
import { mattermostMarkdown } from "../../present/messages/mattermost.ts";
import type { Form, Message } from "../../present/messages/message.ts";
import { buttonsOf, labelWithHint, oneLine, withFormButton } from "../../present/messages/message.ts";
import type { Delivery } from "../delivery.ts";
import { hmacHex } from "../webhook.ts";

/** A list has this in place of a command. Each of its choices is a command. */
export const LIST = "list";
const MAX_BYTES = { label: 24, hint: 150 };
const MAX_ANSWER = { line: 150, paragraph: 3_000 };

const post = z.object({
  text: z.string(),
  buttons: z.array(z.object({ label: z.string(), command: z.string() })),
  picture: z.object({ url: z.string(), description: z.string() }).optional(),
});

/** A post as it is shown, with its text in Markdown. */
export type Post = z.output<typeof post> & Pick<Message, "list">;

/** Mattermost keeps a button's context from its users, and sends it back with the press. */
export const context = z.object({
  team: z.string(),
  command: z.string(),
  proof: z.string(),
  trigger: z.string().optional(),
  /** Tells this button from a later one with the same command, in the same post. */
  drawing: z.string().optional(),
  isPrivate: z.boolean().optional(),
  /** An update must give the whole post again, and a press doesn't say what the post holds. */
  post: post.optional(),
  selected_option: z.string().optional(),
});

export type Context = z.output<typeof context>;

/** A press comes with no token, so each button carries proof that we made it, for that channel. */
export function buttonProof(secret: string, team: string, channel: string, command: string): string {
  return hmacHex(secret, JSON.stringify(["button", team, channel, command]));
}

/** A dialog's state reaches its user, so this proof is good for that user only. */
export function dialogProof(secret: string, team: string, channel: string, user: string, command: string): string {
  return hmacHex(secret, JSON.stringify(["dialog", team, channel, user, command]));
}

export function postOf(message: Message): Post {
  const buttons = buttonsOf(withFormButton(message)).map((each) => ({ ...each, label: labelWithHint(each) }));
  return { text: mattermostMarkdown(message), buttons, list: message.list, picture: message.picture };
}

/** `url` is our own address, to which presses are sent. */
export function attachmentsOf(shown: Post, url: string, delivery: Delivery, isPrivate = false): object[] {
  const { secret, space: team, channel, prefix } = delivery;
  const common = {
    team,
    trigger: prefix.trim(),
    drawing: freshSeed(),
    ...(isPrivate ? { isPrivate } : { post: shown }),
  };
  const integration = (command: string): { url: string; context: Context } => ({
    url,
    context: { ...common, command, proof: buttonProof(secret, team, channel, command) },
  });
  const { buttons, list, picture } = shown;
  const actions: object[] = buttons.map(({ label, command }, place) => ({
    id: `button${place}`,
    type: "button",
    name: label,
    integration: integration(command),
  }));
  if (list) {
    const options = list.choices.map((choice) => ({ text: labelWithHint(choice), value: choice.command }));
    actions.push({ id: LIST, type: "select", name: oneLine(list.label), options, integration: integration(LIST) });
  }
  if (actions.length === 0 && !picture) return [];
  return [{ actions, image_url: picture?.url, fallback: picture?.description }];
}

function withinBytes(text: string, max: number): string {
  let length = max;
  while (Buffer.byteLength(clipped(oneLine(text), length)) > max) length--;
  return clipped(oneLine(text), length);
}

export function dialogOf({ title, fields, command }: Form, { secret, space, channel, user, prefix }: Delivery): object {
  return {
    callback_id: command,
    state: `${dialogProof(secret, space, channel, user?.id ?? "", command)} ${prefix.trim()}`,
    title: withinBytes(title, MAX_BYTES.label),
    submit_label: "Next",
    elements: fields.map(({ label, hint, isLong, isOptional }, place) => ({
      name: `${place}`,
      display_name: withinBytes(label, MAX_BYTES.label),
      placeholder: hint && withinBytes(hint, MAX_BYTES.hint),
      type: isLong ? "textarea" : "text",
      max_length: isLong ? MAX_ANSWER.paragraph : MAX_ANSWER.line,
      optional: isOptional,
    })),
  };
}
