import { gunzipSync } from "node:zlib";
import { type Hex, hexAt } from "../../engine/hex/hex.ts";
import { LIMITS } from "../../engine/limits.ts";
import { malformed, pastLimit, type Refusal } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import { withoutEntities } from "../documents/markup.ts";
import { elementsAt, readXml, type XmlElement } from "../documents/xml.ts";
import { countOf, singleSpaced } from "../text.ts";
import { checkSize, kindOfPath, MAP_FILE_LIMITS, type MapDraft, PATHS_TOO_LONG } from "./draft.ts";
import { type Description, featureIn } from "./terrain-words.ts";

/** Worldographer places things on a plane where each hex is 300 wide and high, and lines of hexes overlap by a quarter. */
const SIZE = 300;
const INTERLOCKED = 225;

const WANTED = {
  map: ["hexorientation"],
  gridandnumbering: ["numberfirstcol", "numberfirstrow", "numberorder"],
  terrainmap: [],
  tiles: ["viewlevel"],
  tilerow: [],
  extraterrain: [],
  features: [],
  feature: ["type", "isgmonly"],
  labels: [],
  label: ["isgmonly"],
  location: ["x", "y", "viewlevel"],
  shapes: [],
  shape: ["tags"],
  p: ["x", "y", "type"],
  notes: [],
  note: ["key", "title"],
  notetext: [],
};
/** How the map is drawn, and the lore that Worldographer makes up for every new world. */
const NOT_OF_THE_HEXES = ["maplayer", "mapkey", "blurterrainbg", "configuration", "informations"];

type Point = readonly [x: number, y: number];

/** How the file's positions lie on our hexes. `left` and `top` are the numbers of the first column and row. */
interface Plane {
  readonly isFlat: boolean;
  readonly left: number;
  readonly top: number;
  /** A file can also hold closer views, such as "KINGDOM", whose positions are on other planes. */
  readonly level: string;
}

/** A file is gzipped UTF-16. */
export function inflatedText(file: Uint8Array): string {
  try {
    return new TextDecoder("utf-16be").decode(gunzipSync(file, { maxOutputLength: MAP_FILE_LIMITS.inflated }));
  } catch (error) {
    if (error instanceof RangeError)
      throw pastLimit(`A compressed map inflates to at most ${MAP_FILE_LIMITS.inflated / 1024 ** 2} MB.`);
    throw malformed("bad-map", "That compressed file is damaged or cut short.");
  }
}

export function isWorldographer(text: string): boolean {
  return /<map\b[^<>]*\bhexOrientation=/.test(text.slice(0, 5_000));
}

function damaged(why: string): Refusal {
  return malformed("bad-map", `That Worldographer file is damaged: ${why} Save it again.`);
}

/** A name such as "Classic/Forest" starts with its set of icons. */
const withoutSet = (name = ""): string => name.slice(name.lastIndexOf("/") + 1).slice(0, LIMITS.name);

/** Adds a hex for each tile. Each `tilerow` is a column. */
function readTiles(tiles: XmlElement | undefined, legend: string, [left, top]: Point, draft: MapDraft): void {
  const columns = elementsAt(tiles, "tilerow").map(({ text }) => text.trim().replace(/\r\n?/g, "\n"));
  const rows = columns.reduce((most, text) => Math.max(most, countOf(text, "\n") + 1), 0);
  checkSize(columns.length, rows);
  const pairs = legend.trim().split("\t", 20_000);
  const names = new Map(pairs.flatMap((name, at) => (at % 2 === 0 ? [[pairs[at + 1]?.trim(), withoutSet(name)]] : [])));
  for (const [column, text] of columns.entries()) {
    for (const [row, tile] of text.split("\n").entries()) {
      const index = tile.trim().split("\t", 1)[0];
      draft.add(hexAt(left + column, top + row), draft.terrain.read([names.get(index) ?? `terrain ${index}`]));
    }
  }
}

/** The points of each stroke of a shape, with more between those that are far apart. */
function strokesOf(shape: XmlElement, draft: MapDraft): Point[][] {
  const strokes: Point[][] = [];
  let count = 0;
  for (const { attributes } of elementsAt(shape, "p")) {
    const [x, y] = [Number(attributes.x), Number(attributes.y)];
    if (!Number.isFinite(x + y)) throw damaged("a point of a shape has no position.");
    // The type "m" moves the pen without drawing.
    if (attributes.type === "m" || strokes.length === 0) strokes.push([]);
    const stroke = strokes.at(-1) ?? [];
    const [fromX, fromY] = stroke.at(-1) ?? [x, y];
    const steps = Math.max(Math.round(Math.hypot(x - fromX, y - fromY) / SIZE), 1);
    count += steps;
    if (count > draft.pathBudget) throw PATHS_TOO_LONG;
    for (let step = 1; step <= steps; step++)
      stroke.push([fromX + ((x - fromX) * step) / steps, fromY + ((y - fromY) * step) / steps]);
  }
  return strokes;
}

