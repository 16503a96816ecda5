import type { Chart } from "../../../engine/hex/chart.ts";
import { publicExcerpt } from "../../../engine/hex/compact.ts";
import type { Hex } from "../../../engine/hex/hex.ts";
import { Box, hexName, hexOf, withNeighbours } from "../../../engine/hex/hex.ts";
import { type HexMap, WORLD } from "../../../engine/hex/map.ts";
import type { Details, Narration } from "../../../engine/run/activity.ts";
import { counted, listed, namesOf, withoutWikiLinks } from "../../../engine/words.ts";
import { HOURS_PER_DAY, MILES_PER_HEX } from "./country.ts";
import type { Course } from "./course.ts";
import type { Encounter } from "./diary.ts";
import { diaryOf, whereIs } from "./diary.ts";
import { tableAt } from "./encounter-tables.ts";
import { saying, tellDeaths } from "./larder.ts";
import type { Progress, Track } from "./resume.ts";
import { trackOf } from "./resume.ts";
import type { JourneyHouse } from "./rulings.ts";
import type { Day, Ending, Trek } from "./trek.ts";
import { ending, wordsFor } from "./watch.ts";

/** A map of up to this many hexes goes into a chart whole. Of a larger one, a box of up to three times as many does. */
const SMALL_MAP = 300;

/** The land around the trail, and every route that the party meant to take: enough to draw the journey and replay it. */
function mapAlong(path: readonly Hex[], { progress, country, routes }: Course): HexMap | undefined {
  if (!progress.mapped) return undefined;
  const { reader, layout, hasWater } = country;
  // Whether a hex can be sailed depends on its neighbours, so two rings around the routes are kept.
  const near = withNeighbours(withNeighbours(routes.onwardFrom(path), layout), layout);
  const entire = reader.endless ? Box.around([...reader.box.corners, ...near]) : reader.box;
  const around = Box.around([...near]);
  const hexes = entire.size <= SMALL_MAP ? entire.hexes() : around.size <= 3 * SMALL_MAP ? around.hexes() : near;
  const map = publicExcerpt(reader, hexes);
  if (map.shifted) map.shifted = layout.shifted;
  return hasWater ? { ...map, hasWater } : map;
}

function resumeOf(trek: Trek, outcome: Ending, encounters: Progress["encounters"]): Progress | undefined {
  if (trek.arrived || trek.larder.dead.length === trek.larder.mouths.length) return undefined;
  const now = { ...trek.now, meals: undefined };
  const startsAnew = outcome !== "encounter" && outcome !== "stopped" && trek.pausing;
  const progress: Progress = startsAnew
    ? { ...now, start: hexName(trek.at), steps: "", encounters: [] }
    : { ...now, encounters };
  return Object.fromEntries(Object.entries(progress).filter(([, value]) => value !== undefined)) as Progress;
}

/**
 * The hexes that the characters know they have been in. On the way, they are sure of their route only until the first
 * secret navigation check, whether or not it failed. On arriving, they can retrace it as far as the first wrong turn.
 */
function knownHexes({ arrived, at, now, course }: Trek, { path, wrongTurns }: Track, house: JourneyHouse): Hex[] {
  if (!house.secretTravelRolls) return path;
  const isDoubtful = (hex: Hex, step: number): boolean =>
    step === 0
      ? now.start !== now.from
      : wrongTurns.includes(step) || (!arrived && course.country.needsNavigation(path[step - 1] as Hex, hex));
  const firstDoubt = path.findIndex(isDoubtful);
  return firstDoubt < 0 ? path : [...path.slice(0, firstDoubt), ...(arrived ? [at] : [])];
}

/** "In all: 24 miles in 16 hours, with 1 encounter." It counts this leg alone. */
function tellDistance({ now, course }: Trek, { wrongTurns }: Track, goesOn: boolean): string {
  const { progress, path } = course;
  const lost = wrongTurns.filter((step) => step >= path.length).length;
  const met = now.encounters.length - progress.encounters.length;
  const mishaps = [...(lost > 0 ? [counted(lost, "wrong turn")] : []), ...(met > 0 ? [counted(met, "encounter")] : [])];
  const span = progress.hours > 0 ? "Since the last halt" : goesOn ? "So far" : "In all";
  const miles = (now.moves - progress.moves) * MILES_PER_HEX;
  const hours = counted(now.hours - progress.hours, "hour");
  return `${span}: ${miles} miles in ${hours}${mishaps.length > 0 ? `, with ${listed(mishaps)}` : ""}.`;
}

