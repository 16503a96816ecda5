import type { Named } from "../../engine/names.ts";
import { notIn } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { isRations, Pack, rationsIn } from "../../engine/sheet/items.ts";
import { listed } from "../../engine/words.ts";
import type { Definition, Kit } from "./definition.ts";

/** The sheet's lists that `requires` names, with what must be in each. */
export function neededLists({ requires = {} }: Definition, kit: Kit): [field: string, names: string[]][] {
  return ["items", "contacts", "conditions", ...Object.keys(kit.lists)].flatMap((field) => {
    const names = requires[field] as string[] | undefined;
    return names?.length ? [[field, names] as [string, string[]]] : [];
  });
}

/** Why the character cannot make an attempt. `rations` is what they will have when it starts. */
export function unmet(definition: Definition, kit: Kit, who: Character, rations: () => number): Refusal | undefined {
  const { title, requires: { level = 0, without = [] } = {}, uses = {} } = definition;
  const lacking = (need: string, held: string): Refusal =>
    refuse("requirement-unmet", `${title} needs ${need}, and ${who.name} ${held}.`);
  if (level > 0 && who.level < level) return lacking(`level ${level}`, `is level ${who.level}`);
  for (const [field, names] of neededLists(definition, kit)) {
    const held = who[field as keyof Character] as readonly Named[];
    const missing = notIn(held, names).filter((name) => !(field === "items" && isRations(name) && rations() > 0));
    if (missing.length > 0) return lacking(listed(missing), `has no such entry under ${field}`);
  }
  const absent = without.length > 0 ? notIn(who.conditions, without) : [];
  const barring = without.find((condition) => !absent.includes(condition));
  if (barring) return refuse("requirement-unmet", `${title} is barred to ${who.name}, who is ${barring}.`);

  if (uses.xp && who.xp < uses.xp)
    return refuse("not-held", `That takes ${uses.xp} XP, and ${who.name} has ${who.xp}.`);
  const pack = new Pack(who);
  let eaten = uses.rations ?? 0;
  for (const { name, quantity = 1 } of uses.items ?? []) {
    if (isRations(name)) eaten += quantity * rationsIn(name);
    else {
      const taken = pack.take({ name, quantity }, "");
      if (taken instanceof Refusal) return refuse(taken.code, taken.detail);
    }
  }
  if (eaten === 0 || rations() >= eaten) return undefined;
  return refuse("not-held", `That takes ${eaten} rations, and ${who.name} has ${rations()}.`);
}
