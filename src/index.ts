import type * as z from "zod";
import { orThrow } from "./engine/refusal.ts";
import { type FreeRoll, freeRoll } from "./engine/run/free-roll.ts";
import { type Odds, oddsOf } from "./engine/run/odds.ts";
import { play, type Result, resultOf } from "./engine/run/run.ts";
import * as sheets from "./importers/index.ts";
import type * as all from "./rules/all.ts";
import { requestFor } from "./rules/index.ts";

export type { Roll } from "./engine/dice/dice.ts";
export { Refusal as RefusalError } from "./engine/refusal.ts";
export type { Change } from "./engine/sheet/changes.ts";
export type { Character } from "./engine/sheet/character.ts";
export type { FreeRoll, Odds, Result };

type AnyRuleset = (typeof all)[keyof typeof all];
type Schemas = { [Each in AnyRuleset as Each["id"]]: Each["sheet"] };

export type RulesetId = keyof Schemas;
/** A character as it comes back, with every default filled in. */
export type Sheet<R extends RulesetId> = z.output<Schemas[R]>;
/** A character as it goes in: only `name` is required. */
export type SheetInput<R extends RulesetId> = z.input<Schemas[R]>;

export interface DiceRequest {
  seed?: string;
  faces?: readonly number[];
}

export interface ActivityRequest<R extends RulesetId> extends DiceRequest {
  character?: SheetInput<R>;
  party?: readonly SheetInput<R>[];
  options?: Record<string, unknown>;
  repeat?: number;
  houseRules?: Record<string, unknown>;
}

/** The sheets come back in the field that they went in. */
export type ResultFor<R extends RulesetId, Request> = Result<Sheet<R>> &
  (Request extends { party: unknown } ? { party: Sheet<R>[] } : unknown) &
  (Request extends { character: unknown } ? { character: Sheet<R> } : unknown);

/** Does an activity. Throws a `RefusalError` if the request is malformed or the rules say no. */
export function resolve<R extends RulesetId, Request extends ActivityRequest<R>>(
  ruleset: R,
  activity: string,
  request: Request,
): ResultFor<R, Request> {
  const parsed = orThrow(requestFor(ruleset, activity, request));
  return resultOf(parsed, orThrow(play(parsed, parsed.diceInput))) as ResultFor<R, Request>;
}

/** The chances of the same request, without rolling it. */
export function odds<R extends RulesetId>(ruleset: R, activity: string, request: ActivityRequest<R>): Odds {
  return orThrow(oddsOf(orThrow(requestFor(ruleset, activity, request))));
}

/** Rolls dice notation, such as `2d20kh1+3`. */
export function roll(notation: string, dice?: DiceRequest): FreeRoll {
  return orThrow(freeRoll({ notation, ...dice }));
}

/** Reads the text of a character file from Shadowdarklings, Foundry, D&D Beyond, the 4e Character Builder or Interlude. */
export function importCharacter(text: string, options?: { ruleset?: RulesetId }): sheets.CharacterImport {
  return orThrow(sheets.importCharacter(text, options));
}

/** Reads a roll table from a spreadsheet, Markdown, Foundry, Roll20 or a PDF's text. `table` chooses among several. */
export function importTable(text: string, options?: { table?: number }): sheets.TableImport {
  return orThrow(sheets.importTable(text, options));
}

/** Reads a price list for the house rule `prices`. */
export function importPrices(
  text: string,
  options?: { ruleset?: RulesetId; words?: Record<string, string> },
): sheets.PriceImport {
  return orThrow(sheets.importPrices(text, options));
}
