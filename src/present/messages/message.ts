export interface Section {
  readonly heading: string;
  readonly lines: readonly string[];
  /** The message's link shows this section in full, so chat shows only its start and end. */
  readonly long?: boolean;
}

/** Pressing it is the same as typing its command. Where there can be no buttons, the command is shown instead. */
export interface Button {
  readonly label: string;
  /** A few words beside the label, such as a price. */
  readonly hint?: string;
  readonly command: string;
}

/** More choices than would look right as buttons. A platform that has no lists draws them as buttons anyway. */
export interface List {
  readonly label: string;
  readonly choices: readonly Button[];
}

export interface FormField {
  readonly label: string;
  readonly hint?: string;
  readonly isLong?: boolean;
  readonly isOptional?: boolean;
}

/** Asks for typed answers. Where a platform has no forms, one text answers it, with a line for each field. */
export interface Form {
  readonly title: string;
  readonly fields: readonly [FormField, ...FormField[]];
  /** The answers are sent with this command. */
  readonly command: string;
}

/** A PNG. The platform fetches it without a key, so whoever has the address can see it. */
export interface Picture {
  readonly url: string;
  /** For people who can't see it. */
  readonly description: string;
}

/** An account on the platform that a message goes to. */
export interface Mention {
  readonly user: string;
  /** Their name there, if it is known. */
  readonly handle: string | null;
}

/** What is said in chat or a terminal. Every string is plain text, which each platform escapes in its own way. */
export interface Message {
  readonly title?: string;
  readonly text?: string;
  readonly sections?: readonly Section[];
  readonly footer?: string;
  readonly link?: { readonly label: string; readonly url: string };
  readonly picture?: Picture;
  readonly buttons?: readonly Button[];
  readonly list?: List;
  readonly form?: Form;
  /**
   * Only the sender sees it, if the platform can send private replies. It may hold a secret only if the platform can.
   */
  readonly aside?: boolean;
  /** The people whose approval is needed. Nobody else is ever notified. */
  readonly mentions?: readonly Mention[];
  /** It refuses a button that has no further use, such as one whose request was settled elsewhere. */
  readonly isStale?: boolean;
  /** It is the next screen of a menu, and takes the place of the screen that was tapped. */
  readonly isNextScreen?: boolean;
}

/** What a message may hold, so that every platform can draw it. Discord has the least room. */
export const MESSAGE_LIMITS = { mentions: 10, buttons: 20, choices: 25, fields: 5 } as const;

/** Whether every platform can draw the button. Telegram has the least room for a command. */
export function fitsEverywhere({ command }: Button): boolean {
  return new TextEncoder().encode(command).length <= 64;
}

/** Control characters could forge a line or drive a terminal, and direction marks could reorder what follows. */
export function oneLine(text: string): string {
  return text.replace(/[\t\n\r\u2028\u2029]+/g, " ").replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

export function labelWithHint({ label, hint }: Pick<Button, "label" | "hint">): string {
  return oneLine(hint ? `${label} (${hint})` : label);
}

/** The buttons to draw. Discord rejects a whole message in which two buttons have the same command. */
export function buttonsOf({ buttons = [] }: Message): Button[] {
  const isFirst = ({ command }: Button, place: number): boolean =>
    buttons.findIndex((other) => other.command === command) === place;
  return buttons.filter(isFirst).slice(0, MESSAGE_LIMITS.buttons);
}

/** Adds a button that opens the form, because some platforms open a form only in answer to a press. */
export function withFormButton(message: Message): Message {
  const { form, buttons = [] } = message;
  return form ? { ...message, buttons: [{ label: "Type your answer", command: form.command }, ...buttons] } : message;
}

/** Turns buttons, lists and forms into a last section of commands to type, for where they can't be drawn. */
export function withTypedButtons(message: Message, prefix: string): Message {
  const { buttons = [], list, form, sections = [], ...rest } = message;
  const lines = [
    ...(form ? [`${labelWithHint(form.fields[0])}: ${prefix}${form.command} <your answer>`] : []),
    ...[...buttons, ...(list?.choices ?? [])].map((button) => `${labelWithHint(button)}: ${prefix}${button.command}`),
  ];
  return { ...rest, sections: [...sections, { heading: "Next, type one of these", lines }] };
}
