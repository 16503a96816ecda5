import * as z from "zod";
import type { RolledToday } from "../dice/dice.ts";
import { type DiceInput, freshSeed } from "../dice/sources.ts";
import { listOf } from "../input/fields.ts";
import { read } from "../input/input.ts";
import { LIMITS } from "../limits.ts";
import { didYouMean, hasNamed, sameName } from "../names.ts";
import { isRecord } from "../records.ts";
import { malformed, pastLimit, Refusal } from "../refusal.ts";
import type { Character } from "../sheet/character.ts";
import { withCounters } from "../sheet/counters.ts";
import { quoted } from "../words.ts";
import type { Activity, Options, Plan } from "./activity.ts";
import type { House, HouseRules, Ruleset, SheetInput } from "./ruleset.ts";

/** What each turn of a `repeat` changes, and hands to the next. */
export interface BetweenTurns {
  readonly party: readonly Character[];
  /** What each member has done on this day of a campaign. */
  readonly today?: readonly RolledToday[];
  /** The allowance that each member has left, where a campaign enforces it. */
  readonly allowances?: readonly number[];
}

/** An activity with checked input, ready to be quoted or played, or to have its odds worked out. */
export interface ActivityInput extends BetweenTurns {
  readonly ruleset: Ruleset;
  readonly activity: Activity;
  readonly options: Options;
  readonly house: House;
  readonly repeat?: number;
  /** In a campaign, the names of the options that the GM gave. */
  readonly gmOptions?: readonly string[];
  /** A campaign keeps the secret effects of an activity off the sheets, except for those on projects. */
  readonly withholdsSecrets?: boolean;
  /** The plan of an earlier quote of this same input. */
  readonly earlierPlan?: Plan;
}

/** A request without a campaign, once it has been checked. */
export interface ParsedRequest extends ActivityInput {
  /** It came with `character`, not `party`. */
  readonly alone: boolean;
  readonly diceInput: DiceInput;
  readonly typedOptions: Options;
  readonly houseRules: HouseRules | undefined;
}

export const diceFields = {
  seed: z.string().max(LIMITS.seed).optional().meta({
    description: "Any text. The same request and seed give the same result. Absent: a random one is drawn.",
  }),
  faces: listOf(z.int(), LIMITS.faces).optional().meta({
    description: "Instead of a seed: dice rolled at the table, used in order.",
  }),
};

export const repeatField = z.int().min(1).optional().meta({
  maximum: LIMITS.repeat,
  description: "Do it again on the updated sheet, up to this many times in all.",
});

const requestSchema = z.strictObject({
  character: z.unknown().optional(),
  party: listOf(z.unknown(), LIMITS.party).min(1).optional(),
  options: z.unknown().optional(),
  ...diceFields,
  repeat: repeatField,
  houseRules: z.unknown().optional(),
});

export function readDiceInput({ seed, faces }: { seed?: string; faces?: number[] }): DiceInput | Refusal {
  if (faces === undefined) return { seed: seed ?? freshSeed() };
  return seed === undefined ? { faces } : malformed("seed-and-faces", "Give a seed or faces, not both.", "faces");
}

export function checkRepeat(repeat: number | undefined): Refusal | undefined {
  return (repeat ?? 1) > LIMITS.repeat ? pastLimit(`repeat is at most ${LIMITS.repeat}.`, "repeat") : undefined;
}

export function readHouseRules(ruleset: Ruleset, typed: unknown): HouseRules | Refusal {
  return read(ruleset.houseRules, typed, "houseRules");
}

export function houseOf(ruleset: Ruleset, houseRules: HouseRules | undefined): House {
  if (!houseRules) return ruleset.defaultHouse;
  const house: HouseRules = { ...ruleset.defaultHouse };
  for (const key in houseRules) house[key] = houseRules[key] ?? house[key];
  return house;
}

/** The fields that a typed sheet leaves to the house rules, with the values that those rules give. */
export function leftToHouse(ruleset: Ruleset, house: House, typed: SheetInput): SheetInput {
  const given = Object.keys(typed).filter((key) => typed[key] !== null && typed[key] !== undefined);
  const absent = ruleset.sheetDefaults.filter((field) => !hasNamed(given, field));
  return Object.fromEntries(absent.map((field) => [field, house[field]]));
}

export function readSheet(ruleset: Ruleset, house: House, typed: unknown, root = "character"): Character | Refusal {
  const sheet = read(ruleset.sheet, typed, root);
  if (sheet instanceof Refusal || house === ruleset.defaultHouse) return sheet;
  return withCounters({ ...sheet, ...leftToHouse(ruleset, house, isRecord(typed) ? typed : {}) }, house);
}

/** The rule set's own activities and those that the house rules add. */
export function activitiesOf(ruleset: Ruleset, house: House): Activity[] {
  const custom = ruleset.custom?.activities(house) ?? [];
  const isReplaced = ({ id, replaceable }: Activity): boolean =>
    Boolean(replaceable) && custom.some((own) => sameName(own.id, id));
  return [...ruleset.activities.filter((activity) => !isReplaced(activity)), ...custom];
}

export function findActivity(ruleset: Ruleset, house: House, id: string): Activity | Refusal {
  const own = ruleset.activities.find((activity) => activity.id === id);
  if (own && !own.replaceable) return own;
  const all = activitiesOf(ruleset, house);
  const found = all.find((activity) => sameName(activity.id, id));
  if (found) return found;
  const advice = didYouMean(
    id,
    all.map((activity) => activity.id),
  );
  return new Refusal(404, "unknown-activity", `${ruleset.title} has no activity ${quoted(id)}.${advice}`, "activity");
}

export function parseRequest(ruleset: Ruleset, activityId: string, typed: unknown): ParsedRequest | Refusal {
  const request = read(requestSchema, typed);
  if (request instanceof Refusal) return request;
  const { repeat } = request;
  const houseRules = request.houseRules == null ? undefined : readHouseRules(ruleset, request.houseRules);
  if (houseRules instanceof Refusal) return houseRules;
  const house = houseOf(ruleset, houseRules);
  const activity = findActivity(ruleset, house, activityId);
  if (activity instanceof Refusal) return activity;

  const alone = request.party === undefined;
  if (alone === (request.character == null)) {
    return alone
      ? malformed("missing-field", "Send a character, or a party.", "character")
      : malformed("character-and-party", "Send a character or a party, not both.", "party");
  }
  const party: Character[] = [];
  for (const member of request.party ?? [request.character]) {
    const sheet = readSheet(ruleset, house, member, alone ? "character" : `party.${party.length}`);
    if (sheet instanceof Refusal) return sheet;
    party.push(sheet);
  }

  const typedOptions = (request.options ?? {}) as Options;
  const options = read(activity.options, typedOptions, "options");
  if (options instanceof Refusal) return options;
  const diceInput = readDiceInput(request);
  if (diceInput instanceof Refusal) return diceInput;
  return (
    checkRepeat(repeat) ?? {
      ruleset,
      activity,
      party,
      options,
      house,
      repeat,
      alone,
      diceInput,
      typedOptions,
      houseRules,
    }
  );
}
