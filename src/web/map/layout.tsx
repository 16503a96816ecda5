import type { ComponentChildren } from "preact";
import { Box, hexOf } from "../../engine/hex/hex.ts";
import { extentOf, type HexMap, MAX_MAP_SIDE } from "../../engine/hex/map.ts";
import { SchemaForm } from "../form/index.tsx";
import type { MapHistory } from "./history.ts";
import { LAYOUT_SCHEMA } from "./schema.build.ts";

/** Whatever lies outside the new size is cut off. */
function resized(map: HexMap, columns: number, rows: number): HexMap {
  const extent = extentOf({ ...map, columns, rows });
  const hexes = Object.entries(map.hexes ?? {}).filter(([name]) => extent.has(hexOf(name)));
  const layers = Object.entries(map.grid ?? {}).map(([layer, lines]) => [
    layer,
    lines.slice(0, rows).map((line) => line.slice(0, columns)),
  ]);
  return { ...map, columns, rows, hexes: Object.fromEntries(hexes), grid: map.grid && Object.fromEntries(layers) };
}

export function LayoutForm({ map, history }: { map: HexMap; history: MapHistory }): ComponentChildren {
  const { columns, rows } = extentOf(map);
  // A map with no edge is taken to end at its last painted hex.
  const painted = Box.around([hexOf(map.corner ?? "0101"), ...Object.keys(map.hexes ?? {}).map(hexOf)]);
  const held = { columns: columns || painted.columns, rows: rows || painted.rows };
  const resize = (side: "columns" | "rows", input: HTMLInputElement): void => {
    const size = { ...held, [side]: input.valueAsNumber };
    const shrinks = size.columns < held.columns || size.rows < held.rows;
    if (input.reportValidity() && (!shrinks || confirm("Cut off the hexes that no longer fit?")))
      history.change((now) => resized(now, size.columns, size.rows));
    else input.value = `${{ columns, rows }[side]}`;
  };
  return (
    <>
      <div class="fields">
        {(["columns", "rows"] as const).map((side) => (
          <label key={`${side} ${columns} ${rows}`} class="field number">
            {side === "rows" ? "Rows" : "Columns"}
            <input
              type="number"
              required
              min={1}
              max={MAX_MAP_SIDE}
              defaultValue={{ columns, rows }[side]}
              onChange={(event) => resize(side, event.currentTarget)}
            />
          </label>
        ))}
      </div>
      <SchemaForm
        schema={LAYOUT_SCHEMA}
        root="map"
        value={{ ...map }}
        onChange={(typed) => history.change(() => typed, "layout")}
      />
    </>
  );
}
