import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { Box, type Hex } from "../../engine/hex/hex.ts";
import { PICTURE_CSS } from "./css.ts";
import { type Area, areaOf } from "./shapes.ts";
import { Drawing, type MapView } from "./svg.ts";

const PICTURE_WIDTH = 1_000;
/** A picture is laid out for the width at which a phone shows it. */
const PHONE_WIDTH = 380;
/** In the drawing's units. A picture shows at least 6 hexes across, and about 12 where the map has them. */
const MIN_WIDTH = 290;
const USUAL_WIDTH = 560;
/** Chat tools shrink or cut a picture whose height is further from its width than this. */
const SHAPE = { flattest: 0.55, tallest: 1.2 };
/** In hexes. More of a long trail would make all of it too small to read. */
const MAX_REACH = 24;
/** The font has almost none of these, and would draw an empty box for each. */
const EMOJI = /[\u{1f000}-\u{1faff}]/gu;
const BACKGROUND = "#f7f1e1";

type Span = readonly [start: number, length: number];

/** Lengthens a span about its middle, and keeps it within `bounds` where it fits. */
function stretched([start, length]: Span, wanted: number, [first, room]: Span): Span {
  const longer = Math.max(length, wanted);
  if (longer >= room) return [first + (room - longer) / 2, longer];
  return [Math.max(first, Math.min(start + (length - longer) / 2, first + room - longer)), longer];
}

/** The area around the last of these hexes, with any others that are near it. Without hexes, it is the whole map. */
function areaAround(hexes: readonly Hex[], { area: whole, layout }: Drawing): Area {
  const reach = Box.around(hexes.slice(-1), MAX_REACH);
  const shown = hexes.filter((hex) => reach.has(hex));
  const near = shown.length > 0 ? areaOf(Box.around(shown, 1), layout) : whole;
  const usual = (side: "width" | "height"): number => Math.min(Math.max(near[side], USUAL_WIDTH), whole[side]);
  const wide = Math.max(usual("width"), usual("height") / SHAPE.tallest, MIN_WIDTH);
  const high = Math.max(usual("height"), wide * SHAPE.flattest);
  const [x, width] = stretched([near.x, Math.min(near.width, wide)], wide, [whole.x, whole.width]);
  const [y, height] = stretched([near.y, Math.min(near.height, high)], high, [whole.y, whole.height]);
  return { x, y, width, height };
}

let font: Promise<Uint8Array> | undefined;

/** The renderer is started by the first picture, so that no other request pays for it. */
async function startRenderer(): Promise<Uint8Array> {
  const [wasm, typeface] = await Promise.all([import("./resvg.wasm"), import("./map-font.bin")]);
  await initWasm(wasm.default);
  return new Uint8Array(typeface.default);
}

/** A PNG of a map, cropped to the `focus` hexes, or else to its parties and trails. Call it in a Durable Object. */
export async function drawPicture(view: MapView, focus?: readonly Hex[]): Promise<Uint8Array> {
  const drawing = new Drawing(view);
  const area = areaAround(focus ?? drawing.visited, drawing);
  font ??= startRenderer();
  const fontBuffers = [await font];
  const svg = drawing.svg(area, PHONE_WIDTH / area.width, { styles: PICTURE_CSS });
  const renderer = new Resvg(svg.replace(EMOJI, ""), {
    background: BACKGROUND,
    fitTo: { mode: "width", value: PICTURE_WIDTH },
    font: { fontBuffers },
  });
  const image = renderer.render();
  const png = image.asPng();
  // The garbage collector does not know how much of the renderer's memory these hold.
  image.free();
  renderer.free();
  return png;
}
