import type * as z from "zod";
import type { Dice } from "../dice/dice.ts";
import type { Chart } from "../hex/chart.ts";
import type { Refusal } from "../refusal.ts";
import type { Character } from "../sheet/character.ts";
import type { Effect } from "../sheet/effects.ts";
import type { Copper } from "../sheet/money.ts";
import type { House, HouseRules } from "./ruleset.ts";
import type { Rulings, ValuesOf } from "./rulings.ts";

/** An activity's options by name. Only that activity's own schema says what they hold. */
export type Options = Record<string, unknown>;

/** Time that passes in the world. */
export type Elapsed = Partial<Record<"days" | "hours" | "minutes", number>>;

/** A result's `time`: what elapsed, and the allowance that was spent under the name of its unit. */
export type Time = Elapsed & { [unit: string]: number | undefined };

/** An activity's own facts. Those named here mean the same in every rule set. */
export interface Details {
  /** Where an unfinished journey stands. Only the rule that wrote it can read it. */
  resume?: unknown;
  /** The hex in which a finished journey ended. */
  at?: string;
  /**
   * The last hex of the map in which a journey that has not arrived really was. Giving it up leaves the party there.
   */
  lastHex?: string;
  /** The hexes that the travellers know they have been in. If they are lost, the last is where they went astray. */
  known?: string[];
  /** The hours travelled so far on the day of arrival, if that day is not over. */
  hoursToday?: number;
  /** The GM's notes on the hexes that a journey entered. Players never get them. */
  notes?: { hex: string; place: string; text: string }[];
  /** What is needed to draw a journey. */
  chart?: Chart;
  [more: string]: unknown;
}

/** Names the options through which a journey is planned and continued. */
export interface JourneyOptions<Key extends string = string> {
  readonly from: Key;
  readonly to: Key;
  /** Instead of `to`: a number of hexes on no map, or the direction of the next hex. */
  readonly count: Key;
  readonly direction: Key;
  readonly map: Key;
  /** Takes the `details.hoursToday` of an earlier move on the same day. */
  readonly hoursToday: Key;
  /** Takes the `details.resume` of the unfinished journey. */
  readonly resume: Key;
  /** Gives up the unfinished journey. */
  readonly afresh: Key;
  /** Stops at each encounter. */
  readonly halt: Key;
}

/** What a rule can see. It changes nothing. */
export interface Scene<S extends Character = Character, O = Options, H = House> {
  /** The party's first member. */
  readonly actor: S;
  readonly party: readonly S[];
  readonly options: O;
  readonly house: H;
  /** The least allowance that anyone who takes part has left. Where none is enforced, it is `Infinity`. */
  readonly allowanceLeft: number;
}

export interface Play<S extends Character = Character, O = Options, H = House> extends Scene<S, O, H> {
  readonly dice: Dice;
  /** In a campaign, the names of the options that the GM gave. */
  readonly gmOptions?: readonly string[];
  /** Adds a sentence to the summary, once however often it is said. */
  note(sentence: string): void;
}

/** What `quote` settles before any die. It may hold anything else that `resolve` needs. */
export interface Plan {
  /** The actor's, or one for each member. The runner checks and collects it before `resolve`. */
  readonly cost?: Copper | readonly Copper[];
  /** Adds advice to the refusal, if someone can't pay. */
  readonly ifShort?: (refusal: Refusal) => Refusal;
  /** The allowance that this takes from each who takes part. Default: the activity's `spends`. */
  readonly spends?: number;
  /** Prices that the player asserts, which a campaign's GM approves. */
  readonly claims?: readonly string[];
  /** Sentences for the end of the summary. */
  readonly notes?: readonly string[];
  /** What a campaign allows once a day, in words that follow "has already", such as "foraged". */
  readonly once?: string;
  /** The project that this works on, which a campaign may share among characters. */
  readonly project?: string;
  /** It runs an activity that is `secret`. */
  readonly secret?: boolean;
  readonly [more: string]: unknown;
}

export interface Narration {
  readonly summary: string;
  readonly details?: Details;
  /** A line for each turn or day. */
  readonly story?: readonly string[];
  /** What players are told instead, while the secret rolls are the GM's alone. Only a campaign asks. */
  readonly veiled?: () => Veiled;
}

export interface Veiled extends Omit<Narration, "veiled"> {
  readonly outcome: string;
}

export interface Resolution {
  readonly outcome: string;
  readonly effects: readonly Effect[];
  /** Those of the effects that would give a secret outcome away. A campaign holds them back until the GM reveals it. */
  readonly secretEffects?: readonly Effect[];
  /** The time that passes. It has no bearing on how much allowance is spent. */
  readonly time?: Elapsed;
  /** The work is done, so `repeat` stops. */
  readonly finished?: boolean;
  /** Amounts besides coins and XP whose odds are worth knowing, such as days or progress. */
  readonly measures?: Readonly<Record<string, number>>;
  /** Puts it in words. Called before the effects are applied, and never for odds. */
  tell(): Narration;
}

