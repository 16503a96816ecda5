import { type Hex, hexOf, printedName } from "../../../engine/hex/hex.ts";
import { isBuiltInLand, type Terrain } from "../../../engine/hex/lands.ts";
import { counted, namesOf } from "../../../engine/words.ts";
import { pickLine } from "../../common/variety.ts";
import type { Course } from "./course.ts";
import { endedWith } from "./encounter-checks.ts";
import { sentenceAbout, tellHunger } from "./larder.ts";
import type { Track } from "./resume.ts";
import type { Day, Trek } from "./trek.ts";

export interface JourneyEncounter {
  readonly day: number;
  readonly hour: number;
  readonly hex: string;
  readonly text?: string;
}

const ON_LAND = [
  "the party sets out at first light, and argues about the way until noon.",
  "a steady rain finds every gap in every cloak.",
  "crows keep the party company for most of the afternoon.",
  "the miles go by easily, and somebody sings.",
  "the wind is in their faces whichever way they turn.",
  "they pass the ashes of someone else's fire, long cold.",
  "a strap breaks, and the morning goes to mending it.",
  "mist lies on the ground until the sun is high.",
  "nobody says much, and the shadows grow long early.",
];

const AFLOAT = [
  "a fair wind holds from dawn, and there is little to do but bail.",
  "the sail hangs slack until noon, and everyone takes a turn at the oars.",
  "spray gets into the bread, the blankets and the tinder.",
  "something large swims alongside for an hour, and then loses interest.",
  "a squall comes and goes, and takes a hat with it.",
];

/** What players are told of a day. None of it depends on the map, so it gives nothing away. */
const TRAVEL_LINES = { walking: ON_LAND, mounted: ON_LAND, sailing: AFLOAT };

/** The words for crossing a built-in land. For any other land they are "through the …". */
const CROSSINGS: Partial<Record<string, string>> = {
  plains: "across the plains",
  coast: "along the coast",
  hills: "over the hills",
  desert: "across the desert",
  tundra: "across the tundra",
  mountains: "over the mountains",
  lake: "across the lake",
  sea: "over the sea",
};

const UNNAMED_LANDS: Record<Terrain, string> = {
  normal: "across open country",
  difficult: "through difficult country",
  arduous: "through arduous country",
};

function crossingOf({ country, way }: Course, from: Hex, to: Hex): string {
  const { land, terrain, river, water } = country.reader.groundAt(from);
  if (country.followsRoad(from, to)) return "along the road";
  if (river && !water && way.method === "sailing") return "along the river";
  if (land === undefined) return UNNAMED_LANDS[terrain];
  return isBuiltInLand(land) ? (CROSSINGS[land] ?? `through the ${land}`) : `through the ${land}`;
}

/** "at the Witch's Hut", or "in the forest (0305)". A journey by count is on no map, so its hexes go unnamed. */
export function whereIs({ country: { reader }, progress }: Course, hex: Hex): string {
  const { land, water } = reader.groundAt(hex);
  if (reader.listed.get(hex)?.label) return `at ${reader.nameOf(hex)}`;
  if (progress.hexes) return "on the way";
  if (!reader.covers(hex) || !printedName(hex)) return "off the edge of the map";
  return land ? `${water ? "on" : "in"} the ${land} (${reader.nameOf(hex)})` : `in hex ${reader.nameOf(hex)}`;
}

/** "through the forest to the Witch's Hut, then along the road". `first` and `last` are indexes into the path. */
function routeOf(course: Course, { path, here, wrongTurns }: Track, first: number, last: number): string {
  const { reader } = course.country;
  const stretches: string[] = [];
  for (let step = first; step < Math.max(last, first + 1); step++) {
    const [from = here, to = from] = path.slice(step, step + 2);
    const crossing = crossingOf(course, from, to);
    const label = step < last && reader.listed.get(to)?.label;
    if (stretches.at(-1) !== crossing) stretches.push(crossing);
    if (label) stretches.push(`${stretches.pop()} to ${label}`);
  }
  const lost = wrongTurns.filter((step) => step > first && step <= last).length;
  return stretches.join(", then ") + (lost > 0 ? `, with ${counted(lost, "wrong turn")}` : "");
}

/** What the characters themselves know of a day. */
function commonKnowledge({ exhausted, finders, rationsEaten, hunger }: Day): string[] {
  return [
    ...(exhausted ? [`${namesOf(exhausted)} can go no further.`] : []),
    ...(finders?.length === 0
      ? ["Foraging turns up nothing."]
      : sentenceAbout(finders ?? [], "finds a ration.", "find a ration each.")),
    ...(rationsEaten > 0 ? [`Supper takes ${counted(rationsEaten, "ration")}.`] : []),
    ...tellHunger(hunger),
  ];
}

/**
 * A line for each day of this leg, as the GM reads it and as the players do. It says nothing of earlier legs, so the
 * lines of all the legs, in order, are the journey's account.
 */
export function diaryOf(
  { course, days, party }: Trek,
  track: Track,
  encounters: readonly JourneyEncounter[],
): { full: string[]; veiled: string[] } {
  const { progress, way } = course;
  const lines = days.map((today, index) => {
    const { day, firstStep } = today;
    const lastStep = days[index + 1]?.firstStep ?? track.path.length - 1;
    const continued = day === progress.day && progress.hours > 0 && progress.hour > 0;
    const heading = continued ? `Day ${day}, continued` : `Day ${day}`;
    const stayed = today.hours === 0 && lastStep === firstStep;
    const route = stayed ? "the party goes no further" : routeOf(course, track, firstStep, lastStep);
    const seen = continued ? "the halt ends." : pickLine(TRAVEL_LINES[way.method], namesOf(party), day);
    const met = encounters
      .filter((each) => each.day === day)
      .map(({ hour, hex, text }) => endedWith(`An encounter at hour ${hour}, ${whereIs(course, hexOf(hex))}`, text));
    const known = commonKnowledge(today);
    return {
      full: [`${heading}: ${route}.`, ...met, ...known].join(" "),
      veiled: [`${heading}: ${seen}`, ...known].join(" "),
    };
  });
  return { full: lines.map(({ full }) => full), veiled: lines.map(({ veiled }) => veiled) };
}
