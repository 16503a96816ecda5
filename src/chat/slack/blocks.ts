import type { ActionsBlockElement, InputBlock, KnownBlock, PlainTextElement } from "@slack/types";
import type { Button, FormField, List, Message } from "../../present/messages/message.ts";
import { buttonsOf, labelWithHint } from "../../present/messages/message.ts";
import { slackMessage } from "../../present/messages/slack.ts";
import { escapedAngles, fitted } from "../../present/messages/writing.ts";

const MAX_LABEL = 75;
const MAX_HINT = 300;

function plain(text: string, max = MAX_LABEL): PlainTextElement {
  return { type: "plain_text", text: fitted(text, max, escapedAngles), emoji: false };
}

function buttonOf(button: Button, place: number): ActionsBlockElement {
  return { type: "button", action_id: `button-${place}`, text: plain(labelWithHint(button)), value: button.command };
}

function selectOf({ label, choices }: List): ActionsBlockElement {
  const options = choices.map((choice) => ({ text: plain(labelWithHint(choice)), value: choice.command }));
  return { type: "static_select", action_id: "list", placeholder: plain(label), options };
}

/** The fields are part of the message, because opening a modal would need a token. */
function inputOf({ label, hint, isLong, isOptional }: FormField, block_id: string): InputBlock {
  return {
    type: "input",
    block_id,
    label: plain(label),
    hint: hint ? plain(hint, MAX_HINT) : undefined,
    optional: isOptional,
    element: { type: "plain_text_input", action_id: "answer", multiline: isLong },
  };
}

/** Slack keeps what was typed into a field whose id stays the same, so each form's fields have their own ids. */
export function fieldId(command: string, place: number): string {
  return `${command} ${place}`;
}

export function replyOf(message: Message): object {
  const { form, list, aside } = message;
  const { blocks, ...rest } = slackMessage(message);
  const inputs = form?.fields.map((field, place) => inputOf(field, fieldId(form.command, place))) ?? [];
  const buttons = [...(form ? [{ label: "Next", command: form.command }] : []), ...buttonsOf(message)];
  const elements = [...buttons.map(buttonOf), ...(list ? [selectOf(list)] : [])];
  const actions: KnownBlock[] = elements.length > 0 ? [{ type: "actions", elements }] : [];
  return { response_type: aside ? "ephemeral" : "in_channel", ...rest, blocks: [...blocks, ...inputs, ...actions] };
}
