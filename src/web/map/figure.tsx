import type { ComponentChildren } from "preact";
import type { MapView } from "../../present/map/svg.ts";
import { useDrawing, Viewport } from "./viewport.tsx";

/** A map to look at. */
export function ChartFigure({ chart }: { chart: MapView }): ComponentChildren {
  const drawing = useDrawing(chart);
  return <Viewport drawing={drawing} focus={drawing.visited} />;
}
