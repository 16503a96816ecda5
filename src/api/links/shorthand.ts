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

const encoder = new TextEncoder();

/** A phrase's first and third bytes all but settle which it is. */
function bucketAt(bytes: Uint8Array, at: number): number {
  return ((bytes[at] as number) * 31 + (bytes[at + 2] as number)) & 255;
}

const SPELT = PHRASES.map((phrase, code) => ({ code, bytes: encoder.encode(phrase) }));
const BUCKETS = Array.from({ length: 256 }, (_, bucket) => SPELT.filter(({ bytes }) => bucketAt(bytes, 0) === bucket));

function phraseAt(json: Uint8Array, at: number, end: number): (typeof SPELT)[number] | undefined {
  for (const phrase of BUCKETS[bucketAt(json, at)] ?? []) {
    const { bytes } = phrase;
    let same = 0;
    while (same < bytes.length && json[at + same] === bytes[same]) same++;
    if (same === bytes.length && at + same <= end) return phrase;
  }
  return undefined;
}

/** Shortens the first `end` bytes in place, and gives how many are left. A regular expression takes three times as long. */
export function abbreviate(json: Uint8Array, end: number): number {
  let kept = 0;
  for (let at = 0; at < end; kept++) {
    const phrase = phraseAt(json, at, end);
    json[kept] = phrase ? phrase.code : (json[at] as number);
    at += phrase ? phrase.bytes.length : 1;
  }
  return kept;
}

export function spellOut(short: string): string {
  return short.replace(/[^ -\uffff]/g, (code) => PHRASES[code.charCodeAt(0)] as string);
}
