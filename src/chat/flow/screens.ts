// A button can carry only a few characters, so the campaign remembers what each button of a screen does.
import type { Answers, Subject, Value } from "../../campaign/menu/contract.ts";
import { freshSeed } from "../../engine/dice/sources.ts";
import type { Button, Form, Message } from "../../present/messages/message.ts";
import { LATEST_FORM } from "../buttons.ts";
import type { Chat, Intent } from "../linked/chat.ts";

/** Which part of a long list to show. */
interface Page {
  readonly search?: string;
  readonly offset?: number;
}

export interface ShowMenu extends Page {
  readonly to: "menu" | "others";
  readonly about?: Pick<Subject, "id" | "kind"> | { readonly kind: "entry"; readonly id: number };
}

export interface ShowStep extends Page {
  readonly to: "step";
  readonly offer: string;
  readonly answers: Answers;
  /** The field to ask for, if it is not the next one that is needed. */
  readonly ask?: string;
  /** The choices so far, for a question that takes several. */
  readonly picked?: readonly Value[];
}

/** What a button does. */
export type Target =
  | ShowMenu
  | ShowStep
  | { readonly to: "answer"; readonly step: ShowStep; readonly field: string; readonly value: Value }
  | { readonly to: "form"; readonly step: ShowStep; readonly fields?: readonly string[] }
  | { readonly to: "search"; readonly within: ShowMenu | ShowStep }
  | { readonly to: "take"; readonly step: ShowStep; readonly seal: string }
  | { readonly to: "intent"; readonly intent: Intent; readonly seal: string };

/** A button whose `target` is a string stands for that typed command. */
export interface Control extends Omit<Button, "command"> {
  readonly target: Target | string;
}

export interface Screen extends Pick<Message, "title" | "text" | "sections" | "footer"> {
  readonly buttons?: readonly Control[];
  readonly list?: { readonly label: string; readonly choices: readonly Control[] };
  readonly form?: Omit<Form, "command"> & { readonly target: Target };
}

export interface KeptScreen {
  readonly id: string;
  /** A form's target comes first. */
  readonly targets: readonly Target[];
  readonly hasForm: boolean;
  /** One of its buttons has changed the campaign. */
  readonly isDone?: boolean;
}

/** The buttons of a person's older screens are out of date. */
const SCREENS_KEPT = 10;
const ID_LENGTH = 6;
export const PAGE_SIZE = 20;

/** Each person has their own screens, so nobody can act through another's buttons. */
function keyOf({ call: { caller, member } }: Chat): string {
  return `screens:${"identity" in caller ? caller.identity : member.id}`;
}

/** The newest comes first. */
function screensOf(chat: Chat): KeptScreen[] {
  return chat.call.store.storage.kv.get<KeptScreen[]>(keyOf(chat)) ?? [];
}

function keep(chat: Chat, screen: KeptScreen): void {
  const others = screensOf(chat).filter(({ id }) => id !== screen.id);
  chat.call.store.storage.kv.put(keyOf(chat), [screen, ...others].slice(0, SCREENS_KEPT));
}

export function findTapped(chat: Chat, key: string): { screen?: KeptScreen; target?: Target } {
  const screens = screensOf(chat);
  if (key === LATEST_FORM) return screens[0]?.hasForm ? { screen: screens[0], target: screens[0].targets[0] } : {};
  const [id, place] = key.split("-");
  const screen = screens.find((each) => each.id === id);
  return { screen, target: screen?.targets[Number(place)] };
}

export function markDone(chat: Chat, screen: KeptScreen): void {
  keep(chat, { ...screen, isDone: true });
}

/** Remembers the screen's targets, and returns it as a message whose buttons name them. */
export function showScreen(chat: Chat, { form, buttons = [], list, ...words }: Screen): Message {
  const id = freshSeed().slice(0, ID_LENGTH);
  const targets: Target[] = [];
  const commandFor = (target: Target | string): string =>
    typeof target === "string" ? target : `tap ${id}-${targets.push(target) - 1}`;
  const buttonOf = ({ target, ...labels }: Control): Button => ({ ...labels, command: commandFor(target) });
  const message: Message = {
    ...words,
    form: form && { title: form.title, fields: form.fields, command: commandFor(form.target) },
    buttons: buttons.map(buttonOf),
    list: list?.choices.length ? { label: list.label, choices: list.choices.map(buttonOf) } : undefined,
    aside: true,
  };
  keep(chat, { id, targets, hasForm: form !== undefined });
  return message;
}

/** The buttons that turn the pages of a list, and search it. */
export function pageControls(page: ShowMenu | ShowStep, total: number): Control[] {
  const { offset = 0, search } = page;
  const controls: (Control | false)[] = [
    offset > 0 && { label: "Previous page", target: { ...page, offset: Math.max(offset - PAGE_SIZE, 0) } },
    offset + PAGE_SIZE < total && { label: "Next page", target: { ...page, offset: offset + PAGE_SIZE } },
    (Boolean(search) || total > PAGE_SIZE) && { label: "Search", target: { to: "search", within: page } },
    Boolean(search) && { label: "Show all", target: { ...page, search: "", offset: 0 } },
  ];
  return controls.filter((control) => control !== false);
}

export function pageFooter({ offset = 0, search }: Page, total: number): string | undefined {
  if (total === 0 && search) return `Nothing matches "${search}".`;
  if (total <= PAGE_SIZE) return undefined;
  return `These are ${offset + 1} to ${Math.min(offset + PAGE_SIZE, total)} of ${total}.`;
}

export function searchScreen(within: ShowMenu | ShowStep, title = "Search"): Screen {
  const field = { label: "Search for", hint: "Type part of a name.", isOptional: true };
  const all = { label: "Show all", target: { ...within, search: "", offset: 0 } };
  return { title, form: { title, fields: [field], target: { to: "search", within } }, buttons: [all] };
}
