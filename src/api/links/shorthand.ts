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

const CODES = new Map(PHRASES.map((phrase, code) => [phrase, String.fromCharCode(code)]));
const ANY_PHRASE = new RegExp(PHRASES.join("|").replace(/[[{]/g, "\\$&"), "g");

export function abbreviate(json: string): string {
  return json.replace(ANY_PHRASE, (phrase) => CODES.get(phrase) as string);
}

export function spellOut(short: string): string {
  return short.replace(/[^ -\uffff]/g, (code) => PHRASES[code.charCodeAt(0)] as string);
}
