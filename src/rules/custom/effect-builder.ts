import { hasNamed, withEntry } from "../../engine/names.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Play } from "../../engine/run/activity.ts";
import type { Character, Contact, Item } from "../../engine/sheet/character.ts";
import {
  addAt,
  drop,
  type Effect,
  gainCoins,
  gainItem,
  gainRations,
  gainXp,
  loseItem,
  payCoins,
  put,
} from "../../engine/sheet/effects.ts";
import { describeItem, isRations, Pack, rationsIn } from "../../engine/sheet/items.ts";
import { type Coin, type Copper, formatMoney, percentOf, worth } from "../../engine/sheet/money.ts";
import { capitalised, counted } from "../../engine/words.ts";
import { workingName } from "../common/working-names.ts";
import { readCoins, type Written } from "./amounts.ts";
import type { Consequences, Definition, Kit } from "./definition.ts";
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
  private readonly change = { xp: 0, cp: 0, hp: 0, rations: 0 };
  private readonly pack: Pack<Item>;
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
    this.pack = new Pack(play.actor);
  }

  /** Takes what the attempt uses up. It comes first. The runner has already collected the `price`. */
  pay(price: Copper, { items = [], ...amounts }: Definition["uses"] = {}): void {
    const { xp, rations } = amounts;
    const used = items.map(({ name, quantity = 1 }) => ({ name, quantity: -quantity }));
    this.add({ xp: xp && -xp, rations: rations && -rations, items: used });
    this.costs.push(...this.effects);
    if (price > 0) this.costWords.push(`pays ${formatMoney(price)}`);
    this.costWords.push(...this.words.splice(0).map((words) => words.replace(/^loses/, "uses")));
  }

  /** Pays for days that were not known before the rolls, as far as the purse goes. */
  liveFor(days: number): void {
    const paid = -this.move("cp", -(this.kit.days?.costOfLiving(this.who, days) ?? 0), worth(this.who.coins));
    if (paid <= 0) return;
    const payment = payCoins(this.who, paid);
    this.effects.push(payment);
    this.costs.push(payment);
    this.costWords.push(`pays ${formatMoney(paid)} for ${counted(days, "further day")} of living`);
  }

  /** Dice are rolled in this order, which the docs promise to those who type theirs in. */
  add(given: Consequences): void {
    const { who, kit, scope } = this;
    if (given.xp !== undefined) this.xp(scope.amountOf("XP", given.xp, false));
    if (given.coins !== undefined) {
      const coins = orThrow(readCoins(given.coins));
      this.coins(scope.sizeOf(`Coins, in ${coins.coin}`, coins, false), coins.coin);
    }
    if (given.losePercent) this.coins(-percentOf(worth(who.coins) + this.change.cp, given.losePercent));
    if (given.hp !== undefined) this.hp(scope.amountOf("HP", given.hp));
    if (given.rations !== undefined) this.rations(scope.amountOf("Rations", given.rations, true, 0.5));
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
    const fields = kit.more?.fields;
    for (const field in fields) {
      const written = given[field] as Written | boolean | undefined;
      if (!written) continue;
      const amount = written === true ? 1 : scope.amountOf(capitalised(field), written);
      this.sums[field] = (this.sums[field] ?? 0) + amount;
    }
  }

  /** Adds what only this rule set has, once all is counted. */
  close(): void {
    const { effects = [], words = [] } = this.kit.more?.apply(this.who, this.sums) ?? {};
    this.effects.push(...effects);
    this.words.push(...words);
  }

  private enact(effect: Effect, words: string | false): void {
    this.effects.push(effect);
    if (words) this.words.push(words);
  }

  private move(field: keyof EffectBuilder["change"], amount: number, held: number, max = Infinity): number {
    const now = held + this.change[field];
    const moved = amount < 0 ? -Math.min(-amount, Math.max(now, 0)) : Math.min(amount, Math.max(max - now, 0));
    this.change[field] += moved;
    return moved;
  }

  private xp(amount: number): void {
    const moved = this.move("xp", amount, this.who.xp);
    if (moved) this.enact(gainXp(this.who, moved), `${verb(moved)} ${Math.abs(moved)} XP`);
  }

  coins(amount: number, largest?: Coin): void {
    const moved = this.move("cp", amount, worth(this.who.coins));
    if (moved) this.enact(gainCoins(this.who, moved, largest), `${verb(moved)} ${formatMoney(Math.abs(moved))}`);
  }

  private hp(amount: number): void {
    const moved = this.move("hp", amount, this.rested.hp.current, this.rested.hp.max);
    if (moved) this.enact(addAt(this.who, "hp", "current", moved), `${verb(moved)} ${Math.abs(moved)} HP`);
  }

  private rations(amount: number): void {
    const moved = this.move("rations", amount, this.rested.rations);
    if (moved) this.enact(gainRations(this.who, moved), `${verb(moved)} ${counted(Math.abs(moved), "ration")}`);
  }

  private item(item: Item): void {
    if (isRations(item.name)) this.rations(item.quantity * rationsIn(item.name));
    else if (item.quantity > 0) this.enact(gainItem(this.who, item), `gains ${describeItem(item)}`);
    else this.lose(item.name, -item.quantity);
  }

  private lose(name: string, max: number): void {
    const { who, pack } = this;
    const quantity = Math.min(max, pack.count(name));
    for (const piece of quantity > 0 ? orThrow(pack.take({ name, quantity }, "")) : []) {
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
