import { headingOf } from "../../campaign/chat-links/entry-message.ts";
import type { Menu, Offer, Subject, Unavailable } from "../../campaign/menu/contract.ts";
import { fold } from "../../engine/names.ts";
import type { Section } from "../../present/messages/message.ts";
import { isSmallWord, tokensOfText } from "../command/tokens.ts";
import { type Chat, perform } from "../linked/chat.ts";
import { logLine } from "../linked/results.ts";
import { type Control, PAGE_SIZE, pageControls, pageFooter, type Screen, type ShowMenu } from "./screens.ts";

const MAX_BUTTONS = 10;
const MAX_NEAREST = 5;
/** A shorter word, such as "to", says nothing about which offer was meant. */
const SHORTEST_WORD = 3;

export function backTo(about: ShowMenu["about"]): Control {
  return { label: "Menu", move: { to: "menu", about } };
}

function menuOf({ secretCall }: Chat, about: ShowMenu["about"], page: object = {}): Menu {
  return perform(secretCall, "menu", { ...(about && { [about.kind]: about.id }), choices: 0, ...page });
}

function controlOf({ id, name, title, entry }: Offer): Control {
  // Whoever approves a request must see all of it. Its own message shows that, and has the button.
  if (name === "approve") return { label: title, move: `show ${entry}` };
  return { label: title, move: { to: "step", offer: id, answers: {} } };
}

function notPossible(unavailable: readonly Unavailable[]): Section {
  const lines = [...new Set(unavailable.map(({ reason }) => reason))].map((reason) => {
    const titles = unavailable.filter((each) => each.reason === reason).map(({ title }) => title);
    return `${titles.join(", ")}: ${reason}`;
  });
  return { heading: "Not possible now", lines };
}

/** The GM's log is a list to choose from, because they can undo or reveal an entry. */
function lookingAt({ call }: Chat, about: Subject | undefined): Control[] {
  return [
    about?.kind === "character" ? { label: "Sheet", move: `sheet ${about.id}` } : { label: "Party", move: "party" },
    { label: "Log", move: call.member.role === "gm" ? { to: "entries" } : "log" },
    { label: "Board", move: "board" },
  ];
}

export function entriesScreen({ secretCall }: Chat, before: number | undefined): Screen {
  const { entries, next } = perform(secretCall, "log", { before, limit: PAGE_SIZE });
  const choices = entries.map((entry) => ({ ...backTo({ kind: "entry", id: entry.id }), label: headingOf(entry) }));
  const older: Control[] = next === undefined ? [] : [{ label: "Older", move: { to: "entries", before: next } }];
  return {
    title: "Log",
    sections: [{ heading: "Newest first", lines: entries.map(logLine) }],
    list: { label: "Choose an entry", choices },
    buttons: [...older, backTo(undefined)],
  };
}

function entryScreen({ secretCall }: Chat, id: number, { offers, unavailable }: Menu): Screen {
  const entry = perform(secretCall, "entry", { entry: id });
  return {
    title: headingOf(entry),
    text: entry.summary,
    sections: [notPossible(unavailable)],
    buttons: [...offers.map(controlOf), { label: "See all of it", move: `show ${id}` }, backTo(undefined)],
  };
}

/** The most useful offers are buttons, and the rest are a list. */
export function menuScreen(chat: Chat, page: ShowMenu): Screen {
  const menu = menuOf(chat, page.about);
  if (page.about?.kind === "entry") return entryScreen(chat, page.about.id, menu);
  const { about, offers, unavailable, othersTotal } = menu;
  const { offset = 0, search } = page;
  const first = search ? [] : offers.filter((offer) => offer.first).slice(0, MAX_BUTTONS);
  const rest = offers.filter((offer) => !first.includes(offer) && fold(offer.title).includes(fold(search ?? "")));
  const others: Control[] =
    othersTotal > 0 ? [{ label: "Someone else", move: { to: "others", about: page.about } }] : [];
  return {
    title: about ? `Menu for ${about.name}` : "Menu",
    text: offers.length > 0 ? "What do you want to do?" : "There is nothing that you can do right now.",
    sections: offset === 0 && !search ? [notPossible(unavailable)] : [],
    buttons: [...first.map(controlOf), ...others, ...lookingAt(chat, about), ...pageControls(page, rest.length)],
    list: { label: "More that you can do", choices: rest.slice(offset, offset + PAGE_SIZE).map(controlOf) },
    footer: pageFooter(page, rest.length),
  };
}

/** The other characters and parties whose menus the sender can open. */
export function othersScreen(chat: Chat, page: ShowMenu): Screen {
  const { search, offset } = page;
  const { others, othersTotal } = menuOf(chat, page.about, { search, offset, limit: PAGE_SIZE });
  const choices = others.map(({ id, kind, name }): Control => ({ ...backTo({ id, kind }), label: name }));
  return {
    title: "Whose menu?",
    list: { label: "Choose a character or a party", choices },
    buttons: [...pageControls(page, othersTotal), backTo(undefined)],
    footer: pageFooter(page, othersTotal),
  };
}

/** The offers whose titles share the most words with a line that was not understood, if any do. */
export function nearestScreen(chat: Chat, about: ShowMenu["about"], words: readonly string[]): Screen | undefined {
  const wanted = words.filter((word) => word.length >= SHORTEST_WORD).map(fold);
  const scored = menuOf(chat, about).offers.map((offer) => {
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
