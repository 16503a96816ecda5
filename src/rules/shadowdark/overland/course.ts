import * as z from "zod";
import {
  columnOf,
  DIRECTIONS,
  type Hex,
  hexAt,
  hexName,
  hexOf,
  type Layout,
  neighbour,
  printedName,
  rowOf,
  type Shifted,
} from "../../../engine/hex/hex.ts";
import { layoutOf, WORLD } from "../../../engine/hex/map.ts";
import { findHex } from "../../../engine/hex/places.ts";
import { MapReader } from "../../../engine/hex/reader.ts";
import { Routes } from "../../../engine/hex/route.ts";
import { BEYOND_THE_WORLD, mapField, placeNameField } from "../../../engine/hex/schema.ts";
import { integer } from "../../../engine/input/fields.ts";
import { Refusal, refuse } from "../../../engine/refusal.ts";
import { counted, listed } from "../../../engine/words.ts";
import { Country } from "./country.ts";
import { OVERLAND_LIMITS } from "./limits.ts";
import { type Progress, type Resume, resumeField, trackOf } from "./resume.ts";
import type { JourneyHouse } from "./rulings.ts";
import { chosenWay, type Way, wayOptions, withDefaultWay } from "./way.ts";

const COMPASS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"] as const;

export const journeyOptions = z.strictObject({
  hexes: integer(1, OVERLAND_LIMITS.hexes)
    .optional()
    .meta({ title: "Hexes", description: "How far the goal is, when no map is used." }),
  from: placeNameField
    .optional()
    .meta({ title: "From", description: "A hex, such as 0305, or a place on the map.", gm: true }),
  to: placeNameField.optional().meta({ title: "To", description: "A hex, or a place on the map." }),
  direction: z.enum(COMPASS).optional().meta({
    title: "One hex",
    description: "Move to the next hex in this direction, instead of to a goal.",
    control: "direction",
  }),
  map: mapField
    .optional()
    .meta({ title: "Map", description: "Each hex's land, danger, roads and places.", control: "map", gm: true }),
  ...wayOptions,
  hoursToday: integer(0, 24).default(0).meta({
    title: "Hours today",
    description: "Hours already travelled today, from the details of an earlier move of one hex.",
    gm: true,
    advanced: true,
  }),
  resume: resumeField.optional().meta({
    title: "Resume",
    description: "To continue an unfinished journey, send its details.resume here.",
    control: "resume",
    gm: true,
    advanced: true,
  }),
  afresh: z.boolean().default(false).meta({
    title: "Start afresh",
    description: "Give up the unfinished journey and start this one.",
    control: "afresh",
    gm: true,
    advanced: true,
  }),
});

type Options = z.output<typeof journeyOptions>;

/** A journey's country and route, and how far it has got before this leg's first die. */
export interface Course {
  readonly progress: Progress;
  /** The hexes entered so far, ending with the present one. */
  readonly path: readonly Hex[];
  readonly here: Hex;
  readonly goal: Hex;
  readonly way: Way;
  readonly country: Country;
  readonly routes: Routes;
}

/** The middle of a printed map, so that a journey by count keeps to four-digit names as long as it can. */
const MIDDLE = 50;

interface Ends {
  readonly from?: Hex;
  readonly to?: Hex;
}

function endsOf({ from, to, map }: Options): Ends | Refusal {
  const places = map ? new MapReader({ hexes: map.hexes }).places() : [];
  const start = from === undefined ? undefined : findHex(from, places, "from");
  const goal = to === undefined ? undefined : findHex(to, places, "to");
  if (start instanceof Refusal) return start;
  return goal instanceof Refusal ? goal : { from: start, to: goal };
}

function nameOn(map: Options["map"], hex: Hex): string {
  return new MapReader({ hexes: map?.hexes }).listed.get(hex)?.label ?? hexName(hex);
}

function nextHex(from: Hex, direction: string, layout: Layout): Hex | Refusal {
  const known: readonly string[] = DIRECTIONS[layout.orientation];
  if (known.includes(direction)) return neighbour(from, known.indexOf(direction), layout);
  return refuse("no-such-side", `These hexes have no ${direction} side. Go ${listed(known, "or")}.`, "direction");
}

function setOut(
  { hexes, direction, map, hoursToday }: Options,
  { from, to }: Ends,
  shifted: Shifted,
): Progress | Refusal {
  const goals = [hexes, to, direction].filter((goal) => goal !== undefined).length;
  if (goals > 1) return refuse("two-goals", "Give only one of hexes, to and direction.", hexes ? "hexes" : "direction");
  if (goals === 0)
    return refuse(
      "no-goal",
      "Say how far to go with the option hexes, or where to go with the option to.",
      from ? "to" : "hexes",
    );
  if (!hexes && from === undefined)
    return refuse("no-start", "Say which hex the party is in, with the option from.", "from");

  const mapped = !hexes && map !== undefined;
  const layout = layoutOf(mapped ? map : undefined, shifted);
  const north = hexes ?? 0;
  const start = from ?? hexAt(MIDDLE, MIDDLE + Math.floor(north / 2));
  const goal = direction ? nextHex(start, direction, layout) : (to ?? hexAt(columnOf(start), rowOf(start) - north));
  if (goal instanceof Refusal) return goal;
  if (start === goal) return refuse("already-there", `The journey starts and ends in ${nameOn(map, goal)}.`, "to");
  return {
    version: 1,
    from: hexName(start),
    to: hexName(goal),
    hexes,
    oneHex: direction && true,
    mapped,
    layout,
    way: {},
    start: hexName(start),
    steps: "",
    encounters: [],
    day: 1,
    hour: hoursToday,
    crossed: 0,
    unchecked: 0,
    camped: undefined,
    hours: 0,
    moves: 0,
  };
}

