import { XMLParser } from "fast-xml-parser";
import type { Hex, Orientation } from "../../engine/hex/hex.ts";
import { hexAt } from "../../engine/hex/hex.ts";
import { malformed } from "../../engine/refusal.ts";
import type { MapDraft } from "./draft.ts";

/** Worldographer places features on a plane where each hex is 300 wide and high, and lines of hexes overlap by a quarter. */
const SIZE = 300;
const INTERLOCKED = 225;

interface Located {
  location?: { x?: string; y?: string };
  "#text"?: string;
}

interface Shape {
  tags?: string;
  p?: { x?: string; y?: string }[];
}

interface Document {
  map?: {
    hexOrientation?: string;
    terrainmap?: Located;
    tiles?: { tilerow?: Located[] };
    features?: { feature?: (Located & { type?: string; isGMOnly?: string; label?: Located[] })[] };
    labels?: { label?: (Located & { isGMOnly?: string })[] };
    shapes?: { shape?: Shape[] };
  };
}

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "",
  processEntities: false,
  parseTagValue: false,
  // Otherwise a label with no attributes would be a string, and one with any an object.
  alwaysCreateTextNode: true,
  isArray: (name) => ["tilerow", "feature", "label", "shape", "p"].includes(name),
  stopNodes: ["map.informations", "map.configuration"],
});

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** The parser expands no entities, because a file can define huge ones. These are the five that XML itself has. */
function textOf(node: Located | undefined): string {
  return `${node?.["#text"] ?? ""}`.replace(/&(amp|lt|gt|quot|apos);/g, (_, name) => ENTITIES[name] as string).trim();
}

export function isWorldographer(text: string): boolean {
  return /<map\b[^>]*\bhexOrientation=/.test(text.slice(0, 5_000));
}

function hexUnder({ x, y }: Located["location"] = {}, orientation: Orientation): Hex {
  const [along, across] = (orientation === "flat" ? [x, y] : [y, x]).map((at) => Number(at) - SIZE / 2) as [
    number,
    number,
  ];
  const line = Math.round(along / INTERLOCKED);
  const place = Math.round(across / SIZE - (line % 2) / 2);
  return orientation === "flat" ? hexAt(line + 1, place + 1) : hexAt(place + 1, line + 1);
}

function parse(text: string): NonNullable<Document["map"]> {
  try {
    return (parser.parse(text) as Document).map ?? {};
  } catch {
    throw malformed("bad-map", "That Worldographer file is damaged. Save it again.");
  }
}

export function readWorldographer(text: string, draft: MapDraft): void {
  const { hexOrientation, terrainmap, tiles, features, labels, shapes } = parse(text);
  if (hexOrientation !== "COLUMNS" && hexOrientation !== "ROWS") {
    throw malformed("bad-map", "That Worldographer map has squares, and Interlude travels on hexes.");
  }
  const orientation = hexOrientation === "COLUMNS" ? "flat" : "pointy";
  draft.settings = { orientation, shifted: "even" };

  const pairs = textOf(terrainmap).split("\t");
  const names = new Map(
    pairs.flatMap((name, at) => (at % 2 === 0 ? [[pairs[at + 1]?.trim(), name.replace(/^.*\//, "")]] : [])),
  );
  for (const [column, tilerow] of (tiles?.tilerow ?? []).entries()) {
    for (const [row, tile] of textOf(tilerow)
      .split(/\s*\n\s*/)
      .entries()) {
      draft.add(hexAt(column + 1, row + 1), draft.words.read([names.get(tile.split("\t")[0]) ?? "blank"]));
    }
  }

  const named = [
    ...(features?.feature ?? []).map((feature) => ({
      ...feature,
      text: textOf(feature.label?.[0]),
      type: `${feature.type ?? ""}`,
    })),
    ...(labels?.label ?? []).map((label) => ({ ...label, text: textOf(label), type: "" })),
  ];
  for (const { location, text: label, type, isGMOnly } of named) {
    const hex = hexUnder(location, orientation);
    const kind = type.replace(/^.*\//, "");
    // Players see the label of a revealed hex, so what the map keeps from them goes into the notes.
    const entry = isGMOnly === "true" || !label ? { notes: label || kind } : { label };
    if (draft.entries.has(hex)) draft.add(hex, entry);
  }

  for (const { tags = "", p = [] } of shapes?.shape ?? []) {
    const kind = /river/i.test(tags) ? "river" : /road|trail/i.test(tags) ? "road" : undefined;
    if (kind)
      draft.addLine(
        kind,
        p.slice(0, 1_000).map((point) => hexUnder(point, orientation)),
      );
    else if (!draft.warnings.includes(UNTAGGED)) draft.warnings.push(UNTAGGED);
  }
}

const UNTAGGED = 'Shapes that are not tagged "road" or "river" were left out.';
