import { expect, test } from "vitest";
import { previewOf } from "../support/maps.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

async function linkOf(options) {
  const request = { character: { name: "Mira", rations: 200 }, options: { familiar: true, ...options }, seed: "oak" };
  return (await worker.post("/v1/shadowdark/journey", request)).body.link;
}

const toPlace = (label, notes) => ({
  from: "0101",
  to: "0303",
  map: { columns: 4, rows: 4, hexes: { "0303": { label, notes } } },
});

test.each([
  ["a small map", toPlace("Keep")],
  ["a name that is markup", toPlace('<b a="&">\u0001')],
  ["a long way with no map", { hexes: 300, method: "sailing" }],
])("The link of a journey with %s has a picture in a shape that chat tools show whole.", async (_, options) => {
  const { width, height } = await previewOf(await linkOf(options));
  expect(width).toBeGreaterThanOrEqual(600);
  expect(height / width).toBeGreaterThan(0.5);
  expect(height / width).toBeLessThan(1.25);
});

test("A picture shows names, in Cyrillic too, and nothing of the GM's notes.", async () => {
  const digestOf = async (...place) => (await previewOf(await linkOf(toPlace(...place)))).digest;
  expect(await digestOf("Замок")).not.toBe(await digestOf("Башня"));
  expect(await digestOf("Keep", "A lich sleeps here.")).toBe(await digestOf("Keep"));
});

test("A link that is not to a journey has no picture.", async () => {
  const { link } = (await worker.post("/v1/roll", { notation: "1d6" })).body;
  expect(await previewOf(link)).toBeUndefined();
  expect((await fetch(`${link}/map.png`)).status).toBe(404);
});
