import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Chart } from "../../engine/hex/chart.ts";
import { hexOf } from "../../engine/hex/hex.ts";
import type { MapView } from "../../present/map/svg.ts";
import { CHART_KEY, Drawing } from "../../present/map/svg.ts";
import { Viewport } from "./viewport.tsx";

export function MapKey(): ComponentChildren {
  return (
    <details>
      <summary>Key to the map</summary>
      <p class="hint">{CHART_KEY}</p>
    </details>
  );
}

/** A map to look at. */
export function ChartFigure({ chart, markers }: { chart: Chart; markers?: MapView["markers"] }): ComponentChildren {
  const drawing = useMemo(() => new Drawing({ ...chart, markers }), [chart.map, chart.trail, JSON.stringify(markers)]);
  const focus = chart.trail?.path?.at(-1) ?? markers?.[0]?.hex;
  return (
    <div>
      <Viewport drawing={drawing} focus={focus === undefined ? undefined : hexOf(focus)} />
      <MapKey />
    </div>
  );
}
