import type * as z from "zod";
import { d20 } from "../../engine/dice/dice.ts";
import { rowEffects } from "../../engine/input/tables.ts";
import { ABILITY_NAMES, type Ability, amountsIn } from "../../engine/sheet/character.ts";
import { gainItem } from "../../engine/sheet/effects.ts";
import type { Definition } from "../custom/definition.ts";
import { abilityCheck } from "../custom/definition.ts";
import { customActivities } from "../custom/index.ts";
import { ability } from "../custom/schema.ts";
import { Checks, luckyCheckOptions, modifierNamed, modifierOf, scoreOf } from "./checks.ts";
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

type Options = z.output<z.ZodObject<typeof luckyCheckOptions>>;

export const { custom, customRulings } = customActivities<Shadowdark, Options, House>({
  item,
  amounts: amountsIn(sheet),
  places: ["downtime", "anywhere"],
  unit: ["downtime activity", "downtime activities"],
  maxSpent: 1,
  lists: { skills: "Skills" },
  check: { ability },
  checkOptions: luckyCheckOptions,
  checkNamed: abilityCheck,
  names: [],
  valueNamed: ({ actor, house }, name) => modifierNamed(actor, name, house),
  checked: (rule) => ABILITY_NAMES[rule.ability as Ability],
  checker(play) {
    const { actor: by, dice, house, options } = play;
    const checks = new Checks(play);
    return {
      make(rule, label, dc) {
        const ability = rule.ability as Ability;
        if (dc !== undefined) return checks.make({ by, ability, dc, label, secret: rule.secret === true });
        const modifier = modifierOf(scoreOf(by, ability), house) + options.bonus;
        return dice.roll(label, d20(options.advantage), { by, modifier });
      },
      effects: () => checks.effects,
    };
  },
  more: {
    fields: { magicItem: rowEffects.magicItem.meta({ title: "Magic item", advanced: true }) },
    apply: (who, { magicItem }) =>
      magicItem ? { effects: [gainItem(who, magicItems(magicItem))], words: ["comes by a magic item"] } : undefined,
  },
  examples: [EEL_PIT],
});
