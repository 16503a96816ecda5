import { type Hex, hexName, type Layout, neighbours, printedName } from "../../engine/hex/hex.ts";
import type { MapReader } from "../../engine/hex/reader.ts";
import { groupedBy } from "../../engine/records.ts";
import { LOOKS, lookOf } from "./looks.ts";
import { centreOf, escaped, OUTLINES } from "./shapes.ts";

const DANGER_SIGNS = { safe: "○", unsafe: "", risky: "!", deadly: "!!" };

/** What a screen reader says of a hex. */
export function describeHex(hex: Hex, reader: MapReader): string {
  const { land, terrain, danger, familiar, road, river } = reader.groundAt(hex);
  const name = [printedName(hex, reader.map.names) ?? "Off the map", reader.listed.get(hex)?.label];
  const known = [land, terrain, danger, familiar && "familiar", road && "road", river && "river"];
  const traits = reader.covers(hex) ? known : ["unexplored"];
  return `${name.filter(Boolean).join(" ")}: ${traits.filter(Boolean).join(", ")}`;
}

export function drawHex(hex: Hex, reader: MapReader, layout: Layout, isNumbered: boolean): string {
  const ground = reader.groundAt(hex);
  const { color, symbol } = reader.land(ground.land);
  const look = lookOf(ground);
  const outline = `d="M0 0${OUTLINES[layout.orientation]}"`;
  const danger = reader.covers(hex) && DANGER_SIGNS[ground.danger];
  const sign = symbol
    ? `<text class="hex-symbol" y="6">${escaped(symbol)}</text>`
    : LOOKS[look].sign && `<path class="hex-sign" d="${LOOKS[look].sign}"/>`;
  // A place's mark and name take the middle and the foot of its hex.
  const isPlace = reader.listed.get(hex)?.label !== undefined;
  return [
    `<g class="hex hex-${look} hex-${ground.danger}${reader.covers(hex) ? "" : " hex-off"}" data-hex="${hexName(hex)}" transform="translate(${centreOf(hex, layout).join(" ")})">`,
    `<title>${escaped(describeHex(hex, reader))}</title>`,
    `<path class="hex-ground" ${outline}/>`,
    color && `<path class="hex-tint" fill="${escaped(color)}" ${outline}/>`,
    ground.familiar && `<path class="hex-known" ${outline} transform="scale(.88)"/>`,
    !isPlace && sign,
    isNumbered && `<text class="hex-number" y="-15">${printedName(hex, reader.map.names) ?? ""}</text>`,
    danger && `<text class="hex-danger" ${isPlace ? 'x="-16"' : 'y="20"'}>${danger}</text>`,
    "</g>",
  ]
    .filter(Boolean)
    .join("");
}

/** One path that outlines all of these hexes. */
export function outlineOf(hexes: readonly Hex[], layout: Layout): string {
  return hexes.map((hex) => `M${centreOf(hex, layout).join(" ")}${OUTLINES[layout.orientation]}`).join("");
}

/** Only the colours, as one shape for each land. This is for more hexes than a browser can draw one by one. */
export function drawOverview(hexes: readonly Hex[], reader: MapReader, layout: Layout): string {
  const byLook = groupedBy(hexes, (hex) => lookOf(reader.groundAt(hex)));
  const shapes = [...byLook].map(
    ([look, group]) => `<g class="hex-${look}"><path class="hex-ground" d="${outlineOf(group, layout)}"/></g>`,
  );
  return `<g class="hex-overview">${shapes.join("")}</g>`;
}

/** Joins the centres of neighbours that both have a road, or a river. A river also runs into water. */
export function drawLines(kind: "road" | "river", hexes: readonly Hex[], reader: MapReader, layout: Layout): string {
  const has = (hex: Hex): boolean => reader.hasPath(kind, hex);
  const segments = hexes.filter(has).flatMap((hex) => {
    const joined = neighbours(hex, layout).filter(has);
    // Where three hexes touch, one side of their triangle is left out.
    const closesTriangle = (other: Hex): boolean =>
      neighbours(other, layout).some((third) => third < hex && joined.includes(third));
    const mouth =
      kind === "river" && joined.length < 2 && neighbours(hex, layout).find((next) => reader.groundAt(next).water);
    const ends = [...joined.filter((other) => other > hex && !closesTriangle(other)), ...(mouth ? [mouth] : [])];
    const [x, y] = centreOf(hex, layout);
    if (joined.length === 0 && !mouth) return `M${x - 12} ${y + 10}h24`;
    return ends.map((end) => `M${x} ${y}L${centreOf(end, layout).join(" ")}`);
  });
  return segments.length > 0 ? `<path class="hex-${kind}" d="${segments.join("")}"/>` : "";
}
