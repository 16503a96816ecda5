import { hasNamed, withEntry } from "../../engine/names.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Play } from "../../engine/run/activity.ts";
import { type Amount, amountsOf, describeAmount, partAllowed } from "../../engine/sheet/amounts.ts";
import { type Character, type Contact, type Item, isOnEverySheet } from "../../engine/sheet/character.ts";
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
import { supplyIn } from "../../engine/sheet/goods.ts";
import { Inventory } from "../../engine/sheet/inventory.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { type Coin, type Copper, formatMoney, percentOf, worth } from "../../engine/sheet/money.ts";
import { counted } from "../../engine/words.ts";
import { madeUpName } from "../common/new-contacts.ts";
import { amountsNamed, type Consequences, namesUnder, type Uses } from "./definition.ts";
import type { Written } from "./expression.ts";
import type { Rule } from "./rule.ts";
import { Scope, type Score } from "./scope.ts";

/** Something that happens to the character. */
export interface Happening {
  readonly effects: readonly Effect[];
  /** The words that follow the character's name, such as "gains 2 XP". */
  readonly words?: string;
  /** It pays for the attempt, so it is no secret even if the outcome is. */
  readonly isCost?: boolean;
}

function verb(by: number): string {
  return by < 0 ? "loses" : "gains";
}

/** Turns an attempt's consequences into effects on one character. It keeps count, so that a loss stops at what is held. */
export class EffectBuilder {
  readonly who: Character;
  happenings: Happening[] = [];
  private readonly amounts: readonly Amount[];
  private readonly inventory: Inventory<Item>;
  private readonly scope: Scope;
  /** What this attempt has added so far. */
  private readonly added = new Map<Amount, number>();
  private coinsAdded: Copper = 0;
  private contacts: readonly Contact[] | undefined;
  /** What `close` has still to give. */
  private readonly pending = new Map<Amount, number>();
  private magicItems = 0;

  constructor(
    private readonly rule: Rule,
    private readonly play: Play,
    score: Score,
  ) {
    this.who = play.actor;
    this.amounts = amountsOf(rule.adapter, play.house);
    this.inventory = new Inventory(play.actor);
    this.scope = new Scope(rule, play, score);
  }

  /** Takes what the attempt uses up. It must be called first. The runner has already collected the `price`. */
  pay(price: Copper, uses: Uses = {}): void {
    for (const [amount, used] of amountsNamed(uses, this.amounts)) this.gain(amount, -Number(used));
    for (const { name, quantity = 1 } of uses.items ?? []) this.gainOrLoseItem({ name, quantity: -quantity });
    const used = this.happenings.map(({ effects, words }) => ({
      effects,
      words: words?.replace(/^loses/, "uses"),
      isCost: true,
    }));
    this.happenings = price > 0 ? [{ effects: [], words: `pays ${formatMoney(price)}`, isCost: true }, ...used] : used;
  }

  /** Pays the cost of living for days that were not known before the rolls, as far as the coins go. */
  liveFor(days: number): void {
    const paid = -this.countCoins(-(this.rule.adapter.days?.costOfLiving(this.who, days) ?? 0));
    if (paid <= 0) return;
    const words = `pays ${formatMoney(paid)} for ${counted(days, "further day")} of living`;
    this.happenings.push({ effects: [payCoins(this.who, paid)], words, isCost: true });
  }

