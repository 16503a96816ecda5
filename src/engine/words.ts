/** 1200 as "1,200". */
export function grouped(whole: number): string {
  return whole < 1000 ? `${whole}` : `${whole}`.replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** "Ann, Brim and Mira". */
export function listed(words: readonly string[], last = "and"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}`;
}

export function signed(amount: number): string {
  return amount < 0 ? `${amount}` : `+${amount}`;
}

/** It never rounds a chance to a certainty. A half rounds away from 50%, so that two chances add up to 100%. */
export function percent(chance: number): string {
  const tenths = 500 + Math.sign(chance - 0.5) * Math.round(Math.abs(chance * 1000 - 500));
  if (tenths === 0 && chance > 0) return "<0.1%";
  return tenths === 1000 && chance < 1 ? ">99.9%" : `${tenths / 10}%`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function isFinished(text: string): boolean {
  return /[.!?…]["'”’)]?$/.test(text.slice(-2));
}

/** A user's text, with a full stop added if it has no closing punctuation. */
export function sentence(text: string): string {
  return isFinished(text) ? text : `${text}.`;
}

/** At most `max` UTF-16 units, never ending in half a character. */
export function clipped(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Users' input, short enough to quote in a refusal. */
export function quoted(text: string): string {
  return `"${clipped(text, 60)}"`;
}

/** Undoes what phones and word processors do to quotes, dashes and spaces. */
export function plainPunctuation(text: string): string {
  if (!/[\u00a0-\u2212]/.test(text)) return text;
  return text
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[\u2018-\u201b]/g, "'")
    .replace(/[\u201c-\u201f«»]/g, '"')
    .replace(/[\u00a0\u2007\u2009\u202f]/g, " ");
}

export function namesOf(party: readonly { readonly name: string }[]): string {
  return listed(party.map((who) => who.name));
}

/** "rests" for one member, "rest" for several. */
export function verbFor(party: readonly unknown[], verb: string): string {
  return party.length === 1 ? `${verb}s` : verb;
}

/** Replaces a wiki's `[[Page|label]]` and Foundry's `@UUID[id]{label}` and `[[/r 1d6]]` with what they show. */
export function withoutWikiLinks(text: string): string {
  if (!text.includes("[")) return text;
  return text
    .replace(/(?:@\w{1,20}\[[^[\]\n]{0,200}\]|\[\[[^[\]\n]{0,200}\]\])\{([^{}\n]{0,200})\}/g, "$1")
    .replace(/!?\[\[(?:[^[\]|\n]{0,200}\||\/\w{1,10} |#)?([^[\]|\n]{1,200})\]\]/g, "$1");
}

export function withoutArticle(name: string): string {
  return name.replace(/^the\s+/i, "");
}
