import type { ComponentChildren } from "preact";
import { type Hex, hexName } from "../../engine/hex/hex.ts";
import type { HexMap } from "../../engine/hex/map.ts";
import { LIMITS } from "../../engine/limits.ts";
import { PAGE_LIMITS } from "../limits.ts";
import { sheetOf } from "../store/roster.ts";
import { painted, resized } from "./painting.ts";

interface Props {
  map: HexMap;
  onMap(map: HexMap): void;
  /** The hex last touched, and its label. */
  cursor: Hex;
  label: string | undefined;
}

export function MapSettings({ map, onMap, cursor, label }: Props): ComponentChildren {
  const { columns, rows } = sheetOf(map);
  const resize = (side: "columns" | "rows", input: HTMLInputElement): void => {
    const size = { columns: columns || 1, rows: rows || 1, [side]: input.valueAsNumber };
    const next = input.reportValidity() ? resized(map, size.columns, size.rows) : undefined;
    const shrinks = size.columns < columns || size.rows < rows;
    const cuts = (shrinks && map.grid) || Object.keys(next?.hexes ?? {}).length < Object.keys(map.hexes ?? {}).length;
    if (next && (!cuts || confirm("Cut off the painted hexes that no longer fit?"))) onMap(next);
    else input.value = `${{ columns, rows }[side]}`;
  };
  const blank = columns > 0 ? { columns, rows, corner: map.corner } : {};
  const clear = (): unknown => confirm("Wipe every hex of this map?") && onMap(blank);
  return (
    <details class="fold">
      <summary>Place names and size</summary>
      <div class="fields">
        <label class="field">
          Name of hex {hexName(cursor)}
          <input
            key={cursor}
            type="text"
            maxLength={LIMITS.name}
            defaultValue={label ?? ""}
            onChange={(event) => onMap(painted(map, cursor, { label: event.currentTarget.value.trim() || undefined }))}
          />
        </label>
        {(["columns", "rows"] as const).map((side) => (
          <label key={side} class="field number">
            {side === "rows" ? "Rows" : "Columns"}
            <input
              type="number"
              required
              min={1}
              max={PAGE_LIMITS.mapSide}
              defaultValue={{ columns, rows }[side]}
              onChange={(event) => resize(side, event.currentTarget)}
            />
          </label>
        ))}
        <button type="button" class="quiet danger" onClick={clear}>
          Wipe the map
        </button>
      </div>
    </details>
  );
}
