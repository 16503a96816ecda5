import { expect, test } from "vitest";
import { resolve } from "../../src/index.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const carouse = { character: { name: "Mira", coins: { gp: 120 } }, options: { spend: 100 }, seed: "oak" };

test("the Worker gives the library's result, and a link", async () => {
  const { status, body } = await worker.post("/v1/shadowdark/carouse", carouse);
  const { link, ...result } = body;
  expect(status).toBe(200);
  expect(result).toEqual(resolve("shadowdark", "carouse", carouse));
  expect(link.startsWith(`${worker.origin}/r/`)).toBe(true);
});
