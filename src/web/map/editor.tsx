import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { withHexChanged } from "../../engine/hex/compact.ts";
import { type Hex, lineBetween } from "../../engine/hex/hex.ts";
import type { HexMap } from "../../engine/hex/map.ts";
import { capitalised } from "../../engine/words.ts";
import { hexAtPoint, type Point } from "../../present/map/shapes.ts";
import type { MapView } from "../../present/map/svg.ts";
import { download } from "../download.ts";
import { ActionButton } from "../form/action-button.tsx";
import { Chips } from "../form/chips.tsx";
import { withoutBlanks } from "../form/values.ts";
import { announce } from "../hooks.ts";
import { HexDetails, LandDetails } from "./details.tsx";
import { useMapHistory } from "./history.ts";
import { LayoutForm } from "./layout.tsx";
import { previousMapOf, ReplaceMap } from "./replace.tsx";
import { ALIGN_TOOL, editingTools, FOG_TOOLS, type Tool } from "./tools.ts";
import { UnderlaySettings, underlayOf } from "./underlay.tsx";
import { useDrawing, Viewport } from "./viewport.tsx";

/** What players see, and how to change it. */
export interface Fog {
  readonly revealed: ReadonlySet<Hex>;
  onReveal(hexes: Hex[], shown: boolean): void;
}

interface Props {
  view: MapView & { map: HexMap };
  onMap(map: HexMap): void;
  /** Another map has just taken this one's place. */
  onReplaced(): void;
  /** The map holds work, so replacing it is asked about first. */
  hasWork: boolean;
  /** Maps that can take its place, by the words of their button. */
  others?: Record<string, HexMap>;
  fog?: Fog;
  /** Whose map it is, which keeps its picture and its previous map apart from another's. */
  scope: string;
  /** More buttons under the map. */
  children?: ComponentChildren;
}

const PANELS = ["New or import", "Size", "Picture"] as const;
const REPLACING = "This replaces the map. You can bring the old one back here, until you replace it again.";

