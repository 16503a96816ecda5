import { d20 } from "../../engine/dice/dice.ts";
import { ABILITY_NAMES, amountsIn } from "../../engine/sheet/character.ts";
import { abilityCheck } from "../custom/adapter.ts";
import type { Definition } from "../custom/definition.ts";
import { customActivities } from "../custom/index.ts";
import { ability } from "../custom/schema.ts";
import { Checks, type LuckyCheckOptions, luckyCheckOptions, modifierNamed, modifierOf, scoreOf } from "./checks.ts";
import { type House, magicItems } from "./kit.ts";
import { item, type Shadowdark, sheet } from "./sheet.ts";

const EEL_PIT: Definition = {
  title: "Wrestle in the eel pit",
  summary: "Three slippery bouts for the innkeeper's purse.",
  cost: "5 gp",
  time: { days: 1 },
  rolls: [
    { ability: "str", dc: 12 },
    { ability: "dex", dc: 12 },
    { ability: "con", dc: 15 },
  ],
  outcomes: [
    { min: 0, outcome: "dunked", text: "They fish you out with a boathook.", hp: "-1d4" },
    { min: 1, outcome: "beaten", text: "The crowd throws coins, mostly at you.", coins: "2d6 sp" },
    { min: 2, outcome: "placed", text: "Only the ferryman's daughter outlasts you.", coins: "2d6 gp" },
    { min: 3, outcome: "champion", text: "You wear the eelskin belt.", xp: 1, coins: "30 gp", contact: "foe" },
  ],
};

export const { custom, customRulings } = customActivities<Shadowdark, LuckyCheckOptions, House>({
  item,
  amounts: amountsIn(sheet),
  places: ["downtime", "anywhere"],
  unit: ["downtime activity", "downtime activities"],
  maxSpent: 1,
  lists: { skills: "Skills" },
  checkFields: { ability },
  checkOptions: luckyCheckOptions,
  checkNamed: abilityCheck,
  names: [],
  valueNamed: ({ actor, house }, name) => modifierNamed(actor, name, house),
  checkIn: ({ ability }) =>
    ability && {
      title: ABILITY_NAMES[ability],
      roll(play, { label, dc, secret, usedUp }) {
        const { actor: by, dice, house, options } = play;
        if (dc !== undefined) return new Checks(play, usedUp).make({ by, ability, dc, label, secret });
        const modifier = modifierOf(scoreOf(by, ability), house) + options.bonus;
        return dice.roll(label, d20(options.advantage), { by, modifier });
      },
    },
  magicItems,
  examples: [EEL_PIT],
});
