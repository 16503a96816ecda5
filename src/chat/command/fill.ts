import { metaOf, type Schema } from "../../engine/input/schemas.ts";
import { findNamed, sameName } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { quoted, signed } from "../../engine/words.ts";
import { choicesOf, typeOf } from "./shapes.ts";
import { type Form, findSlot, type Slot, slotIn, unknownName } from "./slots.ts";
import { badCommand, type Term, typedValue } from "./terms.ts";
import { valueFor } from "./values.ts";

/** A command's values, sorted into the parts of a request. */
interface Filled {
  readonly options: Fields;
  readonly request: Fields;
  readonly houseRules: Fields;
  /** Each further `name=` starts another. */
  readonly sheets: Fields[];
}

interface Answer {
  readonly slot: Slot;
  text: string;
  /** Words that follow may be part of it. */
  open: boolean;
}

const ONE_WORD = new Set(["number", "boolean", "literal"]);

function mayBeText({ schema }: Slot): boolean {
  return ["string", "array"].includes(typeOf(schema));
}

function answerOf(slot: Slot, { value, closed }: Term): Answer {
  const chosen = findNamed(choicesOf(slot.schema), value) !== undefined;
  return { slot, text: value, open: !closed && !chosen && !ONE_WORD.has(typeOf(slot.schema)) };
}

/** A word that sets an option by itself: a yes-or-no option's name, or a choice that only one option has. */
export function switchOf({ options, request }: Form, typed: string): Answer | undefined {
  const word = typed.replace(/^-+/, "");
  const named = slotIn("options", options, word) ?? slotIn("request", request ?? {}, word);
  if (named && typeOf(named.schema) === "boolean") return { slot: named, text: "yes", open: false };
  const [only, another] = Object.keys(options).filter((key) => findNamed(choicesOf(options[key] as Schema), word));
  return only && !another ? { slot: slotIn("options", options, only) as Slot, text: word, open: false } : undefined;
}

/** "luck" and "disadvantage" name their option, while a choice such as "poison" is as likely to be text. */
function namesOption({ slot, text }: Answer): boolean {
  return text === "yes" || text.toLowerCase().endsWith(slot.name);
}

/** "Elvish luck" could be a skill, or a skill and a switch. "Vial of poison" is plainly a name. */
function checkLastWord(form: Form, { text, open }: Answer): void {
  const word = open && text.includes(" ") ? text.slice(text.lastIndexOf(" ") + 1) : "";
  const flag = word && switchOf(form, word);
  if (!flag || !namesOption(flag)) return;
  throw badCommand(
    `${quoted(word)} could be an option or part of ${quoted(text)}. Write ${flag.slot.name}=${flag.text}, or put the whole in quotes.`,
  );
}

/** No ability modifier is this high in ordinary play, and most ability scores are. */
const LOWEST_LIKELY_SCORE = 8;

/** Refuses `con=14` where the sheet holds modifiers, because the player probably typed a score. */
function checkModifiers({ slot, text }: Answer): void {
  // JSON has no plus sign to tell the two apart with.
  if (slot.part !== "sheet" || slot.path[0] !== "modifiers" || text.startsWith("{")) return;
  for (const [, ability = slot.name, digits] of text.matchAll(/(?:^|(\p{L}+)[\s=:]+)(\d+)/gu)) {
    const score = Number(digits);
    if (score < LOWEST_LIKELY_SCORE) continue;
    throw badCommand(
      `These rules use modifiers, and ${ability}=${score} looks like a score. For a score of ${score}, write ${ability}=${signed(Math.floor((score - 10) / 2))}. If you mean the modifier, write ${ability}=+${score}.`,
    );
  }
}

function answersOf(form: Form, terms: readonly Term[]): Answer[] {
  const main = form.main === undefined ? undefined : slotIn("options", form.options, form.main);
  let wanted = terms.some(({ key }) => key && main && sameName(key, main.name)) ? undefined : main;
  const answers: Answer[] = [];
  for (const term of terms) {
    const last = answers.at(-1);
    if (term.key !== undefined) {
      const slot = findSlot(form, term.key);
      if (!slot) throw unknownName(form, term.key);
      answers.push(answerOf(slot, term));
      continue;
    }
    const flag = term.closed ? undefined : switchOf(form, term.value);
    const inText = last?.open && !["money", "notation"].includes(metaOf(last.slot.schema).control ?? "");
    if (flag && !inText && !(wanted && mayBeText(wanted) && !namesOption(flag))) {
      answers.push(flag);
      if (flag.slot.name === wanted?.name) wanted = undefined;
    } else if (last?.open && !term.closed) {
      if (wanted && inText) {
        const both = typedValue(`${last.text} ${term.value}`);
        throw badCommand(
          `${quoted(term.value)} could be the ${wanted.name} or part of ${last.slot.name}. Write ${wanted.name}=${typedValue(term.value)} or ${last.slot.name}=${both}.`,
        );
      }
      last.text += ` ${term.value}`;
    } else if (wanted) {
      answers.push(answerOf(wanted, term));
      wanted = undefined;
    } else {
      const why = main ? `, as it already has its ${main.name}` : "";
      throw badCommand(`${form.title} has no place for ${quoted(term.value)}${why}. Write options as name=value.`);
    }
  }
  return answers;
}

function place(target: Fields, [step, ...rest]: readonly string[], value: unknown, name: string): void {
  const key = step as string;
  const held = Object.hasOwn(target, key) ? target[key] : undefined;
  if (rest.length > 0 && (held === undefined || isRecord(held))) {
    target[key] = held ?? {};
    place(target[key] as Fields, rest, value, name);
  } else if (held === undefined) target[key] = value;
  else if (Array.isArray(held) && Array.isArray(value)) target[key] = held.concat(value);
  else throw badCommand(`${name} is given twice.`);
}

export function fill(form: Form, terms: readonly Term[]): Filled {
  const filled: Filled = { options: {}, request: {}, houseRules: {}, sheets: [{}] };
  for (const answer of answersOf(form, terms)) {
    const { name, part, path, schema } = answer.slot;
    if (answer.text === "" && answer.open) throw badCommand(`${name}= needs a value.`);
    checkLastWord(form, answer);
    checkModifiers(answer);
    if (part === "sheet" && path[0] === "name" && filled.sheets.at(-1)?.name !== undefined) filled.sheets.push({});
    const target = part === "sheet" ? (filled.sheets.at(-1) as Fields) : filled[part];
    place(target, path, valueFor(schema, answer.text), name);
  }
  return filled;
}
