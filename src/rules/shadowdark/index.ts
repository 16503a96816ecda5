import { refuse } from "../../engine/refusal.ts";
import { defineRuleset } from "../../engine/run/ruleset.ts";
import { isDead } from "../../engine/sheet/character.ts";
import { awardOf } from "../common/award.ts";
import { carouse } from "./carouse.ts";
import { modifierNamed } from "./checks.ts";
import { custom, customRulings } from "./custom.ts";
import { rulings } from "./kit.ts";
import { FIRST_DC, learn } from "./learn.ts";
import { levelUp, xpToLeave } from "./level-up.ts";
import { encounters } from "./overland/encounters.ts";
import { forage } from "./overland/forage.ts";
import { journey } from "./overland/journey.ts";
import { light } from "./overland/light.ts";
import { navigate } from "./overland/navigate.ts";
import { timePasses } from "./overland/time-passes.ts";
import { recover, rest } from "./rest.ts";
import { item, KINDS, sheet } from "./sheet.ts";
import { trade } from "./trade.ts";
import { wizardsAndThieves } from "./wizards-and-thieves.ts";

export const shadowdark = defineRuleset({
  id: "shadowdark",
  title: "Shadowdark",
  source: "Downtime and overland travel of Shadowdark RPG, © The Arcane Library, LLC",
  rules: [
    "A stat's modifier‡ is (score − 10) / 2, rounded down and kept within ±4. `conDamage` lowers the CON score, and so its modifier. The DC steps‡ are 9, 12, 15 and 18. On a check, a natural 20 succeeds and a natural 1 fails†. A character holds at most one luck token‡. With the option `luck`, it is spent to reroll the first failed check.",
    "The next level takes level × 10 XP‡. A result says when a character has enough, and they can then use `level-up`.",
    "Between two adventures each character takes one downtime activity: `carouse` or `learn`. In a campaign, downtime in a town restores HP and CON and ends hunger†.",
  ],
  sheet,
  reimport: { skills: "add", learning: "add" },
  defaultItemKind: KINDS[0],
  treasureKind: "treasure",
  sample: [
    {
      name: "Mira",
      level: 3,
      xp: 31,
      hp: { current: 6, max: 14 },
      coins: { gp: 120, sp: 3, cp: 40 },
      rations: 12,
      items: [
        { name: "Shortbow", cost: "6 gp" },
        { name: "Rope", cost: "1 gp" },
        { name: "Torch", quantity: 3, cost: "5 sp" },
      ],
      stats: { str: 9, dex: 16, con: 11, int: 14, wis: 6, cha: 9 },
    },
    {
      name: "Torvald",
      level: 2,
      xp: 11,
      hp: { current: 13, max: 13 },
      coins: { gp: 75, cp: 30 },
      rations: 9,
      stats: { str: 16, dex: 9, con: 14, int: 8, wis: 12, cha: 11 },
    },
  ],
  rulings: { ...rulings, ...customRulings },
  custom,
  allowance: {
    unit: "activities",
    unitSingular: "activity",
    rule: "There is one between two adventures.",
    passDays({ inTown, sheet: who }, { townHeals }) {
      if (inTown || !townHeals) return { effects: townHeals ? recover(who) : [] };
      const isHurt = who.hp.current < who.hp.max || who.conDamage > 0 || who.daysWithoutFood > 0;
      return { effects: [], note: isHurt ? "Nobody heals outside a town." : undefined };
    },
    grant: () => 1,
  },
  activities: [
    carouse,
    learn,
    rest,
    levelUp,
    trade,
    wizardsAndThieves,
    journey,
    navigate,
    forage,
    encounters,
    light,
    timePasses,
    awardOf(sheet, item),
  ],

  modifierNamed,

  admit({ actor, party }, { who }) {
    const dead = (who === "party" ? party : [actor]).find((member) => isDead(member));
    return dead && refuse("dead", `${dead.name} is dead.`);
  },
  remark(before, after, house) {
    if (after.xp <= before.xp || after.xp < (xpToLeave(after.level, house) ?? Infinity)) return undefined;
    return `${after.name} has the XP for level ${after.level + 1}.`;
  },
  wording: {
    learning: (skill, before = FIRST_DC, after) =>
      after === undefined ? `${skill}: no longer being learned` : `${skill}: DC ${before} → ${after}`,
  },
});
