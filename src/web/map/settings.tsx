import type { ComponentChildren } from "preact";
import { settingsOf } from "../../engine/hex/compact.ts";
import { Box, hexOf } from "../../engine/hex/hex.ts";
import { LAND_NAMES } from "../../engine/hex/lands.ts";
import type { HexMap } from "../../engine/hex/map.ts";
import { extentOf, MAX_MAP_SIDE } from "../../engine/hex/map.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { SchemaForm } from "../form/index.tsx";
import type { Schema } from "../form/schema.ts";
import { CONTROLS, withEditorHints } from "../house-rules/controls.tsx";
import type { MapHistory } from "./history.ts";
import { MAP_SCHEMA } from "./schema.build.ts";

const { orientation, shifted, names, lands = {} } = MAP_SCHEMA.properties ?? {};

const FIELDS: Schema = {
  properties: {
    orientation: { ...orientation },
    shifted: { ...shifted },
    names: { ...names },
    lands: {
      ...lands,
      description:
        "Add a land by a new name. Name a built-in one, such as forest, to change it or to give it an encounter table.",
      propertyNames: { suggestions: LAND_NAMES },
      additionalProperties: withEditorHints(lands.additionalProperties as Schema),
    },
  },
};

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

export function MapSettingsForm({ map, history }: { map: HexMap; history: MapHistory }): ComponentChildren {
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
  const change = (typed: Fields): void => {
    // A land that has only been named so far comes as null.
    const named = Object.entries(typed.lands ?? {}).map(([name, land]) => [name.toLowerCase(), land ?? {}]);
    history.change(() => ({ ...typed, lands: named.length > 0 ? Object.fromEntries(named) : undefined }), "settings");
  };
  const wipe = (): unknown =>
    confirm("Wipe every hex of this map?") &&
    history.change(() => ({ ...settingsOf(map), ...(columns > 0 && { columns, rows, corner: map.corner }) }));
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
        <button type="button" class="quiet danger" onClick={wipe}>
          Wipe the map
        </button>
      </div>
      <SchemaForm schema={FIELDS} root="map" value={{ ...map }} onChange={change} controls={CONTROLS} />
    </>
  );
}
