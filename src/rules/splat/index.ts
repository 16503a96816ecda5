import { refuse } from "../../engine/refusal.ts";
import { defineRuleset } from "../../engine/run/ruleset.ts";
import { set } from "../../engine/sheet/effects.ts";
import { awardOf } from "../common/award.ts";
import { craft, productOf } from "./craft.ts";
import { custom, customRulings } from "./custom.ts";
import { downtime } from "./downtime.ts";
import { freelance } from "./freelance.ts";
import { modifierNamed, refresh, rulings } from "./kit.ts";
import { recover } from "./recover.ts";
import { rest } from "./rest.ts";
import { item, KINDS, sheet } from "./sheet.ts";
import { trade } from "./trade.ts";
import { train } from "./train.ts";

export const splat = defineRuleset({
  id: "splat",
  title: "Splat",
  source: '"Rest and Downtime" of Splat, by the wiki user Guy',
  rules: [
    "A character gets one enterprise in a downtime, but only if they have gained XP since the downtime before. The sheet's `enterprise` tracks this. Gaining XP sets it to `earned`, which is also the default†. The activity `downtime` turns `earned` into `open`, and `open` into `none`. An enterprise needs `earned` or `open`, and sets it to `none`. It also restores HP and rations, as `downtime` does.",
    "By default, a sheet has a proficiency bonus of 2† and a bag for 10 rations†. To add an enterprise from the narrator, a class or a perk, write it as a custom activity.",
  ],
  sheet,
  reimport: { enterprise: "keep" },
  defaultItemKind: KINDS[0],
  treasureKind: "trade-good",
  sample: [
    {
      name: "Odile",
      level: 2,
      xp: 7,
      hp: { current: 9, max: 16 },
      coins: { gp: 42, sp: 5 },
      rations: 3,
      items: [
        { name: "Smith's tools", cost: "20 gp" },
        { name: "Garnet", quantity: 2, cost: "25 gp", kind: "trade-good" },
        { name: "Shortsword", cost: "10 gp" },
      ],
      modifiers: { str: 2, con: 1, int: 2, cha: -1 },
      proficiencies: ["Smith's tools"],
      classes: { Fighter: 2 },
      injuries: ["Cracked rib", "Sprained wrist"],
    },
  ],
  rulings: { ...rulings, ...customRulings },
  custom,
  modifierNamed,
  allowance: {
    unit: "activities",
    unitSingular: "activity",
    rule: "A downtime holds one enterprise, if XP came in since the last.",
    opening: "downtime",
    grant: ({ sheet }) => (sheet.enterprise === "open" ? 1 : 0),
  },
  activities: [freelance, craft, train, recover, trade, rest, downtime, awardOf(sheet, item)],

  sheetDefaults: ["proficiencyBonus", "bagCapacity", "enterprise"],
  admit: ({ actor }, { spends }) =>
    spends && actor.enterprise === "none"
      ? refuse(
          "no-enterprise",
          `${actor.name} has no enterprise left: the next one needs XP gained since the last downtime.`,
        )
      : undefined,
  productOf: (project) => (project.activity === "craft" ? [productOf(project)] : []),
  onSpending: ({ actor }) => [set(actor, "enterprise", "none"), ...refresh(actor)],
  follow: (effect) =>
    effect.kind === "add" && effect.field === "xp" && effect.amount > 0
      ? set(effect.who, "enterprise", "earned")
      : undefined,
});