/** A map to paint, by touch, mouse or keyboard. */
export function MapEditor(props: Props): ComponentChildren {
  const { view, onMap, onReplaced, hasWork, others, fog, scope, children } = props;
  const { map } = view;
  const drawing = useDrawing(view);
  const { reader, layout } = drawing;
  const history = useMapHistory(map, onMap);
  const underlays = underlayOf(scope);
  const underlay = underlays.get() ?? undefined;

  // The first group paints nothing, so a stray tap does no harm.
  const groups: Record<string, Tool[]> = {
    ...editingTools(reader),
    ...(fog && { Players: FOG_TOOLS }),
    ...(underlay && { "Line up": [ALIGN_TOOL] }),
  };
  const [wanted, setWanted] = useState<{ group: string; tool?: string }>({ group: "Places" });
  const group = wanted.group in groups ? wanted.group : "Places";
  const tools = groups[group] ?? [];
  const tool = tools.find(({ title }) => title === wanted.tool) ?? tools[0];
  const { paint, does } = tool ?? {};

  const [selected, setSelected] = useState<Hex>();
  const [stroke, setStroke] = useState<ReadonlySet<Hex>>();
  const strokes = useRef(0);
  const stroked = useRef(new Set<Hex>()).current;
  const revealed = does === "reveal" || does === "hide" ? fog?.revealed : undefined;
  const isHidden = useMemo(
    () => revealed && ((hex: Hex): boolean => (stroke?.has(hex) ? does === "hide" : !revealed.has(hex))),
    [revealed, stroke, does],
  );
  const apply = (hex: Hex): void => {
    if (!drawing.has(hex) || stroked.has(hex)) return;
    stroked.add(hex);
    setSelected(hex);
    if (paint) history.change((now) => withHexChanged(now, hex, paint), `stroke ${strokes.current}`);
    if (revealed) setStroke(new Set(stroked));
    announce(`${reader.nameOf(hex)}: ${tool?.title}.`);
  };
  const finish = (): void => {
    if (revealed && stroked.size > 0) fog?.onReveal([...stroked], does === "reveal");
    stroked.clear();
    strokes.current++;
    setStroke(undefined);
  };
  const drag = (from: Point, to: Point): void => {
    if (does === "align")
      underlays.update((now) => now && { ...now, x: now.x + to[0] - from[0], y: now.y + to[1] - from[1] });
    else for (const hex of lineBetween(hexAtPoint(from, layout), hexAtPoint(to, layout), layout)) apply(hex);
  };

  const addLand = (): void => {
    const land = prompt("What is the new land called?")?.trim().toLowerCase();
    if (!land) return;
    history.change((now) => ({ ...now, lands: { [land]: {}, ...now.lands } }));
    setWanted({ group, tool: capitalised(land) });
  };

  const [panel, setPanel] = useState<(typeof PANELS)[number]>();
  const [replacements, setReplacements] = useState(0);
  const editor = useRef<HTMLDivElement>(null);
  const previous = previousMapOf(scope);
  const replace = (next: HexMap): void => {
    if (hasWork) previous.update(() => map);
    history.change(() => next);
    onReplaced();
    setPanel(undefined);
    setSelected(undefined);
    setReplacements(replacements + 1);
    editor.current?.scrollIntoView({ block: "start" });
    announce("The map is replaced.");
  };

  return (
    <div ref={editor} class="stack tight map-editor">
      <div class="row map-buttons">
        {PANELS.map((title) => (
          <button
            key={title}
            type="button"
            class="quiet"
            aria-expanded={panel === title}
            onClick={() => setPanel(panel === title ? undefined : title)}
          >
            {title}
          </button>
        ))}
        <button type="button" class="quiet" onClick={() => download("map.json", JSON.stringify(withoutBlanks(map)))}>
          Download
        </button>
      </div>
      {panel && (
        <section class="stack" aria-label={panel}>
          {panel === "New or import" && (
            <ReplaceMap
              confirm={hasWork ? REPLACING : undefined}
              others={{ ...others, "Bring back the previous map": previous.get() ?? undefined }}
              onMap={replace}
            />
          )}
          {panel === "Size" && <LayoutForm map={map} history={history} />}
          {panel === "Picture" && <UnderlaySettings cell={underlays} area={drawing.area} />}
        </section>
      )}
      <div class="map-tools">
        <Chips
          label="Tool"
          choices={Object.keys(groups).map((title) => ({ value: title, title }))}
          picked={[group]}
          onPick={(next) => setWanted({ group: next })}
        />
        {tools.length > 1 && (
          <Chips
            class="brushes"
            label={group}
            choices={tools.map(({ title, colour }) => ({
              value: title,
              title: [colour && <i class="map-swatch" style={{ background: colour }} />, title],
            }))}
            picked={[tool?.title]}
            onPick={(next) => setWanted({ group, tool: next })}
          />
        )}
      </div>
      <p class="hint">{tool?.advice}</p>
      <Viewport
        key={replacements}
        drawing={drawing}
        focus={drawing.visited}
        selected={does === "name" ? selected : undefined}
        isHidden={isHidden}
        underlay={underlay}
        onPick={apply}
        onDrag={does === "name" ? undefined : drag}
        onEnd={finish}
      >
        <button
          type="button"
          disabled={!history.undo}
          aria-label="Undo the last change to the map"
          onClick={history.undo}
        >
          Undo
        </button>
        {children}
      </Viewport>
      {does === "name" && selected !== undefined && (
        <HexDetails key={selected} hex={selected} reader={reader} history={history} />
      )}
      {paint?.land && <LandDetails key={paint.land} land={paint.land} reader={reader} history={history} />}
      {group === "Land" && (
        <div class="row">
          <ActionButton class="quiet" work={addLand}>
            Add a land of your own
          </ActionButton>
        </div>
      )}
    </div>
  );
}
