import type { Chart } from "../../engine/hex/chart.ts";
import "./travel.css";
import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { HEX_MAP_CSS } from "../../present/map/css.ts";
import { CHART_KEY, drawChart } from "../../present/map/svg.ts";

/** Any smaller and a finger can't pick a hex, so a wide map scrolls. */
const MIN_SCALE = 0.72;

// The content security policy admits no style element.
const styles = new CSSStyleSheet();
styles.replaceSync(HEX_MAP_CSS);
document.adoptedStyleSheets = [...document.adoptedStyleSheets, styles];

/** Keeps the element that gets the returned ref filled with the chart. `drawChart` escapes users' text. */
export function useDrawing(chart: Chart): RefObject<HTMLDivElement | null> {
  const frame = useRef<HTMLDivElement>(null);
  const drawing = useMemo(() => drawChart(chart), [JSON.stringify(chart)]);
  useLayoutEffect(() => {
    const box = frame.current as HTMLDivElement;
    box.innerHTML = drawing;
    const svg = box.firstElementChild as SVGSVGElement;
    svg.style.minWidth = `${svg.width.baseVal.value * MIN_SCALE}px`;
  }, [drawing]);
  return frame;
}

export function MapKey(): ComponentChildren {
  return (
    <details>
      <summary>Key to the map</summary>
      <p class="hint">{CHART_KEY}</p>
    </details>
  );
}

export function ChartFigure({ chart }: { chart: Chart }): ComponentChildren {
  return (
    <div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do. */}
      <div ref={useDrawing(chart)} class="map-frame" tabIndex={0} />
      <MapKey />
    </div>
  );
}
