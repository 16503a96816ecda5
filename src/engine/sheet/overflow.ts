import { LIMITS } from "../limits.ts";
import type { Ruleset } from "../run/ruleset.ts";
import { quoted, signed } from "../words.ts";
import { apply } from "./apply.ts";
import type { Character } from "./character.ts";
import type { Effect } from "./effects.ts";
import { formatMoney } from "./money.ts";

type CountedEffect = Extract<Effect, { amount: number }>;

function withAmount(effect: CountedEffect, amount: number): CountedEffect {
  if (effect.kind !== "item") return { ...effect, amount };
  return { ...effect, amount, item: { ...effect.item, quantity: Math.abs(amount) } };
}

/** The largest whole part of an amount that fits. Only the sheet's schema knows the bounds, so it is found by bisection. */
function partThatFits(effect: CountedEffect, draft: Character, ruleset: Ruleset): number {
  let fits = 0;
  let tooMuch = effect.amount;
  for (;;) {
    const middle = Math.trunc((fits + tooMuch) / 2);
    if (middle === fits || middle === tooMuch) return fits;
    if (apply(withAmount(effect, middle), { ...draft }, ruleset)) tooMuch = middle;
    else fits = middle;
  }
}

/** A value with all its parts, so that it can be entered by hand later. */
function inFull(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  const parts = Object.entries(value).filter(([, part]) => part !== undefined);
  return parts.map(([key, part]) => (key === "name" ? inFull(part) : `${key} ${inFull(part)}`)).join(", ");
}

function describeEffect(effect: Effect): string {
  const key = "key" in effect && effect.key !== undefined ? `${effect.key} ` : "";
  switch (effect.kind) {
    case "coins":
      return formatMoney(effect.amount);
    case "item":
      return inFull(effect.item);
    case "add":
      return key + signed(effect.amount);
    case "set":
      return key + inFull(effect.value);
    case "put":
      return inFull(effect.entry);
    case "drop":
      return `without ${quoted(effect.name)}`;
  }
}

/** Applies as much of an effect as fits, and describes what is left off the sheet. */
function applyInPart(effect: Effect, draft: Character, ruleset: Ruleset): string {
  if ("amount" in effect) {
    const part = partThatFits(effect, draft, ruleset);
    if (part !== 0) apply(withAmount(effect, part), draft, ruleset);
    return describeEffect(withAmount(effect, effect.amount - part));
  }
  // A full list must not save a character from a condition, so the oldest one makes room.
  if (effect.kind === "put" && effect.field === "conditions") {
    const [oldest, ...conditions] = draft.conditions;
    const trial = { ...draft, conditions };
    if (oldest !== undefined && !apply(effect, trial, ruleset)) {
      draft.conditions = trial.conditions;
      return oldest;
    }
  }
  return describeEffect(effect);
}

/**
 * Settles an effect that `apply` refused, when dice have been rolled and so it is too late to refuse.
 * What does not fit is added to the draft's notes if they have room. Returns a sentence for the summary.
 */
export function overflow(effect: Effect, draft: Character, ruleset: Ruleset): string {
  const title = ruleset.titles[effect.field];
  const leftOff = applyInPart(effect, draft, ruleset);
  const notes = [draft.notes, `No room in ${title}: ${leftOff}`].filter(Boolean).join("\n");
  const noted = notes.length <= LIMITS.notes;
  if (noted) draft.notes = notes;
  return `${draft.name}'s sheet has no room in ${title} for this${noted ? ", so it is in the notes" : ""}: ${leftOff}.`;
}
