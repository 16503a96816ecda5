import type { Trail } from "../../engine/hex/chart.ts";
import { hexOf, type Layout, neighbours } from "../../engine/hex/hex.ts";
import type { MapReader } from "../../engine/hex/reader.ts";
import { groupedBy } from "../../engine/records.ts";
import { counted, listed } from "../../engine/words.ts";
import { centreOf, drawMark } from "./shapes.ts";

const STEP_WIDTH = 2.6;
/** Camps and encounters are left out once marks are this much enlarged, as they would bury the trail. */
const MAX_EVENT_GROWTH = 2.5;

/** What a screen reader says of the drawing. */
export function describeTrail(trail: Trail | undefined, reader: MapReader): string {
  const { start, goal, path = [], wrongTurns = [], camps = [], encounters = [] } = trail ?? {};
  if (!start || !goal || path.length === 0) return "Hex map";
  const events = [
    counted(wrongTurns.length, "wrong turn"),
    counted(camps.length, "camp"),
    counted(encounters.length, "encounter"),
  ];
  return `Hex map of the way from ${reader.nameOf(hexOf(start))} toward ${reader.nameOf(hexOf(goal))}: ${listed(events)}`;
}

/** An arrow that bows to its right, so that the way back doesn't hide the way there. */
function drawStep(from: string, to: string, wrong: boolean, layout: Layout): string {
  const [x, y] = centreOf(hexOf(from), layout);
  const [toX, toY] = centreOf(hexOf(to), layout);
  const turn = Math.round((Math.atan2(toY - y, toX - x) * 180) / Math.PI);
  return `<g class="hex-step${wrong ? " hex-wrong" : ""}" transform="translate(${x} ${y}) rotate(${turn})"><path d="M0 0q26 11 52 0"/><path class="hex-arrow" d="M24 1l9 4.5-9 4.5z"/></g>`;
}

export function drawTrail(trail: Trail, layout: Layout, growth: number): string {
  const { start, goal, path = [] } = trail;
  const { camps = [], encounters = [] } = growth < MAX_EVENT_GROWTH ? trail : {};
  const wrong = new Set(trail.wrongTurns);
  // The players' trail has a gap where they were lost.
  const steps = path.flatMap((hex, step) => {
    const last = path[step - 1];
    const isNext = last !== undefined && neighbours(hexOf(last), layout).includes(hexOf(hex));
    return isNext ? drawStep(last, hex, wrong.has(step), layout) : [];
  });
  const mark = (kind: string, hex: string | undefined, shapes: string, size = 1): string =>
    hex ? drawMark(kind, hexOf(hex), shapes, layout, size) : "";
  return [
    `<g stroke-width="${(STEP_WIDTH * growth).toFixed(1)}">${steps.join("")}</g>`,
    mark("start", start, '<circle r="10"/>', growth),
    mark("goal", goal, '<path d="M-1 3v-22l14 5-14 6"/>', growth),
    ...[...groupedBy(camps, ({ hex }) => hex)].map(([hex, [first, second]]) => {
      const nights = `${first?.day}${second ? "+" : ""}`;
      return mark("camp", hex, `<path d="M-23 4l6-11 6 11z"/><text x="-17" y="-9">${nights}</text>`);
    }),
    ...[...new Set(encounters.map(({ hex }) => hex))].map((hex) =>
      mark("encounter", hex, '<circle cx="17" r="6.5"/><path d="M14.5-2.5l5 5m0-5l-5 5"/>'),
    ),
  ].join("");
}
