import { hasNamed, withEntry } from "../../engine/names.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Play } from "../../engine/run/activity.ts";
import { type Amount, amountsOf, describeAmount, EMPTY_STASH, partAllowed } from "../../engine/sheet/amounts.ts";
import type { Character, Contact, Item } from "../../engine/sheet/character.ts";
import { isOnEverySheet } from "../../engine/sheet/character.ts";
import {
  drop,
  type Effect,
  gainAmount,
  gainCoins,
  gainItem,
  loseItem,
  payCoins,
  put,
} from "../../engine/sheet/effects.ts";
import { type Sum, supplyIn } from "../../engine/sheet/goods.ts";
import { Inventory } from "../../engine/sheet/inventory.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { type Coin, type Copper, formatMoney, percentOf, worth } from "../../engine/sheet/money.ts";
import { counted } from "../../engine/words.ts";
import { workingName } from "../common/working-names.ts";
import { readCoins, type Written } from "./amounts.ts";
import { amountsNamed, type Consequences, type Definition, type Kit } from "./definition.ts";
import type { Scope } from "./scope.ts";

/** Turns one attempt's consequences into effects. It keeps count, so that a loss stops at what is held. */
export class EffectBuilder {
  readonly effects: Effect[] = [];
  /** What happened, each following the character's name. */
  readonly words: string[] = [];
  /** The effects that pay for the attempt, and the words for them. */
  readonly costs: Effect[] = [];
  readonly costWords: string[] = [];
  readonly who: Character;
  private readonly amounts: readonly Amount[];
  /** How much of each amount this attempt has added so far. */
  private readonly added = new Map<string, number>();
  private readonly inventory: Inventory<Item>;
  private readonly sums: Record<string, number> = {};
  /** With those met in this attempt. */
  private contacts: Contact[] | undefined;

  constructor(
    private readonly play: Play,
    private readonly kit: Kit,
    /** The sheet's HP and rations as these effects will find them. */
    private readonly rested: Pick<Character, "hp" | "rations">,
    private readonly scope: Scope,
  ) {
    this.who = play.actor;
    this.inventory = new Inventory(play.actor);
    this.amounts = amountsOf(kit, play.house);
  }

  /** Takes what the attempt uses up. It comes first. The runner has already collected the `price`. */
  pay(price: Copper, uses: Definition["uses"] = {}): void {
    for (const [{ key }, used] of amountsNamed<number>(uses, this.amounts)) this.gain(key, -used);
    for (const { name, quantity = 1 } of uses.items ?? []) this.item({ name, quantity: -quantity });
    this.costs.push(...this.effects);
    if (price > 0) this.costWords.push(`pays ${formatMoney(price)}`);
    this.costWords.push(...this.words.splice(0).map((words) => words.replace(/^loses/, "uses")));
  }

  /** Pays for days that were not known before the rolls, as far as the purse goes. */
  liveFor(days: number): void {
    const paid = -this.move("coins", -(this.kit.days?.costOfLiving(this.who, days) ?? 0)).by;
    if (paid <= 0) return;
    const payment = payCoins(this.who, paid);
    this.effects.push(payment);
    this.costs.push(payment);
    this.costWords.push(`pays ${formatMoney(paid)} for ${counted(days, "further day")} of living`);
  }

