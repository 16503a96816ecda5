import type {
  APIMessageTopLevelComponent,
  APIModalInteractionResponseCallbackData as Modal,
  APIInteractionResponseCallbackData as Reply,
} from "discord-api-types/v10";
import { clipped } from "../../engine/words.ts";
import { discordMessage } from "../../present/messages/discord.ts";
import type { Button, Form, List, Message } from "../../present/messages/message.ts";
import { buttonsOf, labelWithHint, oneLine, withFormButton } from "../../present/messages/message.ts";
import { inGroupsOf } from "../buttons.ts";

export const EPHEMERAL = 64;
const COMPONENT = { row: 1, button: 2, select: 3, textInput: 4, label: 18 } as const;
const BUTTON_STYLE = { primary: 1, secondary: 2 } as const;
const INPUT_STYLE = { line: 1, paragraph: 2 } as const;
const MAX = { inRow: 5, command: 100, buttonLabel: 80, option: 100, placeholder: 150, formLabel: 45, formHint: 100 };

function short(text: string, max: number): string {
  return clipped(oneLine(text), max);
}

function buttonRows(buttons: readonly Button[]): APIMessageTopLevelComponent[] {
  const drawn = buttons
    .filter(({ command }) => command.length <= MAX.command)
    .map((button, place) => ({
      type: COMPONENT.button,
      style: place === 0 ? BUTTON_STYLE.primary : BUTTON_STYLE.secondary,
      label: short(labelWithHint(button), MAX.buttonLabel),
      custom_id: button.command,
    }));
  return inGroupsOf(MAX.inRow, drawn).map((components) => ({ type: COMPONENT.row, components }));
}

function listRow({ label, choices }: List): APIMessageTopLevelComponent {
  const options = choices.map(({ label, hint, command }) => ({
    label: short(label, MAX.option),
    description: hint && short(hint, MAX.option),
    value: command,
  }));
  const select = { type: COMPONENT.select, custom_id: "list", placeholder: short(label, MAX.placeholder), options };
  return { type: COMPONENT.row, components: [select] };
}

export function replyOf(message: Message): Reply {
  const components = [
    ...buttonRows(buttonsOf(withFormButton(message))),
    ...(message.list ? [listRow(message.list)] : []),
  ];
  return { ...discordMessage(message), components, flags: message.aside ? EPHEMERAL : undefined };
}

export function modalOf({ title, fields, command }: Form): Modal {
  return {
    custom_id: command,
    title: short(title, MAX.formLabel),
    components: fields.map(({ label, hint, isLong, isOptional }, place) => ({
      type: COMPONENT.label,
      label: short(label, MAX.formLabel),
      description: hint && short(hint, MAX.formHint),
      component: {
        type: COMPONENT.textInput,
        custom_id: `field-${place}`,
        style: isLong ? INPUT_STYLE.paragraph : INPUT_STYLE.line,
        required: !isOptional,
      },
    })),
  };
}
