import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import type { Chart } from "../../engine/hex/chart.ts";
import { columnOf, type Hex, hexAt, hexName, hexOf, readHex, rowOf } from "../../engine/hex/hex.ts";
import { DEFAULT_CONDITIONS, type HexMap } from "../../engine/hex/map.ts";
import { MapReader } from "../../engine/hex/reader.ts";
import { Chips } from "../form/chips.tsx";
import { announce } from "../hooks.ts";
import { inWords } from "../words.tsx";
import { MapKey, useDrawing } from "./chart.tsx";
import { MapSettings } from "./map-settings.tsx";
import { BRUSHES, painted, paintOf } from "./painting.ts";

export interface RouteEnds {
  from?: string;
  to?: string;
}

interface Props extends RouteEnds {
  map: HexMap;
  /** Absent: the map can't be painted. */
  onMap?(map: HexMap): void;
  /** Absent: start and goal can't be moved. */
  onRouteEnds?(ends: RouteEnds): void;
  /** Only the goal can be moved. */
  fixedStart?: boolean;
  /** A journey to draw over the map, or the usual land and the lie of the columns. */
  chart?: Chart;
}

const ARROWS: Record<string, [across: number, down: number]> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

function hexUnder({ target }: Event): Hex | undefined {
  return readHex((target as Element).closest("[data-hex]")?.getAttribute("data-hex") ?? "");
}

/** A map to paint and to pick a route on, by touch, mouse or keyboard. */
export function MapEditor({ map, onMap, from, to, onRouteEnds, fixedStart, chart }: Props): ComponentChildren {
  const tools = { ...(onRouteEnds && !fixedStart && { Route: { start: {}, goal: {} } }), ...(onMap && BRUSHES) };
  const offered = Object.values(tools).flatMap(Object.keys);
  const [wanted, setTool] = useState<string>();
  // No brush is in hand until one is picked, so a stray tap paints nothing.
  const tool = offered.find((each) => each === wanted) ?? (onRouteEnds && (from || fixedStart ? "goal" : "start"));
  const paint = tool ? paintOf(tool) : undefined;

  const frame = useDrawing({ ...chart, map, trail: chart?.trail ?? { start: from, goal: to } });
  const reader = new MapReader(map, { ...DEFAULT_CONDITIONS, ...chart?.land });
  const [touched, setCursor] = useState<Hex>();
  const cursor = touched ?? (from ? hexOf(from) : reader.box.hexAt(0) || hexAt(1, 1));
  const cellOf = (hex: Hex): Element | null | undefined => frame.current?.querySelector(`[data-hex="${hexName(hex)}"]`);
  useLayoutEffect(() => {
    const cell = cellOf(cursor);
    cell?.classList.add("cursor");
    return () => cell?.classList.remove("cursor");
  });

  const apply = (hex: Hex | undefined): void => {
    if (hex === undefined) return;
    setCursor(hex);
    const next = paint ? painted(map, hex, paint) : map;
    if (next !== map) onMap?.(next);
    if (tool === "start") setTool("goal");
    if (tool && !paint) onRouteEnds?.(tool === "start" ? { from: hexName(hex), to } : { from, to: hexName(hex) });
    if (tool) announce(`${hexName(hex)}: ${tool}.`);
  };
  const press = (event: KeyboardEvent): void => {
    const [across, down] = ARROWS[event.key] ?? [0, 0];
    const next = hexAt(columnOf(cursor) + across, rowOf(cursor) + down);
    if (event.key === "Enter" || event.key === " ") apply(cursor);
    else if (next === cursor) return;
    else if (cellOf(next)) {
      setCursor(next);
      cellOf(next)?.scrollIntoView({ block: "nearest", inline: "nearest" });
      announce(cellOf(next)?.firstElementChild?.textContent ?? "");
    }
    event.preventDefault();
  };
  // A finger's drag scrolls the map; a mouse's paints.
  const drag = (event: PointerEvent): unknown =>
    paint && event.buttons === 1 && event.pointerType === "mouse" && apply(hexUnder(event));

  const help = useId();
  return (
    <div class="stack tight map-editor">
      {offered.length > 0 && (
        <div class="picker tools">
          {Object.entries(tools).map(([label, names]) => (
            <Chips
              key={label}
              label={label}
              choices={Object.keys(names).map((value) => ({ value, title: inWords(value) }))}
              picked={[tool]}
              onPick={setTool}
            />
          ))}
        </div>
      )}
      <div
        ref={frame}
        class="map-frame"
        role="application"
        aria-label="Hex map"
        aria-describedby={help}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keyboard.
        tabIndex={0}
        onKeyDown={press}
        onPointerMove={drag}
        onClick={(event) => apply(hexUnder(event))}
      />
      <p id={help} class="hint">
        {tool
          ? `Tap a hex to make it ${paint ? "" : "the "}${tool}, or use the arrow keys and Enter. `
          : onMap && "Pick a brush to paint with. "}
        {from && to && `From ${from} to ${to}.`}
      </p>
      <MapKey />
      {onMap && <MapSettings map={map} onMap={onMap} cursor={cursor} label={reader.labels.get(cursor)} />}
    </div>
  );
}