  /** Dice are rolled in this order, which the docs promise to those who type theirs in. */
  add(given: Consequences): void {
    const { who, kit, scope } = this;
    if (given.xp !== undefined) this.gain("xp", scope.amountOf("XP", given.xp, false));
    if (given.coins !== undefined) {
      const coins = orThrow(readCoins(given.coins));
      this.coins(scope.sizeOf(`Coins, in ${coins.coin}`, coins, false), coins.coin);
    }
    if (given.losePercent) this.coins(-percentOf(worth(who.coins) + (this.added.get("coins") ?? 0), given.losePercent));
    if (given.hp !== undefined) this.gain("hp", scope.amountOf("HP", given.hp));
    if (given.rations !== undefined) this.gain("rations", scope.amountOf("Rations", given.rations, true, 0.5));
    for (const item of given.items ?? [])
      this.item({ ...item, quantity: scope.amountOf(item.name, item.quantity ?? 1) });
    for (const condition of given.lift ?? []) {
      this.enact(
        drop(who, "conditions", condition),
        hasNamed(who.conditions, condition) && `is no longer ${condition}`,
      );
    }
    for (const condition of given.conditions ?? []) this.enact(put(who, "conditions", condition), `is ${condition}`);
    if (given.contact) this.contact(given.contact);
    for (const field in kit.lists) {
      for (const entry of (given[field] as string[] | undefined) ?? []) {
        this.enact({ kind: "put", who, field, entry }, `adds ${entry} to their ${field}`);
      }
    }
    for (const [amount, written] of amountsNamed<Written | boolean>(given, this.amounts)) {
      if (isOnEverySheet(amount) || !written) continue;
      this.addToSum(amount.key, written === true ? 1 : this.sizeOf(amount, written));
    }
    for (const field in kit.more?.fields) if (given[field]) this.addToSum(field, 1);
  }

  /** Adds what only this rule set or this table has, once all is counted. */
  close(): void {
    for (const amount of this.amounts) {
      const by = this.sums[amount.key];
      if (by && amount.form !== "token") this.gain(amount.key, by);
      else if (by) this.enactAll(gainAmount(this.who, amount, 1), `holds a ${amount.one}`);
    }
    const { effects = [], words = [] } = this.kit.more?.apply(this.who, this.sums) ?? {};
    this.effects.push(...effects);
    this.words.push(...words);
  }

  private sizeOf({ form, title, step }: Amount, written: Written): number {
    if (form === "worth") return this.scope.sizeOf(title, orThrow(readCoins(written)), true);
    return this.scope.amountOf(title, written, true, step);
  }

  private addToSum(key: string, by: number): void {
    this.sums[key] = (this.sums[key] ?? 0) + by;
  }

  private enactAll(effects: readonly Effect[], words: string): void {
    this.effects.push(...effects);
    this.words.push(words);
  }

  private enact(effect: Effect, words: string | false): void {
    this.effects.push(effect);
    if (words) this.words.push(words);
  }

  /** Counts the part of a gain or a loss that the amount's limits allow. */
  private move(key: string, wanted: number): Sum {
    const amount = this.amounts.find((each) => each.key === key) as Amount;
    const holder = key === "hp" || key === "rations" ? { ...EMPTY_STASH, [key]: this.rested[key] } : this.who;
    const added = this.added.get(key) ?? 0;
    const by = partAllowed(holder, amount, wanted, added);
    this.added.set(key, added + by);
    return { amount, by };
  }

  private gain(key: string, wanted: number): void {
    const { amount, by } = this.move(key, wanted);
    if (by) this.enactAll(gainAmount(this.who, amount, by), `${verb(by)} ${describeAmount(amount, Math.abs(by))}`);
  }

  coins(wanted: number, largest?: Coin): void {
    const { by } = this.move("coins", wanted);
    if (by) this.enact(gainCoins(this.who, by, largest), `${verb(by)} ${formatMoney(Math.abs(by))}`);
  }

  private item(item: Item): void {
    const supply = supplyIn(this.amounts, item);
    if (supply) this.gain(supply.amount.key, supply.by);
    else if (item.quantity > 0) this.enact(gainItem(this.who, item), `gains ${describeItem(item)}`);
    else this.lose(item.name, -item.quantity);
  }

  private lose(name: string, max: number): void {
    const { who, inventory } = this;
    const quantity = Math.min(max, inventory.count(name));
    for (const piece of quantity > 0 ? orThrow(inventory.take({ name, quantity }, "")) : []) {
      this.enact(loseItem(who, piece), `loses ${describeItem(piece)}`);
    }
  }

  private contact(attitude: Contact["attitude"]): void {
    const { who, contacts = who.contacts } = this;
    const contact = { name: workingName(contacts, who.name), attitude };
    this.contacts = withEntry(contacts, contact);
    const entry = this.kit.meet?.(this.play, contact) ?? contact;
    this.enact(put(who, "contacts", entry), `makes a ${attitude} of ${contact.name}`);
  }
}

function verb(amount: number): string {
  return amount < 0 ? "loses" : "gains";
}
