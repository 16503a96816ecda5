import { fold } from "../../engine/names.ts";
import type { Activity, Fields } from "../../engine/run/activity.ts";
import { takeAmounts } from "./amounts.ts";
import { switchOf } from "./fill.ts";
import { typeOf } from "./shapes.ts";
import { formOf } from "./slots.ts";
import type { Words } from "./words.ts";

export const TRAVEL_WORDS = ["travel", "go", "head", "walk", "ride", "sail", "move", "march", "return"];

const METHODS: Readonly<Record<string, readonly string[]>> = {
  mounted: ["on horseback", "by horse", "on horses", "ride", "riding", "mounted"],
  sailing: ["by boat", "by ship", "by sea", "sail", "sailing"],
  walking: ["on foot", "walk", "walking"],
};
const COMPASS: Readonly<Record<string, string>> = { n: "north", s: "south", e: "east", w: "west" };

/** Reads "north", "north east" or "NE". */
export function directionIn(text: string): string | undefined {
  const typed = fold(text);
  const spelt = /^(?:[ns][ew]?|[ew])$/.test(typed) ? [...typed].map((letter) => COMPASS[letter]).join("") : typed;
  return /^(?:(?:north|south)(?:east|west)?|east|west)$/.test(spelt) ? spelt : undefined;
}

/** Reads where and how a party travels, such as "ride from Fallow to Black Keep" or "go north". */
export function takeRoute(words: Words, { journey, options }: Activity): Fields {
  if (!journey) return {};
  const method = Object.keys(METHODS).find((key) => words.take(...(METHODS[key] as string[])));
  words.takeFirst(...TRAVEL_WORDS);
  words.takeFirst("back", "on");
  const switches: Fields = {};
  const flags = Object.keys(options.shape).filter((key) => typeOf(options.shape[key]) === "boolean");
  for (let flag = words.takeLast(...flags); flag; flag = words.takeLast(...flags)) switches[flag] = true;

  const from = words.takeClause(["from"])?.text;
  let to = words.takeClause(["to", "toward", "towards"])?.text;
  const direction = directionIn(to ?? words.text);
  const isPlace =
    /^(?:0\d{3}|\d{4})$|^\D/.test(words.text) &&
    !words.keywords.every((word) => switchOf(formOf({ id: "", options }), word));
  if (to === undefined && (direction || isPlace)) to = words.takeText();
  const goal = direction ? { [journey.direction]: direction } : { [journey.to]: to?.replace(/^hex /i, "") };
  // One hex in a direction is what a direction means already.
  if (direction && takeAmounts(words.copy(), ["hexes"]).hexes === 1) takeAmounts(words, ["hexes"]);
  return { ...switches, method, [journey.from]: from, ...goal };
}
