import * as z from "zod";
import type { Roll } from "../../../engine/dice/dice.ts";
import type { ValuesOf } from "../../../engine/run/rulings.ts";
import { Checks, luckyCheckOptions } from "../checks.ts";
import { activity } from "../kit.ts";
import type { Shadowdark } from "../sheet.ts";
import { navigationRulings } from "./rulings.ts";

export function navigationCheck(checks: Checks, by: Shadowdark, house: ValuesOf<typeof navigationRulings>): Roll {
  const { navigationDc: dc, secretTravelRolls: secret } = house;
  return checks.make({ by, ability: "int", dc, label: "Navigation", secret });
}

export const navigate = activity({
  id: "navigate",
  title: "Navigate",
  summary: "Find the way out of one unfamiliar hex: INT at DC 12.",
  rules: [
    "The navigator checks INT at DC 12†. On a failure the party enters a random neighbouring hex. The GM decides which, because only `journey` rolls for it. The roll is for the GM only†.",
  ],
  outcomes: ["success", "failure"],
  options: z.strictObject(luckyCheckOptions),
  example: {},
  rulings: navigationRulings,

  resolve(play) {
    const { actor, house } = play;
    const checks = new Checks(play);
    const { success, total, dc } = navigationCheck(checks, actor, house);
    return {
      outcome: success ? "success" : "failure",
      effects: checks.effects,
      tell: () => ({
        summary: `${actor.name} ${success ? "keeps to" : "loses"} the way (${total} against DC ${dc}).`,
        veiled: house.secretTravelRolls
          ? () => ({ outcome: "secret", summary: `${actor.name} picks a way.` })
          : undefined,
      }),
    };
  },
});
