import { notIn } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { House } from "../../engine/run/ruleset.ts";
import { type Amount, amountHeld, amountsOf, amountToLose, describeAmount } from "../../engine/sheet/amounts.ts";
import { type Character, listIn } from "../../engine/sheet/character.ts";
import { sayTooFew, supplyIn } from "../../engine/sheet/goods.ts";
import { Inventory } from "../../engine/sheet/inventory.ts";
import { listed } from "../../engine/words.ts";
import type { Adapter } from "./adapter.ts";
import { amountsNamed, type Definition, namesUnder } from "./definition.ts";
import type { Rule } from "./rule.ts";

/** The sheet's lists that `requires` mentions, each with the names that must be in it. */
export function neededLists(
  { requires = {} }: Definition,
  { lists }: Adapter,
): { field: string; names: readonly string[] }[] {
  return ["items", "contacts", "conditions", ...Object.keys(lists)]
    .map((field) => ({ field, names: namesUnder(requires, field) }))
    .filter(({ names }) => names.length > 0);
}

function unmetRequirement(rule: Rule, who: Character, amounts: readonly Amount[]): Refusal | undefined {
  const { title, requires = {} } = rule.definition;
  const { level = 0, without = [] } = requires;
  const lacking = (need: string, held: string): Refusal =>
    refuse("requirement-unmet", `${title} needs ${need}, and ${who.name} ${held}.`);
  const isInSupply = (name: string): boolean => {
    const amount = supplyIn(amounts, { name, quantity: 1 })?.amount;
    return amount !== undefined && amountHeld(rule.holderOf(who, amount), amount) > 0;
  };

  if (level > 0 && who.level < level) return lacking(`level ${level}`, `is level ${who.level}`);
  for (const [amount, least] of amountsNamed(requires, amounts)) {
    const held = amountHeld(who, amount);
    if (held < Number(least)) return lacking(describeAmount(amount, Number(least)), `has ${held}`);
  }
  for (const { field, names } of neededLists(rule.definition, rule.adapter)) {
    const missing = notIn(listIn(who, field), names).filter((name) => !(field === "items" && isInSupply(name)));
    if (missing.length > 0) return lacking(listed(missing), `has no such entry under ${field}`);
  }
  const absent = without.length > 0 ? notIn(who.conditions, without) : [];
  const barring = without.find((condition) => !absent.includes(condition));
  return barring ? refuse("requirement-unmet", `${title} is barred to ${who.name}, who is ${barring}.`) : undefined;
}

function tooLittleToUse(rule: Rule, who: Character, amounts: readonly Amount[]): Refusal | undefined {
  const { uses = {} } = rule.definition;
  const inventory = new Inventory(who);
  const needed = new Map(amountsNamed(uses, amounts).map(([amount, used]) => [amount, Number(used)]));
  for (const { name, quantity = 1 } of uses.items ?? []) {
    const supply = supplyIn(amounts, { name, quantity });
    if (supply) needed.set(supply.amount, (needed.get(supply.amount) ?? 0) + supply.by);
    const taken = supply ? undefined : inventory.take({ name, quantity });
    if (taken instanceof Refusal) return taken;
  }
  for (const [amount, used] of needed) {
    const holder = rule.holderOf(who, amount);
    if (used === 0 || used <= amountToLose(holder, amount)) continue;
    return refuse("not-held", sayTooFew(who, amount, used, amountHeld(holder, amount)));
  }
  return undefined;
}

/** Why a character cannot make an attempt, if there is a reason. */
export function unmet(rule: Rule, who: Character, house: House): Refusal | undefined {
  const amounts = amountsOf(rule.adapter, house);
  return unmetRequirement(rule, who, amounts) ?? tooLittleToUse(rule, who, amounts);
}
