import { odds, resolve } from "../../../src/index.ts";
import { cp, refusalOf } from "../../support/rules.ts";

export { cp };

/** Level 1, where W is 5 gp and the DCs are 8, 12 and 19. */
export const ann = { name: "Ann", coins: { gp: 100 } };
export const oda = { name: "Oda", type: "noble", loyalty: 3, connection: 7 };

/** An activity as a function of its options, the typed dice, Ann's other fields and the rest of the request. */
export function doing(activity, defaults = {}, base = {}) {
  const request = (options, sheet, more) => ({
    ...(more?.party ? {} : { character: { ...ann, ...base, ...sheet } }),
    options: { ...defaults, ...options },
    ...more,
  });
  const run = (options = {}, faces = [], sheet = {}, more = {}) =>
    resolve("townroad", activity, { ...request(options, sheet, more), ...("seed" in more ? {} : { faces }) });
  return Object.assign(run, {
    refusal: (options = {}, sheet = {}, more = {}) => refusalOf(() => run(options, [], sheet, more)),
    odds: (options = {}, sheet = {}, more = {}) => odds("townroad", activity, request(options, sheet, more)),
  });
}

export const house = (houseRules) => ({ houseRules });
/** The copper that Ann's 100 gp has gained. */
export const gained = (result) => cp(result.character) - 10_000;
