import type { ComponentChildren } from "preact";
import { withHexChanged } from "../../engine/hex/compact.ts";
import type { Hex } from "../../engine/hex/hex.ts";
import { hexName, printedName } from "../../engine/hex/hex.ts";
import type { HexEntry } from "../../engine/hex/map.ts";
import type { MapReader } from "../../engine/hex/reader.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { SchemaForm } from "../form/index.tsx";
import type { Schema } from "../form/schema.ts";
import { CONTROLS, withEditorHints } from "../house-rules/controls.tsx";
import type { MapHistory } from "./history.ts";
import { MAP_SCHEMA } from "./schema.build.ts";

const { label, notes, stop, encounters } =
  (MAP_SCHEMA.properties?.hexes?.additionalProperties as Schema | undefined)?.properties ?? {};

const FIELDS: Schema = {
  properties: {
    label: { ...label, title: "Name of the place" },
    notes: { ...notes, control: "long-text" },
    stop: { ...stop, description: "A journey that halts also stops on first entering this hex." },
    encounters: { ...withEditorHints(encounters ?? {}), advanced: true },
  },
};

/** The name, notes and encounters of one hex. Each keystroke goes to this hex, wherever the next tap lands. */
export function HexDetails({
  hex,
  reader,
  history,
}: {
  hex: Hex;
  reader: MapReader;
  history: MapHistory;
}): ComponentChildren {
  const change = (typed: Fields): void => {
    const entry = {
      label: typed.label,
      notes: typed.notes,
      stop: typed.stop || undefined,
      encounters: typed.encounters,
    } as HexEntry;
    history.change((map) => withHexChanged(map, hex, entry), `details ${hex}`);
  };
  return (
    <section class="notice stack tight" aria-label="This hex">
      <b>Hex {printedName(hex, reader.map.names) ?? hexName(hex)}</b>
      <SchemaForm
        schema={FIELDS}
        root="hex"
        value={{ ...reader.listed.get(hex) }}
        onChange={change}
        controls={CONTROLS}
      />
    </section>
  );
}
