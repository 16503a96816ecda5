export interface Section {
  readonly heading: string;
  readonly lines: readonly string[];
  /** A link has it in full, so chat shows only its start and end. */
  readonly long?: boolean;
}

/** A next step: a button where a platform has them, else a command to type. */
export interface Offer {
  readonly label: string;
  readonly command: string;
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
  readonly offers?: readonly Offer[];
  /** For the caller alone, where the platform can do that. Only there may it hold a secret. */
  readonly aside?: boolean;
  /** Those who are waited for. Nobody else is ever notified. */
  readonly mentions?: readonly Mention[];
  /** It refuses a button whose request has been settled elsewhere. */
  readonly isStale?: boolean;
}

/** Control characters could forge a line or drive a terminal, and direction marks could reorder what follows. */
export function oneLine(text: string): string {
  return text.replace(/[\t\n\r\u2028\u2029]+/g, " ").replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

export const MAX_MENTIONS = 10;

/** Where there can be no buttons, the offers become a last section. */
export function withTypedOffers(message: Message, prefix: string): Message {
  const { offers = [], sections = [] } = message;
  const lines = offers.map(({ label, command }) => `${label}: ${prefix}${command}`);
  return { ...message, offers: [], sections: [...sections, { heading: "Next", lines }] };
}
