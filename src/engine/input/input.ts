import type * as z from "zod";
import { didYouMean, findNamed, fold } from "../names.ts";
import { malformed, pastLimit, Refusal } from "../refusal.ts";
import { clipped, grouped, listed, quoted } from "../words.ts";
import { keysAt } from "./schemas.ts";
import { tidy } from "./tidy.ts";

type Issue = z.core.$ZodIssue;

const KINDS: Record<string, string> = {
  int: "a whole number",
  number: "a number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

// Keys that mean a known one, though they look nothing like it.
const SYNONYMS: Record<string, readonly string[]> = {
  coins: ["gold", "silver", "copper", "money", "purse", "gp", "sp", "cp"],
  gp: ["gold"],
  sp: ["silver"],
  cp: ["copper"],
  items: ["gear", "inventory", "equipment"],
  hp: ["hitpoints", "health"],
  xp: ["experience"],
  cost: ["price", "value"],
  quantity: ["qty", "count", "amount"],
  stats: ["modifiers", "abilities", "scores"],
  modifiers: ["stats", "abilities", "scores"],
};

function fieldOf(root: string, path: readonly PropertyKey[]): string {
  return [root, ...path.map((step) => clipped(String(step), 60))].filter(Boolean).join(".");
}

function unknownKey(schema: z.ZodType, root: string, path: readonly PropertyKey[], key: string): Refusal {
  const known = keysAt(schema, path);
  const field = fieldOf(root, [...path, key]);
  const short = clipped(key, 60);
  const twin = findNamed(known, short);
  if (twin) return malformed("unknown-key", `${quoted(key)} and "${twin}" are the same field. Give it once.`, field);
  const meant = known.filter((candidate) => SYNONYMS[candidate]?.includes(fold(short)));
  const advice = didYouMean(key, meant.length > 0 ? meant : known) || " It takes none.";
  return malformed(
    "unknown-key",
    `${fieldOf(root, path) || "The request"} has no field ${quoted(key)}.${advice}`,
    field,
  );
}

export function newerVersion(found: number, known: number, field = "version"): Refusal {
  const detail = `This is format ${found}, from a newer Interlude. This one reads format ${known}: update it.`;
  return malformed("newer-version", detail, field);
}

function explain(schema: z.ZodType, root: string, issue: Issue): Refusal {
  const field = fieldOf(root, issue.path) || undefined;
  const subject = field ?? "The request";
  const invalid = (need: string): Refusal => malformed("invalid-value", `${subject} ${need}.`, field);
  if (issue.input === undefined && field && issue.code.startsWith("invalid_")) {
    return malformed("missing-field", `${subject} is required.`, field);
  }
  switch (issue.code) {
    case "unrecognized_keys":
      return unknownKey(schema, root, issue.path, issue.keys[0] ?? "");
    case "invalid_type": {
      const keys = field && issue.expected === "object" ? keysAt(schema, issue.path) : [];
      const holding = keys.length > 0 && keys.length <= 6 ? ` with ${listed(keys)}` : "";
      return invalid(`must be ${KINDS[issue.expected] ?? issue.expected}${holding}`);
    }
    case "not_multiple_of":
      return invalid(`must be a multiple of ${issue.divisor}`);
    case "invalid_value":
      if (
        issue.path.at(-1) === "version" &&
        typeof issue.input === "number" &&
        issue.input > Number(issue.values.at(-1))
      ) {
        return newerVersion(issue.input, Number(issue.values.at(-1)), field);
      }
      return invalid(`must be ${listed(issue.values.map(String), "or")}`);
    case "too_small":
      if (issue.origin === "int") return invalid("is far too small");
      if (issue.origin === "number")
        return invalid(`must be ${issue.inclusive === false ? "more than" : "at least"} ${issue.minimum}`);
      if (issue.minimum === 1) return invalid("cannot be empty");
      return invalid(`needs at least ${issue.minimum} ${issue.origin === "string" ? "characters" : "entries"}`);
    case "too_big": {
      const max = grouped(Number(issue.maximum));
      if (issue.origin === "array") return pastLimit(`${subject} holds at most ${max} entries.`, field);
      if (issue.origin === "string") return pastLimit(`${subject} is at most ${max} characters long.`, field);
      return invalid(
        issue.origin === "int"
          ? "is far too large"
          : `must be ${issue.inclusive === false ? "less than" : "at most"} ${max}`,
      );
    }
    case "invalid_key":
    case "invalid_union": {
      const attempts = issue.code === "invalid_key" ? [issue.issues] : issue.errors;
      const closest = attempts.flat().find((inner) => inner.code !== "invalid_type" || inner.path.length > 0);
      if (closest) return explain(schema, root, { ...closest, path: [...issue.path, ...closest.path] });
      const kinds = attempts.flat().map((inner) => ("expected" in inner && KINDS[inner.expected]) || "");
      return invalid(kinds.length > 0 ? `must be ${listed(kinds, "or")}` : "is not one of the known forms");
    }
    case "custom": {
      const { status = 400, code = "invalid-value" } = issue.params ?? {};
      return new Refusal(status, code, `${subject}: ${issue.message}`, field);
    }
    default:
      return malformed("invalid-value", `${subject}: ${issue.message}.`, field);
  }
}

/** The one way that outside input meets a schema. `root` is the input's place in the request. */
export function read<T extends z.ZodType>(schema: T, input: unknown, root = ""): z.output<T> | Refusal {
  const clean = schema.safeParse(input);
  if (clean.success) return clean.data;
  const tidied = schema.safeParse(tidy(schema, input), { reportInput: true });
  if (tidied.success) return tidied.data;
  // A misspelt key also makes its field missing, and the spelling is the cause.
  const { issues } = tidied.error;
  return explain(schema, root, issues.find((issue) => issue.code === "unrecognized_keys") ?? (issues[0] as Issue));
}
