import type { Named } from "../../engine/names.ts";
import { notIn } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Scene } from "../../engine/run/activity.ts";
import {
  type Amount,
  amountHeld,
  amountsOf,
  amountToLose,
  describeAmount,
  EMPTY_STASH,
  type Holder,
} from "../../engine/sheet/amounts.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { supplyIn } from "../../engine/sheet/goods.ts";
import { Inventory } from "../../engine/sheet/inventory.ts";
import { listed } from "../../engine/words.ts";
import { amountsNamed, type Definition, type Kit } from "./definition.ts";

/** The sheet's lists that `requires` names, with what must be in each. */
export function neededLists({ requires = {} }: Definition, kit: Kit): [field: string, names: string[]][] {
  return ["items", "contacts", "conditions", ...Object.keys(kit.lists)].flatMap((field) => {
    const names = requires[field] as string[] | undefined;
    return names?.length ? [[field, names] as [string, string[]]] : [];
  });
}

/** Why the actor cannot make an attempt. `rested` gives what they will have when it starts. */
export function unmet(
  definition: Definition,
  kit: Kit,
  { actor: who, house }: Scene,
  rested: () => Partial<Character>,
): Refusal | undefined {
  const amounts = amountsOf(kit, house);
  const holderOf = ({ key }: Amount): Holder =>
    key === "rations" ? { ...EMPTY_STASH, rations: rested().rations ?? 0 } : who;
  const isInSupply = (name: string): boolean => {
    const amount = supplyIn(amounts, { name, quantity: 1 })?.amount;
    return amount !== undefined && amountHeld(holderOf(amount), amount) > 0;
  };
  const { title, requires: { level = 0, without = [] } = {}, uses = {} } = definition;
  const lacking = (need: string, held: string): Refusal =>
    refuse("requirement-unmet", `${title} needs ${need}, and ${who.name} ${held}.`);
  if (level > 0 && who.level < level) return lacking(`level ${level}`, `is level ${who.level}`);
  for (const [amount, least] of amountsNamed<number>(definition.requires ?? {}, amounts)) {
    const held = amountHeld(who, amount);
    if (held < least) return lacking(describeAmount(amount, least), `has ${held}`);
  }
  for (const [field, names] of neededLists(definition, kit)) {
    const held = who[field as keyof Character] as readonly Named[];
    const missing = notIn(held, names).filter((name) => !(field === "items" && isInSupply(name)));
    if (missing.length > 0) return lacking(listed(missing), `has no such entry under ${field}`);
  }
  const absent = without.length > 0 ? notIn(who.conditions, without) : [];
  const barring = without.find((condition) => !absent.includes(condition));
  if (barring) return refuse("requirement-unmet", `${title} is barred to ${who.name}, who is ${barring}.`);

  const inventory = new Inventory(who);
  const needed = new Map(amountsNamed<number>(uses, amounts));
  for (const { name, quantity = 1 } of uses.items ?? []) {
    const supply = supplyIn(amounts, { name, quantity });
    if (supply) needed.set(supply.amount, (needed.get(supply.amount) ?? 0) + supply.by);
    const taken = supply ? undefined : inventory.take({ name, quantity }, "");
    if (taken instanceof Refusal) return refuse(taken.code, taken.detail);
  }
  for (const [amount, used] of needed) {
    if (used === 0) continue;
    const holder = holderOf(amount);
    if (used <= amountToLose(holder, amount)) continue;
    const held = amountHeld(holder, amount);
    return refuse("not-held", `That takes ${describeAmount(amount, used)}, and ${who.name} has ${held}.`);
  }
  return undefined;
}