/** The options and house rules of a request, as a roll link stores them. */
export interface LinkedInput<H = HouseRules> {
  readonly options: Options;
  readonly houseRules: Partial<H>;
}

export interface ActivityDeclaration<S extends Character, O extends z.ZodObject, R extends Rulings, H, P extends Plan> {
  readonly id: string;
  readonly title: string;
  /** The rule in one sentence of at most 100 characters. */
  readonly summary: string;
  /** The rule in full, a paragraph each, with its † and ‡ marks. */
  readonly rules: readonly string[];
  readonly outcomes: readonly string[];
  /** Who takes part: the actor (default), every member, or the actor on behalf of other members. */
  readonly who?: "actor" | "party" | "actor-for-others";
  /** Where a campaign allows it. Default: anywhere. `downtime` is any place, once the GM has opened downtime. */
  readonly place?: "anywhere" | "downtime" | "town" | "road";
  /** The allowance that it takes from each who takes part. Default: none. If `quote` decides, give the least. */
  readonly spends?: number;
  /** The house rule that replaces `spends`. */
  readonly spendsBy?: keyof R & string;
  /**
   * A custom activity with the same id replaces this one. If a chat command names no rule set, another rule set's
   * activity with this id is preferred.
   */
  readonly replaceable?: boolean;
  /** In a campaign only the GM may do it. */
  readonly gm?: boolean;
  /** In a campaign a player may not roll it, because it is a check that the GM makes. */
  readonly gmRolls?: boolean;
  /** In a campaign a player's request waits for the GM, because it lets time pass. */
  readonly asksGm?: "always" | "outside-downtime";
  /** In a campaign, everyone who travels with the actor takes part. */
  readonly together?: boolean;
  /** In a campaign the GM may do it for nobody, and the sheet that it is given stands for "The party". */
  readonly impersonal?: boolean;
  /** The option that lists loot. In a campaign, what a group finds goes to its stash. */
  readonly loot?: keyof z.input<O> & string;
  /** It buys or sells, so in a campaign it needs a place that has a shop. */
  readonly shop?: boolean;
  /** It moves the party across the map. */
  readonly journey?: JourneyOptions<keyof z.input<O> & string>;
  /** In a campaign the GM writes its findings afterwards. */
  readonly findings?: boolean;
  /** In a campaign its outcomes, its odds and what it does to a sheet are for the GM only. */
  readonly secret?: boolean;
  /** What players may read of the `rules` of a secret activity. */
  readonly openRules?: readonly string[];
  readonly options: O;
  /** The option that chat takes without its name. */
  readonly main?: keyof z.input<O> & string;
  /** Options that work for the rule set's sample party, for docs, forms and benchmarks. */
  readonly example: z.input<O>;
  readonly rulings?: R;
  /** Whether one turn with these options may take more CPU time than the Worker has. Default: no. */
  isHeavy?(options: z.output<O>): boolean;
  /** Options that replace the request's when odds are worked out. */
  readonly oddsOptions?: Partial<z.output<O>>;
  /** Sampled odds take at least this many samples, whatever they cost. */
  readonly minSamples?: number;
  /**
   * Sees no dice, so nobody can back out after a bad roll. Odds quote one request many times, and
   * pass the first plan as `earlier`, so that work that depends on the options alone can be reused.
   */
  quote?(scene: Scene<S, z.output<O>, H & ValuesOf<R>>, earlier?: Plan): P | Refusal;
  /** Cannot refuse, and changes nothing itself: it returns effects. */
  resolve(play: Play<S, z.output<O>, H & ValuesOf<R>>, plan: P): Resolution;
  /** Cuts bulky input down to what replaying this result needs. */
  slim?(linked: LinkedInput<H>, details: Details): LinkedInput;
}

export type Activity = ActivityDeclaration<Character, z.ZodObject, Rulings, House, Plan>;

export type Declare<S extends Character, H> = <
  O extends z.ZodObject,
  R extends Rulings = Record<never, never>,
  P extends Plan = Plan,
>(
  declaration: ActivityDeclaration<S, O, R, H, P>,
) => Activity;

/** Gives a rule set its `activity()`, typed by its sheet and the house rules that all its activities see. */
export function declareFor<S extends Character, H = unknown>(): Declare<S, H> {
  return (declaration) => declaration as unknown as Activity;
}

export function spendsOf({ spends = 0, spendsBy }: Pick<Activity, "spends" | "spendsBy">, house: House): number {
  const ruled = spendsBy && house[spendsBy];
  return typeof ruled === "number" ? ruled : spends;
}

/** Those whose time an activity takes. */
export function takingPart<T>(activity: Activity, party: readonly T[]): readonly T[] {
  return activity.who === "party" ? party : party.slice(0, 1);
}
