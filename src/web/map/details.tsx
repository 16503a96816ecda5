import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { withHexChanged } from "../../engine/hex/compact.ts";
import { type Hex, hexName, printedName } from "../../engine/hex/hex.ts";
import type { HexEntry } from "../../engine/hex/map.ts";
import type { MapReader } from "../../engine/hex/reader.ts";
import { Disclosure } from "../disclosure.tsx";
import { SchemaForm } from "../form/index.tsx";
import type { Schema } from "../form/schema.ts";
import { CONTROLS, withEditorHints } from "../house-rules/controls.tsx";
import type { MapHistory } from "./history.ts";
import { HEX_SCHEMA, LAND_SCHEMA } from "./schema.build.ts";

const { label, notes, stop, terrain, encounters } = HEX_SCHEMA.properties ?? {};

const HEX_FIELDS: Schema = {
  properties: {
    label: {
      ...label,
      title: "Name of the place",
      description: "In a campaign, you can also make it a town: open More on the Table tab.",
    },
    notes: { ...notes, control: "long-text" },
    stop: { ...stop, description: "A journey that halts also stops on first entering this hex." },
    terrain: { ...terrain, description: "How slow this hex is, if it differs from its land.", advanced: true },
    encounters: { ...withEditorHints(encounters ?? {}), advanced: true },
  },
};

interface Props {
  reader: MapReader;
  history: MapHistory;
}

/** The name, notes and encounters of one hex. Each keystroke is applied at once, so tapping another hex loses nothing. */
export function HexDetails({ hex, reader, history }: Props & { hex: Hex }): ComponentChildren {
  const change = ({ label, notes, stop, terrain, encounters }: HexEntry): void => {
    const entry = { label, notes, stop: stop || undefined, terrain, encounters };
    history.change((map) => withHexChanged(map, hex, entry), `details ${hex}`);
  };
  const heading = useRef<HTMLElement>(null);
  useEffect(() => void heading.current?.scrollIntoView({ block: "center" }), []);
  return (
    <section class="notice stack tight" aria-label="This hex">
      <b ref={heading}>Hex {printedName(hex, reader.map.names) ?? hexName(hex)}</b>
      <SchemaForm
        schema={HEX_FIELDS}
        root="hex"
        value={{ ...reader.entryAt(hex) }}
        onChange={change}
        controls={CONTROLS}
      />
    </section>
  );
}

/** The encounters, pace and look of every hex of one land. */
export function LandDetails({ land, reader, history }: Props & { land: string }): ComponentChildren {
  const change = (typed: object): void =>
    history.change((map) => ({ ...map, lands: { ...map.lands, [land]: typed } }), `land ${land}`);
  return (
    <Disclosure label={`Encounters, pace and colour of ${land}`}>
      <SchemaForm
        schema={withEditorHints(LAND_SCHEMA)}
        root="land"
        value={{ ...reader.map.lands?.[land] }}
        onChange={change}
        controls={CONTROLS}
      />
    </Disclosure>
  );
}
