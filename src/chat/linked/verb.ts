import * as z from "zod";
import { entryMessage } from "../../campaign/chat-links/entry-message.ts";
import type { Entry } from "../../campaign/contract.ts";
import { integer, listOf, name, text } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Message } from "../../present/messages/message.ts";
import { fill } from "../command/fill.ts";
import { findSlot } from "../command/slots.ts";
import type { Term } from "../command/terms.ts";
import type { Table } from "./table.ts";

interface Declaration<O extends z.ZodObject> {
  readonly id: string;
  /** At most 100 characters. */
  readonly summary: string;
  readonly example: string;
  readonly options: O;
  /** The option that goes without its name. An `entry` always can. */
  readonly main?: keyof z.input<O> & string;
  /** What its other pairs are, which `run` gets as `rest`. A whole sheet may also come as a file. Default: none. */
  readonly takes?: "sheet" | "fields" | "options";
  /** Only for sorting help: the campaign decides who may do what. */
  readonly gm?: boolean;
  run(table: Table, options: z.output<O>, rest: readonly Term[]): Promise<Message>;
}

/** A command of a linked channel that is no activity. */
export type Verb = Declaration<z.ZodObject>;

export function verb<O extends z.ZodObject>(declaration: Declaration<O>): Verb {
  return declaration as unknown as Verb;
}

export const entry = integer(1).meta({ title: "Entry", description: "Its number in the log." });
export const character = name.meta({ title: "Character", control: "member" });
export const characters = listOf(character).meta({ title: "Characters", description: "Default: everyone." });
export const reason = text.optional().meta({ title: "Reason" });
export const NOTHING = z.strictObject({});

/** Splits off the pairs that the verb doesn't name, each with the words that follow it. */
function ownAndRest({ id, options }: Verb, terms: readonly Term[]): [Term[], Term[]] {
  const [own, rest]: [Term[], Term[]] = [[], []];
  let current = own;
  for (const term of terms) {
    if (term.key !== undefined) current = findSlot({ title: id, options: options.shape }, term.key) ? own : rest;
    current.push(term);
  }
  return [own, rest];
}

export function perform(chosen: Verb, table: Table, typed: readonly Term[]): Promise<Message> {
  const { id, options, main, takes } = chosen;
  const number = options.shape.entry && typed[0]?.key === undefined && /^#?(\d+)$/.exec(typed[0]?.value ?? "")?.[1];
  const terms = number ? [{ key: "entry", value: number }, ...typed.slice(1)] : typed;
  const [own, rest] = takes ? ownAndRest(chosen, terms) : [terms, []];
  const filled = fill({ title: id, options: options.shape, main }, own);
  return chosen.run(table, orThrow(read(options, filled.options, "options")), rest);
}

/** An entry for the whole channel. Where a reply can be private, the GM is offered its secret part. */
export function posted({ delivery }: Table, made: Entry): Message {
  const message = entryMessage(made);
  if (!made.secret || made.revealed || !delivery.whispers) return message;
  return {
    ...message,
    // The line that was typed holds the secret dice.
    aside: delivery.echoes && made.dice === "table",
    offers: [...(message.offers ?? []), { label: "GM: see the secret", command: `show ${made.id}` }],
  };
}
