import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import { roll } from "interlude-rpg";
import { type Line, parseLine } from "../src/engine/dice/line.ts";
import { SeededSource } from "../src/engine/dice/sources.ts";
import { micros, report } from "./measure.ts";

export function notation(): void {
  const source = new SeededSource("bench");
  const rows = ["1d20+5", "2d20kh1+3", "4d6kh3", "(2d6+3)*2-1d4", "4d6rdl1", "3d6!", "100d6"].map((text) => {
    const ours = micros(() => source.cast((parseLine(text) as Line).formula, text), 300);
    const theirs = micros(() => new DiceRoll(text).total, 300);
    return [text, ours, micros(() => roll(text), 300), theirs, `${Math.round(theirs / ours)}×`];
  });
  report(
    "Parsing and rolling, µs in Node",
    ["Notation", "Interlude", "`roll()`, with a fresh seed", "rpg-dice-roller", "Faster by"],
    rows,
  );
}
