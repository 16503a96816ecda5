import * as z from "zod";
import { columnOf, type Hex, hexAt, hexName, hexOf, type Lower, rowOf } from "../../../engine/hex/hex.ts";
import { type Land, MapReader, WORLD } from "../../../engine/hex/map.ts";
import { Routes } from "../../../engine/hex/route.ts";
import { BEYOND_THE_WORLD, hexField, mapField } from "../../../engine/hex/schema.ts";
import { integer } from "../../../engine/input/fields.ts";
import { Refusal, refuse } from "../../../engine/refusal.ts";
import { counted } from "../../../engine/words.ts";
import { OVERLAND_LIMITS } from "./limits.ts";
import { type Progress, resumeField, trackOf } from "./resume.ts";
import { chosenWay, hoursToCross, type Way, wayOptions, wholeWay } from "./way.ts";

export const journeyOptions = z.strictObject({
  hexes: integer(1, OVERLAND_LIMITS.hexes)
    .optional()
    .meta({ title: "Hexes", description: "How far the goal is, when no map is used." }),
  from: hexField.optional().meta({ title: "From", description: "The starting hex, such as 0305.", gm: true }),
  to: hexField.optional().meta({ title: "To", description: "The goal's hex." }),
  map: mapField
    .optional()
    .meta({ title: "Map", description: "Each hex's own terrain, danger and familiarity.", control: "map", gm: true }),
  ...wayOptions,
  resume: resumeField.optional().meta({
    title: "Resume",
    description: "The details.resume of an unfinished journey, to go on with it.",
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

/** A journey's land, its route, and how it stands before the first die. */
export interface Course {
  readonly progress: Progress;
  /** The hexes entered so far, ending with the present one. */
  readonly path: readonly Hex[];
  readonly goal: Hex;
  readonly way: Way;
  readonly lower: Lower;
  readonly reader: MapReader | undefined;
  readonly routes: Routes;
  landAt(hex: Hex): Land;
}

/** Mid-sheet, so that a journey by count keeps to four-digit names as long as it can. */
const MIDDLE = 50;

function setOut({ hexes, from, to, map }: Options): Progress | Refusal {
  if (hexes && to) return refuse("two-goals", "Give hexes or to, but not both.", "hexes");
  if (!hexes && !to) return refuse("no-goal", "Say how far with hexes, or where with to.", from ? "to" : "hexes");
  if (to && !from) return refuse("no-start", "Say with from which hex the party is in.", "from");
  const north = hexes ?? 0;
  const here = from ? hexOf(from) : hexAt(MIDDLE, MIDDLE + Math.floor(north / 2));
  const ends = [here, to ? hexOf(to) : hexAt(columnOf(here), rowOf(here) - north)];
  const [start, goal] = ends.map(hexName) as [string, string];
  if (start === goal) return refuse("already-there", `The journey starts and ends in ${goal}.`, "to");
  const mapped = !hexes && map !== undefined;
  return {
    version: 1,
    from: start,
    to: goal,
    hexes,
    mapped,
    way: {},
    start,
    steps: "",
    encounters: [],
    day: 1,
    hour: 0,
    crossed: 0,
    unchecked: 0,
    camped: undefined,
    hours: 0,
    moves: 0,
  };
}

/** The first options may come again, and `to` may change. The party's true place is never in a refusal. */
function goOn({ hexes, from, to, map }: Options, resume: Progress): Progress | Refusal {
  const sameGoal = (hexes ?? resume.hexes) === resume.hexes && !(resume.hexes && to);
  const same = sameGoal && hexOf(from ?? resume.from) === hexOf(resume.from);
  if (!same) {
    const which = resume.hexes ? `of ${counted(resume.hexes, "hex", "hexes")}` : `from ${resume.from} to ${resume.to}`;
    const advice = "Leave out hexes, from and to to go on with it, or set afresh to start another.";
    return refuse("journey-under-way", `The journey ${which} is unfinished. ${advice}`, "afresh");
  }
  if (resume.mapped && !map) return refuse("map-needed", "This journey is on a map: send it again with resume.", "map");
  return { ...resume, to: hexName(hexOf(to ?? resume.to)), mapped: !resume.hexes && map !== undefined };
}

function misplaced(option: string, name: string | undefined, reader: MapReader | undefined): Refusal | undefined {
  if (name === undefined) return undefined;
  if (!WORLD.has(hexOf(name))) return refuse("off-the-map", BEYOND_THE_WORLD, option);
  return reader?.covers(hexOf(name)) === false
    ? refuse("off-the-map", `${name} is not on the map.`, option)
    : undefined;
}

function inReach(hex: Hex): boolean {
  return Math.max(Math.abs(columnOf(hex)), Math.abs(rowOf(hex))) <= OVERLAND_LIMITS.resumeReach;
}

function plot(options: Options, lower: Lower): Course | Refusal {
  const resume = options.afresh ? undefined : options.resume;
  const begun = resume ? goOn(options, resume) : setOut(options);
  if (begun instanceof Refusal) return begun;
  const progress = { ...begun, way: chosenWay(options, begun.way) };
  const way = wholeWay(progress.way);
  const usual: Land = { terrain: way.terrain, danger: way.danger, familiar: way.familiar };
  const reader = progress.mapped && options.map ? new MapReader(options.map, usual) : undefined;
  const lost =
    misplaced("from", resume ? undefined : options.from, reader) ??
    misplaced("to", progress.hexes ? undefined : progress.to, reader);
  if (lost) return lost;

  const goal = hexOf(progress.to);
  const { path } = trackOf(progress, lower);
  if (!inReach(goal) || !path.every(inReach)) {
    return refuse("bad-resume", "This journey has strayed too far to be resumed.", "resume");
  }
  const routes = new Routes({ goal, lower, map: reader, hoursToCross: (terrain) => hoursToCross(way, terrain) });
  return { progress, path, goal, way, lower, reader, routes, landAt: (hex) => reader?.landAt(hex) ?? usual };
}

// Odds play one request hundreds of times, and its map is read and searched once.
let latest: { readonly options: Options; readonly course: Course } | undefined;

export function courseOf(options: Options, lower: Lower): Course | Refusal {
  if (latest?.options === options && latest.course.lower === lower) return latest.course;
  const course = plot(options, lower);
  if (!(course instanceof Refusal)) latest = { options, course };
  return course;
}
