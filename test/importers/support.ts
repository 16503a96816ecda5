import { readFileSync } from "node:fs";
import { Refusal } from "../../src/engine/refusal.ts";

export const fixture = (name) => JSON.parse(readFileSync(`test/fixtures/sheets/${name}.json`, "utf8"));

export const tableFile = (name) => readFileSync(`test/fixtures/tables/${name}`, "utf8");
export const BUILDER_FILE = readFileSync("test/fixtures/sheets/character-builder.dnd4e", "utf8");

export function accepted(answer) {
  if (answer instanceof Refusal) throw new Error(`It was refused: ${answer.detail}`);
  return answer;
}

export function refused(answer) {
  if (answer instanceof Refusal) return answer;
  throw new Error(`It was not refused: ${JSON.stringify(answer)}`);
}
