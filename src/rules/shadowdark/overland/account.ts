import type { Chart } from "../../../engine/hex/chart.ts";
import { publicExcerpt } from "../../../engine/hex/compact.ts";
import { Box, type Hex, hexName, hexOf, withNeighbours } from "../../../engine/hex/hex.ts";
import { type HexMap, WORLD } from "../../../engine/hex/map.ts";
import { withoutUndefined } from "../../../engine/records.ts";
import type { Details, Narration } from "../../../engine/run/activity.ts";
import { counted, listed, namesOf, verbFor, withoutWikiLinks } from "../../../engine/words.ts";
import { HOURS_PER_DAY, MILES_PER_HEX } from "./country.ts";
import type { Course } from "./course.ts";
import { diaryOf, type JourneyEncounter, whereIs } from "./diary.ts";
import { endedWith, textOfRow } from "./encounter-checks.ts";
import { tableAt } from "./encounter-tables.ts";
import { type Progress, type Track, trackOf } from "./resume.ts";
import type { JourneyHouse } from "./rulings.ts";
import type { JourneyOutcome, Trek } from "./trek.ts";

/** A chart shows a whole map of up to this many hexes. Of a larger map it shows a box of up to three times as many. */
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

function resumeOf(trek: Trek, outcome: JourneyOutcome, encounters: Progress["encounters"]): Progress | undefined {
  if (trek.arrived || trek.larder.dead.length === trek.party.length) return undefined;
  const now = { ...trek.now, meals: undefined };
  const startsAnew = outcome !== "encounter" && outcome !== "stopped" && trek.pausing;
  const progress: Progress = startsAnew
    ? { ...now, start: hexName(trek.at), steps: "", encounters: [] }
    : { ...now, encounters };
  return withoutUndefined(progress);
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
      : wrongTurns.includes(step) || (!arrived && course.country.needsNavigation(path[step - 1] ?? hex, hex));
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
function headline(trek: Trek, outcome: JourneyOutcome, days: number, where: string): string {
  const { party, now, larder } = trek;
  const { hexes } = now;
  const when = `on day ${days} of the journey`;
  switch (outcome) {
    case "encounter":
      return `An encounter halts ${namesOf(party)} ${when}${where}`;
    case "stopped":
      return `${namesOf(party)} ${verbFor(party, "come")} upon something ${when}${where}`;
    case "dead":
      return `${namesOf(larder.dead)} ${verbFor(larder.dead, "die")} of hunger ${when}${where}`;
    case "travelling":
      return `${namesOf(party)} ${party.length === 1 ? "is" : "are"} still travelling after ${counted(days, "day")}${where}`;
    case "arrived": {
      const goal = hexes
        ? `the goal, ${counted(hexes, "hex", "hexes")} away,`
        : trek.course.country.reader.nameOf(trek.at);
      const time = trek.dayGoesOn ? `with ${counted(HOURS_PER_DAY - now.hour, "hour")} of the day left` : when;
      return `${namesOf(party)} ${party.length === 1 ? "reaches" : "reach"} ${goal} ${time}`;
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

function chartOf(
  { now, course, arrived, dayGoesOn }: Trek,
  track: Track,
  encounters: readonly JourneyEncounter[],
): Chart {
  const { terrain, danger, familiar } = course.way;
  const path = track.path.map(hexName);
  const map = mapAlong(track.path, course);
  // The night after arriving is not a camp.
  const camps = arrived && !dayGoesOn ? track.camps.slice(0, -1) : track.camps;
  const marks = encounters.map(({ day, hour, hex }) => ({ day, hour, hex }));
  return {
    land: { terrain, danger, familiar },
    lower: now.layout.shifted,
    trail: { start: path[0], goal: now.to, path, wrongTurns: track.wrongTurns, camps, encounters: marks },
    ...(map && { map }),
  };
}

/** Where the party is and has been. A journey by a count of hexes is on no map, so it has none of these details. */
function placeDetails(trek: Trek, track: Track, house: JourneyHouse): Details {
  const { now, course, arrived } = trek;
  if (now.hexes) return {};
  const isOnMap = (hex: Hex): boolean => WORLD.has(hex) && course.country.reader.covers(hex);
  const known = knownHexes(trek, track, house).filter(isOnMap).map(hexName);
  return arrived ? { known, at: now.to } : { known, lastHex: hexName(track.path.findLast(isOnMap) ?? hexOf(now.from)) };
}

export function accountOf(trek: Trek, outcome: JourneyOutcome, house: JourneyHouse): Narration {
  const { now, course } = trek;
  const track = trackOf(now);
  const hexAt = (step: number): Hex => track.path[step] ?? track.here;
  const described = now.encounters.map(({ rolled, ...encounter }) => ({
    ...encounter,
    ...textOfRow(tableAt(course.country.reader, hexAt(encounter.step), house), rolled),
  }));
  const encounters = described.map(({ step, ...encounter }) => ({ ...encounter, hex: hexName(hexAt(step)) }));

  const days = course.progress.day + trek.days.length - 1;
  const resume = resumeOf(trek, outcome, described);
  const notes = notesAlong(track.path, course);
  const details: Details = {
    hours: now.hours,
    days,
    miles: now.moves * MILES_PER_HEX,
    path: track.path.map(hexName),
    encounters,
    navigator: trek.navigator.name,
    ...(resume && { resume }),
    ...placeDetails(trek, track, house),
    ...(trek.dayGoesOn && { hoursToday: now.hour }),
    ...(notes.length > 0 && { notes }),
    chart: chartOf(trek, track, encounters),
  };

  const halt = outcome === "encounter" ? encounters.at(-1) : undefined;
  const where = `${halt ? `, at hour ${halt.hour}` : ""}, ${whereIs(course, trek.at)}`;
  const diary = diaryOf(trek, track, encounters.slice(course.progress.encounters.length));
  const veiled = { outcome, summary: `${headline(trek, outcome, days, "")}.`, story: diary.veiled, details: { days } };
  return {
    summary: `${endedWith(headline(trek, outcome, days, where), halt?.text)} ${tellDistance(trek, track, resume !== undefined)}`,
    story: diary.full,
    details,
    veiled: house.secretTravelRolls ? () => veiled : undefined,
  };
}
