import * as z from "zod";
import type { Roll } from "../../../engine/dice/dice.ts";
import type { ValuesOf } from "../../../engine/run/rulings.ts";
import { gainRations } from "../../../engine/sheet/effects.ts";
import { Checks, luckyCheckOptions } from "../checks.ts";
import { activity } from "../kit.ts";
import type { Shadowdark } from "../sheet.ts";
import { forageRulings } from "./rulings.ts";

export const FORAGED = "foraged";

export function forageCheck(checks: Checks, by: Shadowdark, house: ValuesOf<typeof forageRulings>): Roll {
  return checks.make({ by, ability: "int", dc: house.forageDc, label: "Foraging" });
}

export const forage = activity({
  id: "forage",
  title: "Forage",
  summary: "Look for food: INT at DC 12 finds one ration.",
  rules: ["An INT check at DC 12† finds one ration. In a campaign, a character can forage once a day."],
  outcomes: ["success", "failure"],
  options: z.strictObject(luckyCheckOptions),
  example: {},
  rulings: forageRulings,

  quote: () => ({ once: FORAGED }),

  resolve(play) {
    const { actor } = play;
    const checks = new Checks(play);
    const { success, total, dc } = forageCheck(checks, actor, play.house);
    return {
      outcome: success ? "success" : "failure",
      effects: success ? [...checks.effects, gainRations(actor, 1)] : checks.effects,
      measures: { rations: success ? 1 : 0 },
      tell: () => ({
        summary: `${actor.name} finds ${success ? "a ration" : "nothing to eat"} (${total} against DC ${dc}).`,
      }),
    };
  },
});
