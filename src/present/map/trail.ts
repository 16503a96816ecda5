import type { Trail } from "../../engine/hex/chart.ts";
import type { Layout } from "../../engine/hex/hex.ts";
import { hexOf } from "../../engine/hex/hex.ts";
import { counted, listed } from "../../engine/words.ts";
import { centreOf, escaped, placed } from "./shapes.ts";

/** What a screen reader says of the picture. */
export function describeTrail({ start, goal, path = [], wrongTurns = [], camps = [], encounters = [] }: Trail): string {
  if (path.length === 0) return "Hex map";
  const events = [
    counted(wrongTurns.length, "wrong turn"),
    counted(camps.length, "camp"),
    counted(encounters.length, "encounter"),
  ];
  return `Hex map of the way from ${start} toward ${goal}: ${listed(events)}`;
}

/** An arrow that bows to its right, so that the way back doesn't hide the way there. */
function drawStep(from: string, to: string, wrong: boolean, layout: Layout): string {
  const [x, y] = centreOf(hexOf(from), layout);
  const [toX, toY] = centreOf(hexOf(to), layout);
  const turn = Math.round((Math.atan2(toY - y, toX - x) * 180) / Math.PI);
  return `<g class="hex-step${wrong ? " hex-wrong" : ""}" transform="translate(${x} ${y}) rotate(${turn})"><path d="M0 0q26 11 52 0"/><path class="hex-arrow" d="M24 1l9 4.5-9 4.5z"/></g>`;
}

/** The days of some events, for each hex that had any. */
function daysByHex(events: readonly { day: number; hex: string }[]): [hex: string, days: number[]][] {
  const days = new Map<string, number[]>();
  for (const { day, hex } of events) days.set(hex, [...(days.get(hex) ?? []), day]);
  return [...days];
}

export function drawTrail(trail: Trail, layout: Layout): string {
  const { start, goal, path = [], camps = [], encounters = [] } = trail;
  const wrong = new Set(trail.wrongTurns);
  const mark = (kind: string, hex: string | undefined, shapes: string): string =>
    hex ? `<g class="hex-${kind}" ${placed(hexOf(hex), layout)}>${shapes}</g>` : "";
  return [
    ...path.slice(1).map((hex, step) => drawStep(path[step] as string, hex, wrong.has(step + 1), layout)),
    mark("start", start, '<circle r="7"/>'),
    mark("goal", goal, '<path d="M-1 7v-20l14 5-14 6"/>'),
    mark("party", path.at(-1) === goal ? undefined : path.at(-1), '<circle r="5"/>'),
    ...daysByHex(camps).map(([hex, days]) => {
      const nights = `${days[0]}${days.length > 1 ? "+" : ""}`;
      return mark("camp", hex, `<path d="M-23 4l6-11 6 11z"/><text x="-15" y="14">${escaped(nights)}</text>`);
    }),
    ...daysByHex(encounters).map(([hex]) =>
      mark("encounter", hex, '<circle cx="17" r="6.5"/><path d="M14.5-2.5l5 5m0-5l-5 5"/>'),
    ),
  ].join("");
}
