// What pressing a button means, on every platform.
import type { Message } from "../present/messages/message.ts";
import { termsOf } from "./command/terms.ts";
import type { Delivery } from "./delivery.ts";

/** The command that a button of the menu sends. On a platform without forms, a typed answer can follow it. */
const TAP = /^\s*tap\s+(\w+-\d+)(?:\s+(\S.*))?\s*$/is;
/** Buttons that settle the same request, or belong to the same screen, exclude each other. */
const BUTTON_GROUP = /^(?:(?:approve|decline|join|start) (?=\d+$)|tap (?=\w+-))(\w+)/;

/** The key of whichever form the sender was shown last. */
export const LATEST_FORM = "latest-0";

export const DONE_ALREADY: Message = { text: "That has been done already.", aside: true, isStale: true };

/** The part of a delivery that says what was typed. `answers` are those of a form. */
export function lineOf(text: string, answers?: readonly string[]): Pick<Delivery, "terms" | "tap"> {
  const [, key, answer] = TAP.exec(text) ?? [];
  const typed = answers ?? (answer === undefined ? undefined : [answer]);
  return { terms: () => termsOf(text), tap: key === undefined ? undefined : { key: key.toLowerCase(), typed } };
}

/** The part of a delivery that says which button was pressed. `message` is the platform's id for the message that has it. */
export function pressOf(
  message: string | number | undefined,
  command: string,
  answers?: readonly string[],
): Pick<Delivery, "terms" | "tap" | "once"> {
  return { ...lineOf(command, answers), once: message === undefined ? undefined : `${message} ${command}` };
}

/** Whether this reply leaves the button that was pressed with no further use. */
export function spendsButton({ aside, isStale }: Message): boolean {
  return !aside || isStale === true;
}

/** Whether a button is still of use once another button of the same message has been spent. */
export function outlives(command: string, spent: string): boolean {
  const groupOf = (line: string): string => BUTTON_GROUP.exec(line)?.[1] ?? line;
  return groupOf(command) !== groupOf(spent);
}

export function inGroupsOf<T>(size: number, list: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(list.length / size) }, (_, at) => list.slice(at * size, (at + 1) * size));
}
