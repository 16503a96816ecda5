import { defineRuleset } from "../../engine/run/ruleset.ts";
import { awardOf } from "../common/award.ts";
import { brew } from "./brew.ts";
import { modifierNamed } from "./checks.ts";
import { craft } from "./craft.ts";
import { custom, customRulings } from "./custom.ts";
import { enchant } from "./enchant.ts";
import { rulings } from "./kit.ts";
import { levelUp, XP_TO_LEAVE } from "./level-up.ts";
import { livingExpense } from "./lifestyle.ts";
import { live } from "./live.ts";
import { LOW_COMPANY } from "./low-company.ts";
import { profession } from "./profession.ts";
import { recuperate } from "./recuperate.ts";
import { research } from "./research.ts";
import { scribe } from "./scribe.ts";
import { item, KINDS, sheet } from "./sheet.ts";
import { trade } from "./trade.ts";
import { train } from "./train.ts";
import { productOf } from "./work.ts";

export const srd5e = defineRuleset({
  id: "5e",
  title: "Fifth edition",
  source: "System Reference Documents 5.1 and 5.2.1 by Wizards of the Coast LLC, under CC BY 4.0",
  attribution: [
    "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License available at https://creativecommons.org/licenses/by/4.0/legalcode.",
    "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons Attribution 4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.",
  ],
  rules: [
    "Downtime is counted in days. Work stops early when it is done, and unfinished work stays in `projects` until it is named again.",
    "A character pays for their `lifestyle` on every day that they spend, including on custom activities, unless the activity pays for it. A wretched lifestyle is free. A day costs 1 sp if squalid, 2 sp if poor, 1 gp if modest, 2 gp if comfortable, 4 gp if wealthy and 10 gp if aristocratic. The default is modest†.",
    "A stat's modifier is (score − 10) / 2, rounded down. The proficiency bonus is +2 at levels 1 to 4, and rises by one every four levels. It is added for what is in `proficiencies`, and twice for what is in `expertise`.",
  ],
  sheet,
  reimport: { proficiencies: "add", languages: "add", lifestyle: "keep" },
  defaultItemKind: KINDS[0],
  treasureKind: "valuable",
  sample: [
    {
      name: "Ilse",
      ancestry: "Dwarf",
      class: "Wizard",
      level: 3,
      xp: 2_700,
      hp: { current: 17, max: 20 },
      coins: { gp: 240, sp: 5 },
      rations: 4,
      items: [
        { name: "Smith's Tools", cost: "20 gp" },
        { name: "Herbalism Kit", cost: "5 gp" },
        { name: "Garnet", cost: "100 gp", kind: "valuable" },
      ],
      conditions: ["Festering wound"],
      stats: { str: 10, dex: 12, con: 14, int: 16, wis: 13, cha: 8 },
      proficiencies: ["Arcana", "History", "Smith's Tools", "Herbalism Kit", "Intelligence saves", "Wisdom saves"],
      languages: ["Common", "Dwarvish"],
    },
  ],
  rulings: { ...rulings, ...customRulings },
  custom,
  allowance: {
    unit: "days",
    unitSingular: "day",
    rule: "The GM says how many days a downtime lasts.",
    perDay: { town: 1, road: 1 },
    grant: ({ days }) => days,
  },
  activities: [
    ...[craft, profession, train, research, recuperate, brew, scribe, enchant, live, levelUp, trade].map((each) => ({
      ...each,
      replaceable: true,
    })),
    awardOf(sheet, item),
  ],
  modifierNamed,

  packs: [LOW_COMPANY],
  usualXp: [0, 100, 300, 500, 1_000, 2_000],
  sheetDefaults: ["lifestyle"],
  expense: livingExpense,
  productOf: (work) => (["craft", "scribe", "enchant"].includes(work.activity ?? "") ? [productOf(work)] : []),
  remark(before, after) {
    if (after.xp <= before.xp || after.xp < (XP_TO_LEAVE[after.level] ?? Infinity)) return undefined;
    return `${after.name} has the XP for level ${XP_TO_LEAVE.findLastIndex((xp) => xp <= after.xp) + 1}.`;
  },
});