  /** Dice are rolled in this order, which the docs promise to those who type theirs in. */
  add(given: Consequences): void {
    const { who, scope } = this;
    const named = amountsNamed(given, this.amounts);
    const gainNamed = (key: string): void => {
      for (const [amount, written] of named) if (amount.key === key) this.gain(amount, this.sizeOf(amount, written));
    };
    gainNamed("xp");
    if (given.coins !== undefined) this.gainCoins(scope.money(given.coins));
    if (given.losePercent) this.gainCoins({ sum: -percentOf(worth(who.coins) + this.coinsAdded, given.losePercent) });
    gainNamed("hp");
    gainNamed("rations");
    for (const item of given.items ?? []) {
      this.gainOrLoseItem({ ...item, quantity: scope.count(item.name, item.quantity ?? 1, { aside: true }) });
    }
    for (const condition of given.lift ?? []) {
      const words = hasNamed(who.conditions, condition) ? `is no longer ${condition}` : undefined;
      this.happen([drop(who, "conditions", condition)], words);
    }
    for (const condition of given.conditions ?? []) this.happen([put(who, "conditions", condition)], `is ${condition}`);
    if (given.contact) this.meet(given.contact);
    for (const field of Object.keys(this.rule.adapter.lists)) {
      for (const entry of namesUnder(given, field)) {
        this.happen([{ kind: "put", who, field, entry }], `adds ${entry} to their ${field}`);
      }
    }
    for (const [amount, written] of named) {
      if (isOnEverySheet(amount)) continue;
      this.pending.set(amount, (this.pending.get(amount) ?? 0) + this.sizeOf(amount, written));
    }
    if (given.magicItem) this.magicItems++;
  }

  /** Gives the counters, and what only this rule set has. Each is added up over the attempt, and given once. */
  close(): void {
    const { who, magicItems } = this;
    for (const amount of this.amounts) {
      const by = this.pending.get(amount);
      if (by && amount.form === "token") this.happen(gainAmount(who, amount, 1), `holds a ${amount.one}`);
      else if (by) this.gain(amount, by);
    }
    const magic = magicItems > 0 && this.rule.adapter.magicItems?.(magicItems);
    if (magic) this.happen([gainItem(who, magic)], "comes by a magic item");
  }

  gainCoins({ sum, coin }: { sum: Copper; coin?: Coin }): void {
    const by = this.countCoins(sum);
    if (by) this.happen([gainCoins(this.who, by, coin)], `${verb(by)} ${formatMoney(Math.abs(by))}`);
  }

  private happen(effects: readonly Effect[], words?: string): void {
    this.happenings.push({ effects, words });
  }

  private sizeOf({ key, form, title, step }: Amount, written: Written | boolean): number {
    if (typeof written === "boolean") return Number(written);
    if (form === "worth") return this.scope.money(written, { label: title, aside: true }).sum;
    // Odds measure XP.
    return this.scope.count(title, written, { aside: key !== "xp", step });
  }

  /** Counts a gain, or as much of a loss as the purse covers, and returns it. */
  private countCoins(wanted: Copper): Copper {
    const by = Math.max(wanted, -(worth(this.who.coins) + this.coinsAdded));
    this.coinsAdded += by;
    return by;
  }

  private gain(amount: Amount, wanted: number): void {
    const added = this.added.get(amount) ?? 0;
    const by = partAllowed(this.rule.holderOf(this.who, amount), amount, wanted, added);
    this.added.set(amount, added + by);
    if (by) this.happen(gainAmount(this.who, amount, by), `${verb(by)} ${describeAmount(amount, Math.abs(by))}`);
  }

  private gainOrLoseItem(item: Item): void {
    const supply = supplyIn(this.amounts, item);
    if (supply) this.gain(supply.amount, supply.by);
    else if (item.quantity > 0) this.happen([gainItem(this.who, item)], `gains ${describeItem(item)}`);
    else this.loseItem(item.name, -item.quantity);
  }

  private loseItem(name: string, max: number): void {
    const quantity = Math.min(max, this.inventory.count(name));
    for (const piece of quantity > 0 ? orThrow(this.inventory.take({ name, quantity })) : []) {
      this.happen([loseItem(this.who, piece)], `loses ${describeItem(piece)}`);
    }
  }

  private meet(attitude: Contact["attitude"]): void {
    const { who, contacts = who.contacts } = this;
    const contact = { name: madeUpName(contacts, who.name), attitude };
    this.contacts = withEntry(contacts, contact);
    const entry = this.rule.adapter.meet?.(this.play, contact) ?? contact;
    this.happen([put(who, "contacts", entry)], `makes a ${attitude} of ${contact.name}`);
  }
}
