import { Box, type Hex, hexName, neighbours } from "../../../engine/hex/hex.ts";
import type { Chart, HexMap } from "../../../engine/hex/map.ts";
import type { Fields, Narration, Veiled } from "../../../engine/run/activity.ts";
import { counted, listed, namesOf } from "../../../engine/words.ts";
import type { Course } from "./course.ts";
import { saying, tellDeaths, tellSupper } from "./larder.ts";
import { type Progress, trackOf } from "./resume.ts";
import type { JourneyHouse } from "./rulings.ts";
import type { Day, Ending, Trek } from "./trek.ts";
import { ending, wordsFor } from "./watch.ts";
import { MILES_PER_HEX } from "./way.ts";

interface Encounter {
  readonly day: number;
  readonly hour: number;
  readonly hex: string;
  readonly text?: string;
}

/** A map of up to this many hexes goes into a chart whole. */
const SMALL_MAP = 300;

/** What the party saw, and every route that it meant to take: enough to draw the journey, and to replay it. */
function mapAlong(path: readonly Hex[], { reader, routes, lower }: Course): HexMap | undefined {
  if (!reader) return undefined;
  const hexes = routes.onwardFrom(path);
  for (const hex of new Set(path)) for (const beside of neighbours(hex, lower)) hexes.add(beside);
  const whole = reader.endless ? Box.around([...reader.box.corners, ...hexes]) : reader.box;
  return reader.excerpt(whole.size > SMALL_MAP ? hexes : whole.hexes());
}

function resumeOf(trek: Trek, outcome: Ending): Progress | undefined {
  if (trek.arrived || trek.larder.dead.length === trek.larder.mouths.length) return undefined;
  const anew = outcome !== "encounter" && trek.pausing;
  const progress = anew ? { ...trek.now, start: hexName(trek.at), steps: "", encounters: [] } : trek.now;
  return Object.fromEntries(Object.entries(progress).filter(([, value]) => value !== undefined)) as Progress;
}

/** What the characters themselves know of a day. */
function plainToAll({ spent, finders, supper }: Day): string {
  const sentences = tellSupper(supper);
  if (finders?.length === 0) sentences.unshift("Foraging turns up nothing.");
  else if (finders) sentences.unshift(...saying(finders, "finds a ration.", "find a ration each."));
  if (spent) sentences.unshift(`${namesOf(spent)} can go no further.`);
  return sentences.length > 0 ? ` ${sentences.join(" ")}` : "";
}

function tellDay(day: Day, path: readonly string[], wrongTurns: readonly number[], met: readonly Encounter[]): string {
  const { firstStep, lastStep } = day;
  let told = `Day ${day.day}: ${counted(day.hours, "hour")}${lastStep > firstStep ? "," : " in"} ${path[firstStep]}`;
  for (let step = firstStep + 1; step <= lastStep; step++) {
    told += ` to ${path[step]}${wrongTurns.includes(step) ? " (a wrong turn)" : ""}`;
  }
  told += ".";
  for (const { day: on, hour, hex, text } of met) {
    if (on === day.day) told += ` An encounter at hour ${hour} in ${hex}${ending(text)}`;
  }
  return told + plainToAll(day);
}

/** How it ends, with `where` said of the party's true place. */
function headline(trek: Trek, outcome: Ending, days: number, where: string): string {
  const { hexes, to } = trek.now;
  const party = trek.larder.mouths.map(({ who }) => who);
  if (outcome === "encounter") return `An encounter halts ${namesOf(party)} on day ${days}${where}`;
  if (outcome === "dead") return `${tellDeaths(trek.larder.dead)[0]?.slice(0, -1)} on day ${days}${where}`;
  if (outcome === "travelling") {
    return `${saying(party, "is", "are")[0]} still travelling after ${counted(days, "day")}${where}`;
  }
  const goal = hexes ? `the goal, ${counted(hexes, "hex", "hexes")} away,` : to;
  return `${saying(party, "reaches", "reach")[0]} ${goal} on day ${days}`;
}

function veiledAccount(trek: Trek, outcome: Ending, days: number): Veiled {
  const story = trek.days.map((day) => `Day ${day.day}: on the way.${plainToAll(day)}`);
  return { outcome, summary: `${headline(trek, outcome, days, "")}.`, story, details: { days } };
}

export function accountOf(trek: Trek, outcome: Ending, house: JourneyHouse): Narration {
  const { now, course } = trek;
  const { terrain, danger, familiar } = course.way;
  const track = trackOf(now, course.lower);
  const path = track.path.map(hexName);
  const encounters = now.encounters.map(({ day, hour, step, rolled }): Encounter => {
    const met = { day, hour, hex: path[step] as string };
    return rolled === undefined
      ? met
      : { ...met, ...wordsFor(house, course.landAt(track.path[step] as Hex).terrain, rolled) };
  });
  const camps = trek.arrived ? track.camps.slice(0, -1) : track.camps;
  const { wrongTurns } = track;
  const map = mapAlong(track.path, course);
  const marks = encounters.map(({ day, hour, hex }) => ({ day, hour, hex }));
  const chart: Chart = {
    land: { terrain, danger, familiar },
    lower: course.lower,
    trail: { start: path[0], goal: now.to, path, wrongTurns, camps, encounters: marks },
  };

  if (map) chart.map = map;
  const days = (trek.days.at(-1) as Day).day;
  const miles = now.moves * MILES_PER_HEX;
  const resume = resumeOf(trek, outcome);
  const tally: string[] = [];
  if (wrongTurns.length > 0) tally.push(counted(wrongTurns.length, "wrong turn"));
  if (encounters.length > 0) tally.push(counted(encounters.length, "encounter"));
  const covered = `${miles} miles in ${counted(now.hours, "hour")}${tally.length > 0 ? `, with ${listed(tally)}` : ""}`;
  const halt = outcome === "encounter" ? encounters.at(-1) : undefined;
  const where = `${halt ? `, at hour ${halt.hour}` : ""}, in hex ${path.at(-1)}`;
  const fresh = encounters.slice(course.progress.encounters.length);
  const details: Fields = { hours: now.hours, days, miles, path, encounters, navigator: trek.navigator.name };
  if (resume) details.resume = resume;
  // A journey by count ends on no map.
  if (trek.arrived && !now.hexes) details.at = now.to;
  details.chart = chart;
  return {
    summary: `${headline(trek, outcome, days, where)}${ending(halt?.text)} ${resume ? "So far" : "In all"}: ${covered}.`,
    story: trek.days.map((day) => tellDay(day, path, wrongTurns, fresh)),
    details,
    veiled: house.secretTravelRolls ? () => veiledAccount(trek, outcome, days) : undefined,
  };
}
