/**
 * What most links hold, each written as one control character, which JSON never contains. It halves a
 * link at a fraction of the cost of deflating. The list is part of format version 1, so it never changes.
 */
const PHRASES = [
  '{"name":"',
  '","level":',
  ',"xp":',
  ',"hp":{"current":',
  ',"max":',
  ',"coins":{"gp":',
  ',"sp":',
  ',"cp":',
  ',"rations":',
  ',"items":[',
  '","quantity":',
  ',"cost":"',
  ' gp"',
  ',"kind":"',
  ',"contacts":[',
  '","type":"',
  '","loyalty":',
  ',"connection":',
  ',"stats":{"str":',
  ',"modifiers":{"str":',
  ',"dex":',
  ',"con":',
  ',"int":',
  ',"wis":',
  ',"cha":',
  ',"conDamage":0,"daysWithoutFood":0',
  ',"proficiencyBonus":',
  ',"bagCapacity":10,"enterprise":"',
  ',"skills":',
  '","townLevel":',
  ',"shadowdark","',
  ',"townroad","',
];

const WIDTH = 128;
/** A trie of the phrases: row × `WIDTH` + byte → the next row, 0 for none, or -1 - code at a phrase's end. */
const trie = new Int16Array(WIDTH * PHRASES.join("").length);
let rows = 1;
PHRASES.forEach((phrase, code) => {
  let row = 0;
  for (let at = 0; at < phrase.length; at++) {
    const cell = row * WIDTH + phrase.charCodeAt(at);
    trie[cell] ||= at < phrase.length - 1 ? rows++ : -1 - code;
    row = trie[cell] as number;
  }
});

/** Shortens the first `end` bytes in place, and gives how many are left. A regular expression takes twice as long. */
export function abbreviate(json: Uint8Array, end: number): number {
  let kept = 0;
  for (let at = 0; at < end; kept++) {
    let row = 0;
    let past = at;
    do {
      const byte = json[past++] as number;
      row = byte < WIDTH ? (trie[row * WIDTH + byte] as number) : 0;
    } while (row > 0 && past < end);
    json[kept] = row < 0 ? -1 - row : (json[at] as number);
    at = row < 0 ? past : at + 1;
  }
  return kept;
}

export function spellOut(short: string): string {
  return short.replace(/[^ -\uffff]/g, (code) => PHRASES[code.charCodeAt(0)] as string);
}
