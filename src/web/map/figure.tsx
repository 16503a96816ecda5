import type { ComponentChildren } from "preact";
import type { MapView } from "../../present/map/svg.ts";
import { useDrawing, Viewport } from "./viewport.tsx";

/** A map to look at. `children` are more buttons under it. */
export function ChartFigure({ chart, children }: { chart: MapView; children?: ComponentChildren }): ComponentChildren {
  const drawing = useDrawing(chart);
  return (
    <Viewport drawing={drawing} focus={drawing.visited}>
      {children}
    </Viewport>
  );
}