/** How it ends. `where` describes the party's true place, and is empty for players. */
function headline(trek: Trek, outcome: Ending, days: number, where: string): string {
  const { hexes } = trek.now;
  const party = trek.larder.mouths.map(({ who }) => who);
  const when = `on day ${days} of the journey`;
  switch (outcome) {
    case "encounter":
      return `An encounter halts ${namesOf(party)} ${when}${where}`;
    case "stopped":
      return `${saying(party, "comes", "come")[0]} upon something ${when}${where}`;
    case "dead":
      return `${tellDeaths(trek.larder.dead)[0]?.slice(0, -1)} ${when}${where}`;
    case "travelling":
      return `${saying(party, "is", "are")[0]} still travelling after ${counted(days, "day")}${where}`;
    case "arrived": {
      const goal = hexes
        ? `the goal, ${counted(hexes, "hex", "hexes")} away,`
        : trek.course.country.reader.nameOf(trek.at);
      return `${saying(party, "reaches", "reach")[0]} ${goal} ${trek.dayGoesOn ? `with ${counted(HOURS_PER_DAY - trek.now.hour, "hour")} of the day left` : when}`;
    }
  }
}

/** The GM's notes on the hexes that this leg entered. */
function notesAlong(path: readonly Hex[], course: Course): NonNullable<Details["notes"]> {
  const { reader } = course.country;
  return [...new Set(path.slice(course.path.length))].flatMap((hex) => {
    const text = reader.listed.get(hex)?.notes;
    return text ? { hex: hexName(hex), place: reader.nameOf(hex), text: withoutWikiLinks(text) } : [];
  });
}

export function accountOf(trek: Trek, outcome: Ending, house: JourneyHouse): Narration {
  const { now, course } = trek;
  const { country, way } = course;
  const track = trackOf(now, country.layout);
  const { wrongTurns } = track;
  const path = track.path.map(hexName);
  const sightings = now.encounters.map(({ rolled, ...sighting }) => ({
    ...sighting,
    ...wordsFor(tableAt(country.reader, track.path[sighting.step] as Hex, house), rolled),
  }));
  const encounters = sightings.map(({ step, ...sighting }): Encounter => ({ ...sighting, hex: path[step] as string }));

  const nights = trek.arrived && !trek.dayGoesOn ? track.camps.slice(0, -1) : track.camps;
  const camps = nights.map(({ day, hex }) => ({ day, hex }));
  const marks = encounters.map(({ day, hour, hex }) => ({ day, hour, hex }));
  const chart: Chart = {
    land: { terrain: way.terrain, danger: way.danger, familiar: way.familiar },
    lower: country.layout.shifted,
    trail: { start: path[0], goal: now.to, path, wrongTurns, camps, encounters: marks },
  };
  const map = mapAlong(track.path, course);
  if (map) chart.map = map;

  const days = (trek.days.at(-1) as Day).day;
  const miles = now.moves * MILES_PER_HEX;
  const resume = resumeOf(trek, outcome, sightings);
  const notes = notesAlong(track.path, course);
  const details: Details = { hours: now.hours, days, miles, path, encounters, navigator: trek.navigator.name };
  if (resume) details.resume = resume;
  // A journey by count ends on no map.
  if (!now.hexes) {
    const isOnMap = (hex: Hex): boolean => WORLD.has(hex) && country.reader.covers(hex);
    details.known = knownHexes(trek, track, house).filter(isOnMap).map(hexName);
    if (trek.arrived) details.at = now.to;
    else details.lastHex = hexName(track.path.findLast(isOnMap) ?? hexOf(now.from));
  }
  if (trek.dayGoesOn) details.hoursToday = now.hour;
  if (notes.length > 0) details.notes = notes;
  details.chart = chart;

  const halt = outcome === "encounter" ? encounters.at(-1) : undefined;
  const where = `${halt ? `, at hour ${halt.hour}` : ""}, ${whereIs(course, trek.at)}`;
  const diary = diaryOf(trek, track, encounters.slice(course.progress.encounters.length));
  const veiled = { outcome, summary: `${headline(trek, outcome, days, "")}.`, story: diary.veiled, details: { days } };
  return {
    summary: `${headline(trek, outcome, days, where)}${ending(halt?.text)} ${tellDistance(trek, track, resume !== undefined)}`,
    story: diary.full,
    details,
    veiled: house.secretTravelRolls ? () => veiled : undefined,
  };
}
