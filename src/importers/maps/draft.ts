import type { MapSettings } from "../../engine/hex/compact.ts";
import type { Hex } from "../../engine/hex/hex.ts";
import { hexName, lineBetween } from "../../engine/hex/hex.ts";
import type { HexEntry } from "../../engine/hex/map.ts";
import { layoutOf, MAX_HEX_NOTES, WORLD } from "../../engine/hex/map.ts";
import { BEYOND_THE_WORLD } from "../../engine/hex/schema.ts";
import { name } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { malformed } from "../../engine/refusal.ts";
import { clipped, grouped } from "../../engine/words.ts";
import type { TerrainWords } from "./terrain-words.ts";

/** The hexes that a map file has given so far. */
export class MapDraft {
  readonly entries = new Map<Hex, HexEntry>();
  readonly warnings: string[] = [];
  settings: MapSettings = {};

  constructor(readonly words: TerrainWords) {}

  /** A hex may be given again. Its first land and label stay, and its notes add up. */
  add(hex: Hex, { label, notes, ...layers }: HexEntry): void {
    if (!WORLD.has(hex)) throw malformed("bad-map", `Hex ${hexName(hex)} is out of range. ${BEYOND_THE_WORLD}`);
    const known = this.entries.get(hex) ?? {};
    const entry: HexEntry = { ...layers, ...known };
    if (label && !known.label) entry.label = name.safeParse(clipped(label, LIMITS.name)).data;
    const isSpareLabel = label && (known.label ? label !== known.label : !entry.label);
    const text = [known.notes, [isSpareLabel && label, notes].filter(Boolean).join(": ")].filter(Boolean).join("\n\n");
    if (text) entry.notes = clipped(text, MAX_HEX_NOTES);
    if (text.length > MAX_HEX_NOTES)
      this.warnings.push(`The notes of ${hexName(hex)} were cut to ${grouped(MAX_HEX_NOTES)} characters.`);
    this.entries.set(hex, entry);
  }

  /** Lays a road or a river through these hexes, and straight between them. It keeps to hexes that the map has. */
  addLine(kind: "road" | "river", points: readonly Hex[]): void {
    const layout = layoutOf(this.settings);
    const within = points.filter((hex) => WORLD.has(hex));
    const line = within.flatMap((hex, index) => lineBetween(within[index - 1] ?? hex, hex, layout));
    for (const hex of line) if (this.entries.has(hex)) this.add(hex, { [kind]: true });
  }
}
