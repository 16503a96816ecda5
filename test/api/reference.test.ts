import { expect, test } from "vitest";
import * as z from "zod";
import { ACTIVITIES } from "../support/generate.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

test("the catalogue lists every activity, with its options and house rules", async () => {
  const { body } = await worker.get("/v1/rulesets");
  expect(body.flatMap(({ id, activities }) => activities.map((activity) => `${id}/${activity.id}`))).toEqual(
    ACTIVITIES.map(({ name }) => name),
  );
  const shadowdark = body.find(({ id }) => id === "shadowdark");
  const learn = shadowdark.activities.find(({ id }) => id === "learn");
  expect(learn.options).toMatchObject({ required: ["skill"], properties: { bonus: { default: 0, gm: true } } });
  expect(shadowdark.houseRules).toContainEqual(expect.objectContaining({ id: "learnLowestDc", mark: "†", default: 9 }));
});

test("every house rule's default is a valid value for it", async () => {
  for (const { id, houseRules } of (await worker.get("/v1/rulesets")).body) {
    const all = Object.fromEntries(houseRules.map((rule) => [rule.id, rule.default]));
    expect((await worker.post(`/v1/rulesets/${id}/house-rules`, all)).body).toMatchObject({ houseRules: all });
  }
});

test("OpenAPI's references all resolve, and its operation ids are unique", async () => {
  const { body, text } = await worker.get("/openapi.json");
  expect(body.openapi).toBe("3.1.0");
  for (const [, path] of text.matchAll(/"\$ref":"#\/([^"]*)"/g)) {
    expect(
      path.split("/").reduce((node, key) => node?.[key], body),
      path,
    ).toBeDefined();
  }
  const ids = Object.values(body.paths).flatMap((path) =>
    Object.values(path).map((operation) => operation.operationId),
  );
  expect(new Set(ids).size).toBe(ids.length);
});

test("each example in OpenAPI works, and its answer has only the fields described", async () => {
  const { paths, components } = (await worker.get("/openapi.json")).body;
  const { Result, Roll, Odds } = components.schemas;
  const strict = (schema) => z.fromJSONSchema({ ...schema, additionalProperties: false });
  const result = strict({
    ...Result,
    properties: { ...Result.properties, rolls: { type: "array", items: { ...Roll, additionalProperties: false } } },
  });
  for (const { name } of ACTIVITIES) {
    const { example } = components.requestBodies[paths[`/v1/${name}`].post.operationId].content["application/json"];
    const { character, party, ...report } = (await worker.post(`/v1/${name}`, example)).body;
    expect(result.safeParse(report).error, name).toBeUndefined();
    expect(strict(Odds).safeParse((await worker.post(`/v1/${name}/odds`, example)).body).error, name).toBeUndefined();
  }
});

test("/docs has every activity, and loads nothing from another host", async () => {
  const { text } = await worker.get("/docs");
  for (const { name } of ACTIVITIES) expect(text).toContain(`POST /v1/${name}`);
  expect(text).not.toMatch(/(?:src|href)="(?:https?:)?\/\//);
});
