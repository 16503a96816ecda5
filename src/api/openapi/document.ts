import * as z from "zod";
import { LIMITS } from "../../engine/limits.ts";
import { diceFields, repeatField } from "../../engine/run/request.ts";
import { capitalised } from "../../engine/words.ts";
import type { Endpoint } from "../../http/endpoint.ts";
import {
  type ActivityEntry,
  exampleRequest,
  type JsonSchema,
  jsonSchemaOf,
  type RulesetEntry,
} from "../../present/catalogue.ts";
import { ANSWERS, ref } from "./schemas.ts";

type Json = Record<string, unknown>;

const common = jsonSchemaOf(z.object({ ...diceFields, repeat: repeatField })).properties;

function object(properties: JsonSchema["properties"]): JsonSchema {
  return { type: "object", properties };
}

function responses(description: string, schema: JsonSchema = {}, status = 200): Json {
  return {
    [status]: { description, content: { "application/json": { schema } } },
    default: { $ref: "#/components/responses/Problem" },
  };
}

function operationId(...words: string[]): string {
  const [first, ...rest] = words.join(" ").match(/[a-z0-9]+/gi) ?? [];
  return first + rest.map(capitalised).join("");
}

function sheetsOf({ id }: RulesetEntry): Record<string, JsonSchema> {
  const character = ref(`${capitalised(id)}Character`);
  const description = "Its first member leads.";
  return { character, party: { type: "array", items: character, description, minItems: 1, maxItems: LIMITS.party } };
}

function activityPaths(ruleset: RulesetEntry, activity: ActivityEntry): [string, Json][] {
  const path = `/v1/${ruleset.id}/${activity.id}`;
  const requestBody = { $ref: `#/components/requestBodies/${operationId(ruleset.id, activity.id)}` };
  const shared = { tags: [ruleset.title], requestBody };
  const result = {
    allOf: [ref("Result"), object({ outcome: { enum: [...activity.outcomes] }, ...sheetsOf(ruleset) })],
  };
  const post = {
    ...shared,
    operationId: operationId(ruleset.id, activity.id),
    summary: activity.summary,
    description: activity.rules.join("\n\n"),
    responses: responses("The result, with the sheets updated.", result),
  };
  const odds = {
    ...shared,
    operationId: operationId(ruleset.id, activity.id, "odds"),
    summary: `The odds of ${activity.id}`,
    responses: responses("The chances.", ref("Odds")),
  };
  return [
    [path, { post }],
    [`${path}/odds`, { post: odds }],
  ];
}

function activityBody(ruleset: RulesetEntry, activity: ActivityEntry): [string, Json] {
  const houseRules = ref(`${capitalised(ruleset.id)}HouseRules`);
  const schema = {
    ...object({ ...sheetsOf(ruleset), options: activity.options, ...common, houseRules }),
    additionalProperties: false,
  };
  const content = { "application/json": { schema, example: exampleRequest(ruleset, activity) } };
  return [operationId(ruleset.id, activity.id), { required: true, content }];
}

function rulesetSchemas({ id, character, houseRules }: RulesetEntry): [string, JsonSchema][] {
  const rulings = houseRules.map((rule) => [
    rule.id,
    { ...rule.schema, title: rule.title + rule.mark, default: rule.default },
  ]);
  return [
    [`${capitalised(id)}Character`, character],
    [`${capitalised(id)}HouseRules`, { ...object(Object.fromEntries(rulings)), additionalProperties: false }],
  ];
}

function describe({ method, path, tag, summary, description, key, query, body, example, ...answer }: Endpoint): Json {
  const schema = { type: "string" };
  const content =
    body === "file"
      ? { "application/octet-stream": {} }
      : body && { "application/json": { schema: jsonSchemaOf(body), example } };
  return {
    operationId: operationId(method, path.replace(/^\/v1/, "")),
    tags: [tag],
    summary,
    description: [description, key && `Key: ${key}.`].filter(Boolean).join("\n\n") || undefined,
    security: key ? [{ key: [] }] : undefined,
    parameters: [
      ...[...path.matchAll(/{(\w+)}/g)].map(([, name]) => ({ name, in: "path", required: true, schema })),
      ...Object.entries(query ?? {}).map(([name, meaning]) => ({ name, in: "query", description: meaning, schema })),
    ],
    requestBody: content && { content },
    responses: responses(answer.answer, answer.answerSchema ? ref(answer.answerSchema) : {}, answer.status),
  };
}

export function openApi(catalogue: readonly RulesetEntry[], operations: readonly Endpoint[]): Json {
  const activities = catalogue.flatMap((ruleset) => ruleset.activities.map((activity) => [ruleset, activity] as const));
  const paths: Record<string, Json> = Object.fromEntries(activities.flatMap((pair) => activityPaths(...pair)));
  for (const operation of operations) {
    paths[operation.path] = { ...paths[operation.path], [operation.method]: describe(operation) };
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "Interlude",
      version: "1",
      description: "Resolves what tabletop characters do between adventures. Unofficial, and mechanics only.",
      license: { name: "MIT", identifier: "MIT" },
    },
    servers: [{ url: "/" }],
    paths,
    components: {
      schemas: { ...ANSWERS, ...Object.fromEntries(catalogue.flatMap(rulesetSchemas)) },
      requestBodies: Object.fromEntries(activities.map((pair) => activityBody(...pair))),
      responses: {
        Problem: {
          description: "Why it was refused.",
          content: { "application/problem+json": { schema: ref("Problem") } },
        },
      },
      securitySchemes: { key: { type: "http", scheme: "bearer" } },
    },
  };
}