function noteText(note: XmlElement): string {
  const html = elementsAt(note, "notetext")[0]?.text.slice(0, LIMITS.notes * 5) ?? "";
  const lines = html
    .split(/<\/(?:p|div|li|h\d)>|<br ?\/?>/i)
    .map((line) => singleSpaced(withoutEntities(line.replace(/<[^<>]*>/g, ""))));
  return [note.attributes.title, lines.filter(Boolean).join("\n")].filter(Boolean).join(": ");
}

function hexUnder([x, y]: Point, { isFlat, left, top }: Plane): Hex {
  const [along, across] = isFlat ? [x, y] : [y, x];
  // Far enough out to be off every map, and near enough to be a hex.
  const near = (index: number): number => Math.min(Math.max(Math.round(index), -999), 999);
  const line = near((along - SIZE / 2) / INTERLOCKED);
  const place = near((across - SIZE / 2) / SIZE - Math.abs(line % 2) / 2);
  return isFlat ? hexAt(left + line, top + place) : hexAt(left + place, top + line);
}

/** Players see the label of a revealed hex, so whatever the file keeps from them goes into the notes. */
function describeThing(thing: XmlElement): Description {
  if (thing.name === "note") return { notes: noteText(thing) };
  const caption = thing.name === "label" ? thing : elementsAt(thing, "label")[0];
  const [label, kind] = [singleSpaced(caption?.text ?? ""), withoutSet(thing.attributes.type)];
  if (thing.attributes.isgmonly === "true") return { notes: label || kind };
  const feature = featureIn(kind);
  if (caption?.attributes.isgmonly === "true") return { feature, notes: label || kind };
  if (label) return { label };
  return feature ? { feature } : { notes: kind };
}

/** Puts each feature, label and note into the hex that it lies on. */
function readThings(elements: readonly XmlElement[], plane: Plane, draft: MapDraft): void {
  const things = draft.reporter.track(
    elements,
    (thing) =>
      quoted(
        elementsAt(thing, "label")[0]?.text.trim() ||
          thing.text.trim() ||
          thing.attributes.title ||
          withoutSet(thing.attributes.type),
      ),
    (names) => `Features, labels and notes left out because they are not on a hex of this map: ${names}.`,
  );
  things.take((thing) => {
    const [level, keyX, keyY] = thing.attributes.key?.split(",", 3) ?? [];
    const { x = keyX, y = keyY, viewlevel = level } = elementsAt(thing, "location")[0]?.attributes ?? {};
    const hex = hexUnder([Number(x), Number(y)], plane);
    if (!draft.entries.has(hex) || (viewlevel ?? "WORLD") !== plane.level) return false;
    draft.add(hex, describeThing(thing));
    return true;
  });
}

function readShapes(elements: readonly XmlElement[], plane: Plane, draft: MapDraft): void {
  const shapes = draft.reporter.track(
    elements,
    ({ attributes: { tags } }) => (tags ? quoted(tags) : "those with no tag"),
    (tags) => `Shapes that are not tagged "road" or "river" were left out: ${tags}.`,
  );
  shapes.take((shape) => {
    const kind = kindOfPath(shape.attributes.tags ?? "");
    if (kind)
      for (const stroke of strokesOf(shape, draft))
        draft.addPath(
          kind,
          stroke.map((point) => hexUnder(point, plane)),
        );
    return kind;
  });
}

export function readWorldographer(text: string, draft: MapDraft): void {
  const { reporter } = draft;
  const map = readXml(text, WANTED, damaged);
  const isFlat = map.attributes.hexorientation === "COLUMNS";
  if (!isFlat && map.attributes.hexorientation !== "ROWS") {
    throw malformed("bad-map", "That Worldographer map has squares, and Interlude travels on hexes.");
  }
  const sections = reporter.track(
    map.children,
    ({ name }) => quoted(name),
    (names) => `Parts of the file left out: ${names}.`,
  );
  const section = (name: string): XmlElement | undefined => sections.takeFirst((each) => each.name === name);
  sections.take(
    ({ name, children }) => NOT_OF_THE_HEXES.includes(name) || (name === "extraterrain" && children.length === 0),
  );
  if (section("extraterrain"))
    reporter.warn("Terrain on further layers was left out. Each hex has the land of the main layer.");

  const { numberfirstcol = "1", numberfirstrow = "1", numberorder } = section("gridandnumbering")?.attributes ?? {};
  const firstNumber = (typed: string): number => (/^-?\d{1,3}$/.test(typed) ? Number(typed) : 1);
  const [left, top] = [firstNumber(numberfirstcol), firstNumber(numberfirstrow)];
  if (numberorder === "ROW_COL")
    reporter.warn("The file numbers its hexes with the row first. Here the column comes first.");
  // The second line of hexes is the shifted one, whatever its number.
  draft.settings = {
    orientation: isFlat ? "flat" : "pointy",
    shifted: (isFlat ? left : top) % 2 === 0 ? "odd" : "even",
  };
  const tiles = section("tiles");
  readTiles(tiles, section("terrainmap")?.text ?? "", [left, top], draft);

  const plane = { isFlat, left, top, level: tiles?.attributes.viewlevel ?? "WORLD" };
  readThings(
    ["feature", "label", "note"].flatMap((name) => elementsAt(section(`${name}s`), name)),
    plane,
    draft,
  );
  readShapes(elementsAt(section("shapes"), "shape"), plane, draft);
}
