import fc from "fast-check";
import { exampleRequest, jsonSchemaOf } from "../../src/present/catalogue.ts";
import { RULESETS } from "../../src/rules/index.ts";

export const ACTIVITIES = RULESETS.flatMap((ruleset) =>
  ruleset.activities.map((activity) => ({
    name: `${ruleset.id}/${activity.id}`,
    ruleset,
    activity,
    example: exampleRequest(ruleset, activity),
  })),
);

const ODD_NAMES = ["constructor", "<b>x</b>", "Qu’arkh", "x".repeat(120), "Rations", "dead", "arrested"];

function stringsIn(value) {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

function someOf(properties, words, required = []) {
  const fields = Object.entries(properties).map(([key, field]) => [key, valuesOf(field, words)]);
  return fc.record(Object.fromEntries(fields), { requiredKeys: required, noNullPrototype: true });
}

/** Values that mostly fit a JSON Schema, with its extremes, and names that the sample sheets know. */
function valuesOf(schema, words) {
  const { type, minimum = 0, maximum = 1000 } = schema;
  if (schema.control === "money") return fc.constantFrom(0, 0.29, 1, "5 cp", "3 gp 5 sp", 30, 100, "1,800 gp", 1e9);
  if (schema.control === "notation") return fc.constantFrom("1d8", "2d6-9", "1d1", "3");
  if (schema.control === "hex") return fc.constantFrom("0101", "0305", "0402", "0909");
  if (schema.const !== undefined) return fc.constant(schema.const);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.anyOf) return fc.oneof(...schema.anyOf.map((choice) => valuesOf(choice, words)));
  if (type === "boolean") return fc.boolean();
  if (type === "array")
    return fc.array(valuesOf(schema.items ?? {}, words), {
      minLength: schema.minItems ?? 0,
      maxLength: Math.max(3, schema.minItems ?? 0),
    });
  if (schema.properties) return someOf(schema.properties, words, schema.required);
  if (type === "object") {
    return fc.dictionary(
      valuesOf(schema.propertyNames ?? {}, words),
      valuesOf(schema.additionalProperties ?? {}, words),
      { maxKeys: 2, noNullPrototype: true },
    );
  }
  if (type === "integer" || type === "number") {
    const small = fc.integer({ min: -6, max: 20 }).map((value) => Math.max(minimum, Math.min(maximum, value)));
    return fc.oneof({ arbitrary: small, weight: 8 }, fc.constantFrom(minimum, maximum));
  }
  return fc.oneof({ arbitrary: fc.constantFrom(...words), weight: 5 }, fc.constantFrom(...ODD_NAMES));
}

function fewOf(properties, words) {
  const fields = Object.entries(properties).map(([key, field]) => valuesOf(field, words).map((value) => [key, value]));
  return fields.length === 0
    ? fc.constant({})
    : fc.array(fc.oneof(...fields), { maxLength: 3 }).map(Object.fromEntries);
}

/** The activity's example, with a few sheet fields, options and house rules replaced. */
export function requestsFor({ ruleset, activity }) {
  const words = stringsIn([ruleset.sample, activity.example]).filter(Boolean);
  const sheet = fewOf(jsonSchemaOf(ruleset.sheet).properties, words);
  return fc
    .record({
      party: fc.tuple(...ruleset.sample.map((sample) => sheet.map((fields) => ({ ...sample, ...fields })))),
      options: fewOf(jsonSchemaOf(activity.options).properties, words).map((some) => ({
        ...activity.example,
        ...some,
      })),
      houseRules: fc.oneof(fc.constant(undefined), fewOf(jsonSchemaOf(ruleset.houseRules).properties, words)),
      repeat: fc.constantFrom(undefined, undefined, 3),
      seed: fc.nat().map(String),
    })
    .map((request) => JSON.parse(JSON.stringify(request)));
}

/** Valid sheets of a rule set: its first sample, with a few fields replaced. */
export function sheetsFor(ruleset) {
  return fewOf(jsonSchemaOf(ruleset.sheet).properties, stringsIn(ruleset.sample).filter(Boolean).slice(0, 6))
    .map((fields) => ruleset.sheet.safeParse({ ...ruleset.sample[0], ...fields }).data)
    .filter(Boolean);
}