/** Continues a journey. Its first options may be sent again, and its goal may change. No refusal gives the party's true place. */
function continued(options: Options, { from, to }: Ends, resume: Resume, shifted: Shifted): Progress | Refusal {
  const { hexes, direction, map } = options;
  const sameKind = (hexes ?? resume.hexes) === resume.hexes && !(resume.hexes && (to || direction));
  if (!sameKind || (from ?? hexOf(resume.from)) !== hexOf(resume.from)) {
    const which = resume.hexes
      ? `of ${counted(resume.hexes, "hex", "hexes")}`
      : `from ${nameOn(map, hexOf(resume.from))}`;
    const advice = "Leave out hexes, from and to to go on with it, or set afresh to start another.";
    return refuse("journey-under-way", `The journey ${which} is unfinished. ${advice}`, "afresh");
  }
  if (resume.mapped && !map) return refuse("map-needed", "This journey is on a map: send it again with resume.", "map");

  // The steps so far were taken on the first layout, so a later change of layout must not move them.
  const layout = resume.layout ?? layoutOf(undefined, shifted);
  const { here } = trackOf({ ...resume, layout });
  const goal = direction ? nextHex(here, direction, layout) : (to ?? hexOf(resume.to));
  if (goal instanceof Refusal) return goal;
  const oneHex = direction ? true : to === undefined ? resume.oneHex : undefined;
  return { ...resume, to: hexName(goal), oneHex, layout, mapped: !resume.hexes && map !== undefined };
}

function checkOnMap(hex: Hex, reader: MapReader, option: string): Refusal | undefined {
  if (!WORLD.has(hex)) return refuse("off-the-map", BEYOND_THE_WORLD, option);
  return reader.covers(hex)
    ? undefined
    : refuse("off-the-map", `${printedName(hex, reader.map.names) ?? "That"} is not on the map.`, option);
}

/** Whether the route leaves the map to get round something on it. A route may still cross a gap between two parts. */
function detoursOffTheMap({ here, goal, country: { reader, layout }, routes }: Course): boolean {
  // The goal comes first, and then the route in order. A lost party's route may begin off the map.
  const route = [...routes.onwardFrom([here])].slice(1);
  const entry = route.find((hex) => reader.covers(hex));
  if (entry === undefined || route.slice(route.indexOf(entry)).every((hex) => reader.covers(hex))) return false;
  return new Routes(goal, layout, (from) => (reader.covers(from) ? 1 : Infinity)).leadFrom(entry);
}

function checkPassable(course: Course, keepsToMap: boolean): Refusal | undefined {
  const { here, goal, way, country, routes } = course;
  if (!country.hasWater) return undefined;
  const name = country.reader.nameOf(goal);
  const sails = way.method === "sailing";
  const obstacle = sails ? "is not on or beside water, so nobody can sail" : "is on water, so nobody can walk or ride";
  if (!country.canEnter(here)) return refuse("no-route", `The party ${obstacle} from there.`, "method");
  if (!country.canEnter(goal)) return refuse("no-route", `${name} ${obstacle} there.`, "method");
  return routes.leadFrom(here) && !(keepsToMap && detoursOffTheMap(course))
    ? undefined
    : refuse("no-route", `There is no way to ${name} by ${sails ? "water" : "land"}.`, "method");
}

function inReach(hex: Hex): boolean {
  return Math.max(Math.abs(columnOf(hex)), Math.abs(rowOf(hex))) <= OVERLAND_LIMITS.resumeReach;
}

export function plotCourse(options: Options, house: JourneyHouse): Course | Refusal {
  const shifted = house.lowerColumns;
  const ends = endsOf(options);
  if (ends instanceof Refusal) return ends;
  const resume = options.afresh ? undefined : options.resume;
  const begun = resume ? continued(options, ends, resume, shifted) : setOut(options, ends, shifted);
  if (begun instanceof Refusal) return begun;

  const progress = { ...begun, way: chosenWay(options, begun.way) };
  const { layout } = progress;
  const way = withDefaultWay(progress.way);
  const { terrain, danger, familiar } = way;
  const reader = new MapReader((progress.mapped && options.map) || {}, { terrain, danger, familiar });
  const goal = hexOf(progress.to);
  const misplaced =
    (!resume && ends.from !== undefined && checkOnMap(ends.from, reader, "from")) ||
    (!progress.hexes && checkOnMap(goal, reader, "to"));
  if (misplaced) return misplaced;

  const { path, here } = trackOf(progress);
  if (!inReach(goal) || !path.every(inReach)) {
    return refuse("bad-resume", "This journey has strayed too far to be resumed.", "resume");
  }
  const country = new Country(reader, layout, way);
  const routes = new Routes(goal, layout, progress.mapped ? (from, to) => country.routeCost(from, to) : undefined);
  const course = { progress, path, here, goal, way, country, routes };
  // A party that got lost on the wrong side of the water must still be able to carry on.
  const isNewRoute = progress.to !== resume?.to || way.method !== withDefaultWay(resume.way).method;
  return checkPassable(course, isNewRoute && !house.routesLeaveMap) ?? course;
}
