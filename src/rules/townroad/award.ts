import { signedMoney } from "../../engine/input/fields.ts";
import { add } from "../../engine/sheet/effects.ts";
import { COPPER_IN, formatMoney } from "../../engine/sheet/money.ts";
import { signed } from "../../engine/words.ts";
import { awardOf, change } from "../common/award.ts";
import { item, type TownRoad } from "./sheet.ts";
import { regainSurges, spendSurges } from "./surges.ts";

const options = {
  surges: change.default(0).meta({ title: "Surges", description: "For each member: restored, or spent if negative." }),
  residuum: signedMoney.prefault(0).meta({ title: "Residuum", description: "Its worth, for each member." }),
};

export const award = awardOf<TownRoad, typeof options>(item, {
  options,
  rule: "`surges` restores what a long rest does: up to the maximum, and never temporary ones. A negative number spends them, temporary ones first. Surges and `residuum` stop at 0.",
  effects: (who, { surges, residuum }) => [
    ...(surges > 0 ? regainSurges(who, surges) : []),
    ...(surges < 0 ? spendSurges(who, -surges) : []),
    ...(residuum ? [add(who, "residuum", Math.max(residuum / COPPER_IN.gp, -who.residuum))] : []),
  ],
  words: ({ surges, residuum }) => [
    ...(surges ? [`${signed(surges)} ${Math.abs(surges) === 1 ? "surge" : "surges"}`] : []),
    ...(residuum ? [`${residuum > 0 ? "+" : ""}${formatMoney(residuum)} of residuum`] : []),
  ],
});
