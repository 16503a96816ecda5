// What only links of format version 1 need. They are still opened but no longer made, so nothing here may change.

import { crc32 } from "node:zlib";
import type { HouseRules } from "../engine/run/ruleset.ts";
import type { Played } from "../engine/run/run.ts";

/** Each phrase was written as the control character with its index, which JSON never contains. */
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

export function expandAbbreviations(json: string): string {
  return json.replace(/[^ -\uffff]/g, (code) => PHRASES[code.charCodeAt(0)] as string);
}

/** It covers amounts, but not what was written into a list such as contacts or projects. */
export function version1Digest({ report, effects }: Played): number {
  let facts = report.outcome;
  for (const { total, success } of report.rolls) facts += `,${total}${success ? "+" : ""}`;
  for (const effect of effects) {
    const value = "amount" in effect ? effect.amount : "value" in effect ? effect.value : undefined;
    facts += `;${effect.field}${typeof value === "object" || value === undefined ? "" : value}`;
  }
  return crc32(facts);
}

/** The defaults of that time that are written into lists, where the digest cannot notice a change. */
export const VERSION_1_DEFAULTS: Readonly<Record<string, HouseRules>> = {
  townroad: {
    contactLoyalty: 1,
    contactConnection: 1,
    levelsPerConnection: 3,
    contactTypes: [
      { min: 1, max: 30, text: "laborer" },
      { min: 31, max: 55, text: "craftsman" },
      { min: 56, max: 75, text: "warrior" },
      { min: 76, max: 92, text: "professional" },
      { min: 93, max: 100, text: "noble" },
    ],
    carouseLoyalty: 2,
    carouseSetsConnection: true,
    networkUses: 1,
    craftPace: 4,
    treatProgress: { failure: 0, weak: 1, moderate: 2, strong: 3 },
    treatGoal: 3,
    crimeBounty: 2,
    trainWeaponPeriods: 50,
    trainSkillPeriods: 100,
  },
};
