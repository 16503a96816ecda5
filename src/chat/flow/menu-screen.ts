import { headingOf } from "../../campaign/chat-links/entry-message.ts";
import type { Menu, Offer, Subject, Unavailable } from "../../campaign/menu/contract.ts";
import { matching } from "../../campaign/menu/offers.ts";
import { subjectsFor } from "../../campaign/menu/operations.ts";
import { fold } from "../../engine/names.ts";
import type { Section } from "../../present/messages/message.ts";
import { isSmallWord, tokensOfText } from "../command/tokens.ts";
import { type Chat, perform } from "../linked/chat.ts";
import { type Control, PAGE_SIZE, pageControls, pageFooter, type Screen, type ShowMenu } from "./screens.ts";

const MAX_BUTTONS = 10;
const MAX_NEAREST = 5;
/** A shorter word, such as "to", says nothing about which offer was meant. */
const SHORTEST_WORD = 3;

export function backTo(about: ShowMenu["about"]): Control {
  return { label: "Menu", target: { to: "menu", about } };
}

export function menuOf({ secretCall }: Chat, about: ShowMenu["about"]): Menu {
  return perform(secretCall, "menu", { ...(about && { [about.kind]: about.id }), choices: 0 });
}

function controlOf({ id, name, title, entry }: Offer): Control {
  // Whoever approves a request must see all of it. Its own message shows that, and has the button.
  if (name === "approve") return { label: title, target: `show ${entry}` };
  return { label: title, target: { to: "step", offer: id, answers: {} } };
}

function notPossible(unavailable: readonly Unavailable[]): Section {
  const lines = [...new Set(unavailable.map(({ reason }) => reason))].map((reason) => {
    const titles = unavailable.filter((each) => each.reason === reason).map(({ title }) => title);
    return `${titles.join(", ")}: ${reason}`;
  });
  return { heading: "Not possible now", lines };
}

function viewButtons(about: Subject | undefined): Control[] {
  return [
    about?.kind === "character" ? { label: "Sheet", target: `sheet ${about.id}` } : { label: "Party", target: "party" },
    { label: "Log", target: "log" },
    { label: "Board", target: "board" },
  ];
}

function entryScreen({ secretCall }: Chat, id: number, { offers, unavailable }: Menu): Screen {
  const entry = perform(secretCall, "entry", { entry: id });
  return {
    title: headingOf(entry),
    text: entry.summary,
    sections: [notPossible(unavailable)],
    buttons: [...offers.map(controlOf), { label: "See all of it", target: `show ${id}` }, backTo(undefined)],
  };
}

/** The most useful offers are buttons, and the rest are a list. */
export function menuScreen(chat: Chat, page: ShowMenu, menu = menuOf(chat, page.about)): Screen {
  if (page.about?.kind === "entry") return entryScreen(chat, page.about.id, menu);
  const { about, offers, unavailable, othersTotal } = menu;
  const { offset = 0, search } = page;
  const first = search ? [] : offers.filter((offer) => offer.first).slice(0, MAX_BUTTONS);
  const rest = offers.filter((offer) => !first.includes(offer) && fold(offer.title).includes(fold(search ?? "")));
  const others: Control[] = othersTotal > 0 ? [{ label: "Someone else", target: { to: "others", about } }] : [];
  return {
    title: about ? `Menu for ${about.name}` : "Menu",
    text: offers.length > 0 ? "What do you want to do?" : "There is nothing that you can do right now.",
    sections: offset === 0 && !search ? [notPossible(unavailable)] : [],
    buttons: [...first.map(controlOf), ...others, ...viewButtons(about), ...pageControls(page, rest.length)],
    list: { label: "More that you can do", choices: rest.slice(offset, offset + PAGE_SIZE).map(controlOf) },
    footer: pageFooter(page, rest.length),
  };
}

/** The other characters and parties whose menus the sender can open. */
export function othersScreen({ call }: Chat, page: ShowMenu): Screen {
  const { search, offset = 0, about } = page;
  const others = matching(subjectsFor(call), search, ({ name }) => name).filter(({ id }) => id !== about?.id);
  const choices = others.slice(offset, offset + PAGE_SIZE).map((other) => ({ ...backTo(other), label: other.name }));
  return {
    title: "Whose menu?",
    list: { label: "Choose a character or a party", choices },
    buttons: [...pageControls(page, others.length), backTo(undefined)],
    footer: pageFooter(page, others.length),
  };
}

/** The offers whose titles share the most words with a line that was not understood, if any do. */
export function nearestScreen({ about, offers }: Menu, words: readonly string[]): Screen | undefined {
  const wanted = words.filter((word) => word.length >= SHORTEST_WORD).map(fold);
  const scored = offers.map((offer) => {
    const own = tokensOfText(offer.title)
      .filter((token) => token.text.length >= SHORTEST_WORD && !isSmallWord(token))
      .map(({ text }) => fold(text));
    const isShared = (word: string): boolean =>
      wanted.some((other) => other.startsWith(word) || word.startsWith(other));
    return { offer, score: own.filter(isShared).length };
  });
  const nearest = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  if (nearest.length === 0) return undefined;
  const buttons = nearest.slice(0, MAX_NEAREST).map(({ offer }) => controlOf(offer));
  return { text: "Did you mean one of these?", buttons: [...buttons, backTo(about)] };
}
