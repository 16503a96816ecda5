import type { Named } from "../names.ts";
import { type Amount, amountHeld, amountToLose, fieldOf, partOf } from "./amounts.ts";
import type { Character, Item } from "./character.ts";
import { COPPER_IN, type Coin, type Copper } from "./money.ts";

interface Target {
  readonly who: Character;
  readonly field: string;
}

/** Everything that an activity can do to a sheet. Keys and list entries are matched by name. */
export type Effect = Target &
  (
    | { readonly kind: "coins"; readonly amount: Copper; readonly largest?: Coin }
    | { readonly kind: "item"; readonly amount: number; readonly item: Item }
    | { readonly kind: "add"; readonly amount: number; readonly key?: string }
    | { readonly kind: "set"; readonly value: unknown; readonly key?: string }
    | { readonly kind: "put"; readonly entry: Named }
    | { readonly kind: "drop"; readonly name: string }
  );

type Field<S> = keyof S & string;
type FieldOfType<S, T> = { [F in Field<S>]: S[F] extends T ? F : never }[Field<S>];
type ElementOf<List> = List extends readonly (infer E extends Named)[] ? E : never;

/** `largest` is the largest coin to pay in, so that a wage of 15 sp is not turned into 1 gp 5 sp. */
export function gainCoins(who: Character, amount: Copper, largest?: Coin): Effect {
  return { kind: "coins", who, field: "coins", amount, largest };
}

export function payCoins(who: Character, amount: Copper): Effect {
  return gainCoins(who, 0 - amount);
}

export function add<S extends Character>(who: S, field: FieldOfType<S, number>, amount: number): Effect {
  return { kind: "add", who, field, amount };
}

/** Adds to one number inside a field, such as `surges.current` or a skill. */
export function addAt<S extends Character>(who: S, field: Field<S>, key: string, amount: number): Effect {
  return { kind: "add", who, field, amount, key };
}

export function set<S extends Character, F extends Field<S>>(who: S, field: F, value: S[F]): Effect {
  return { kind: "set", who, field, value };
}

/** Sets one key inside a field. `undefined` removes it. */
export function setAt<S extends Character>(who: S, field: Field<S>, key: string, value: unknown): Effect {
  return { kind: "set", who, field, value, key };
}

/** Adds an entry to a list, or replaces the one of that name. */
export function put<S extends Character, F extends Field<S>>(who: S, field: F, entry: ElementOf<S[F]>): Effect {
  return { kind: "put", who, field, entry };
}

export function drop<S extends Character>(who: S, field: FieldOfType<S, readonly Named[]>, name: string): Effect {
  return { kind: "drop", who, field, name };
}

export function gainXp(who: Character, amount: number): Effect {
  return add(who, "xp", amount);
}

export function gainRations(who: Character, amount: number): Effect {
  return add(who, "rations", amount);
}

/** A pool loses what is temporary first. */
function movePool(who: Character, amount: Amount, by: number): Effect[] {
  const spare = amountToLose(who, amount) - Math.max(amountHeld(who, amount), 0);
  const temporary = Math.max(Math.min(by, 0), -spare);
  return Object.entries({ temporary, current: by - temporary })
    .filter(([, moved]) => moved !== 0)
    .map(([key, moved]) => ({ kind: "add", who, field: amount.key, amount: moved, key }));
}

/** Adds to any amount, or takes from it if `by` is negative. The caller keeps it within the amount's limits. */
export function gainAmount(who: Character, amount: Amount, by: number): Effect[] {
  const field = fieldOf(amount);
  switch (amount.form) {
    case "purse":
      return [gainCoins(who, by)];
    case "pool":
      return movePool(who, amount, by);
    case "token":
      return [{ kind: "set", who, field, value: by > 0 }];
    case "worth":
      return [{ kind: "add", who, field, amount: by / COPPER_IN.gp }];
    default:
      return [{ kind: "add", who, field, amount: by, key: partOf(amount) }];
  }
}

/** Restores HP to the maximum. HP above it, which some games allow, are kept. */
export function heal(who: Character): Effect {
  return setAt(who, "hp", "current", Math.max(who.hp.current, who.hp.max));
}

/** If the item is a supply, such as rations, it becomes that amount when the effect is applied. */
export function gainItem(who: Character, item: Item): Effect {
  return { kind: "item", who, field: "items", amount: item.quantity, item };
}

/** Takes a piece that `Inventory.take` picked. */
export function loseItem(who: Character, item: Item): Effect {
  return { kind: "item", who, field: "items", amount: -item.quantity, item };
}
