import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Box, columnOf, type Hex, hexAt, rowOf } from "../../engine/hex/hex.ts";
import { HEX_MAP_CSS } from "../../present/map/css.ts";
import { describeHex } from "../../present/map/ground.ts";
import { areaOf, centreOf, overlap, type Point } from "../../present/map/shapes.ts";
import { CHART_KEY, Drawing, type MapView } from "../../present/map/svg.ts";
import { announce } from "../hooks.ts";
import { areaSeen, type Camera, cameraOn, fitted, within } from "./camera.ts";
import { useGestures } from "./gestures.ts";
import { placementOf, type Underlay } from "./underlay.tsx";

// The content security policy admits no style element.
const styles = new CSSStyleSheet();
styles.replaceSync(HEX_MAP_CSS);
document.adoptedStyleSheets = [...document.adoptedStyleSheets, styles];

const ZOOM_STEP = 1.5;
/** On a phone, the goal and the button must fit under the map. */
const MAX_HEIGHT_SHARE = { narrow: 0.46, wide: 0.65 };
const NARROW = 480;
const MIN_HEIGHT = 200;

const ARROWS: Record<string, [across: number, down: number]> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

interface Props {
  drawing: Drawing;
  /** A large map opens around these hexes, and comes back to them when the last is out of sight. */
  focus: readonly Hex[];
  /** A hex that is outlined. */
  selected?: Hex;
  /** Shades the hexes that players can't see. */
  isHidden?(hex: Hex): boolean;
  /** A hex of the drawing was tapped, or picked by keyboard. */
  onPick?(hex: Hex): void;
  /** Takes the place of panning with one finger. Its points are the drawing's. */
  onDrag?(from: Point, to: Point): void;
  /** A tap, a drag or a pick by keyboard is over. */
  onEnd?(): void;
  underlay?: Underlay;
  /** More buttons. */
  children?: ComponentChildren;
}

/** Reads a map again only when something in the view has changed. */
export function useDrawing({ map, ...rest }: MapView): Drawing {
  return useMemo(() => new Drawing({ map, ...rest }), [map, JSON.stringify(rest)]);
}

function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(element.current?.clientWidth ?? 0);
    measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  return width;
}

/** A map to pan, zoom and pick hexes on. Only the part in sight is drawn, so the size of the map costs nothing. */
export function Viewport(props: Props): ComponentChildren {
  const { drawing, focus, selected, isHidden, onPick, onDrag, onEnd, underlay, children } = props;
  const { area, layout, reader } = drawing;
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame) || 320;
  const tallest = innerHeight * MAX_HEIGHT_SHARE[innerWidth < NARROW ? "narrow" : "wide"];
  const size = {
    width,
    height: Math.round(Math.max(MIN_HEIGHT, Math.min((width * area.height) / area.width, tallest))),
  };
  const cameraAround = (hexes: readonly Hex[]): Camera =>
    cameraOn(hexes.length > 0 ? areaOf(Box.around(hexes, 1), layout) : undefined, area, size);
  const [chosen, setChosen] = useState<Camera>();
  const firstFocus = useRef(focus).current;
  const camera = chosen ? within(chosen, area, size) : cameraAround(firstFocus);
  const seen = areaSeen(camera, size);
  const isInSight = (hex: Hex): boolean => {
    const [x, y] = centreOf(hex, layout);
    return overlap(seen, { x, y, width: 0, height: 0 });
  };
  const latest = focus.at(-1);
  useEffect(() => {
    if (latest !== undefined && !isInSight(latest)) setChosen(cameraAround(focus));
  }, [latest]);

  const [cursor, setCursor] = useState<Hex>();
  const press = (event: KeyboardEvent): void => {
    const at = cursor ?? selected ?? focus[0] ?? (reader.box.size > 0 ? reader.box.hexAt(0) : hexAt(1, 1));
    const [across, down] = ARROWS[event.key] ?? [0, 0];
    const next = hexAt(columnOf(at) + across, rowOf(at) + down);
    if (event.key === "Enter" || event.key === " ") {
      if (drawing.has(at)) onPick?.(at);
      onEnd?.();
    } else if (next === at) return;
    else if (drawing.has(next)) {
      setCursor(next);
      if (!isInSight(next)) setChosen({ ...camera, centre: centreOf(next, layout) });
      announce(describeHex(next, reader));
    }
    event.preventDefault();
  };

  // While fingers are moving the map, its last drawing is shifted, which is far cheaper than drawing it again.
  const [moving, setMoving] = useState<Camera>();
  const live = useRef<Camera>(undefined);
  const toDrawing = ([x, y]: Point, { centre, scale } = live.current ?? camera): Point => [
    centre[0] + x / scale,
    centre[1] + y / scale,
  ];
  const move = (from: Point, [x, y]: Point, factor = 1): void => {
    const [[heldX, heldY], scale] = [toDrawing(from), (live.current ?? camera).scale * factor];
    live.current = within({ centre: [heldX - x / scale, heldY - y / scale], scale }, area, size);
    setMoving(live.current);
  };
  const listeners = useGestures({
    onTap(point) {
      const hex = drawing.hexUnder(toDrawing(point), seen, camera.scale);
      setCursor(undefined);
      if (drawing.has(hex)) onPick?.(hex);
    },
    onDrag: (from, to) => (onDrag ? onDrag(toDrawing(from), toDrawing(to)) : move(from, to)),
    onPinch: move,
    onEnd() {
      if (live.current) setChosen(live.current);
      live.current = undefined;
      setMoving(undefined);
      onEnd?.();
    },
  });

  const picture = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // `Drawing` escapes users' text.
    if (picture.current)
      picture.current.innerHTML = drawing.svg(seen, camera.scale, { isHidden, cursor: cursor ?? selected });
  }, [drawing, isHidden, cursor, selected, seen.x, seen.y, seen.width, seen.height]);

  const [showsKey, setShowsKey] = useState(false);
  const keys = useId();
  const shown = moving ?? camera;
  const [across, down] = [camera.centre[0] - shown.centre[0], camera.centre[1] - shown.centre[1]];
  const transform = `translate(${across * shown.scale}px, ${down * shown.scale}px) scale(${shown.scale / camera.scale})`;
  const isWhole = camera.scale <= fitted(area, size).scale;
  const zoom = (factor: number): void => setChosen({ ...camera, scale: camera.scale * factor });
  return (
    <div class="stack tight">
      <div
        ref={frame}
        class={`map-frame${isWhole && !onDrag ? " whole-map" : ""}${underlay ? " over-picture" : ""}`}
        style={{ height: `${size.height}px` }}
        role="application"
        aria-label="Hex map"
        aria-describedby={keys}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keyboard.
        tabIndex={0}
        onKeyDown={press}
        {...listeners}
      >
        <div class="map-layers" style={{ transform }}>
          {underlay && (
            <img alt="" draggable={false} src={underlay.url} style={placementOf(underlay, seen, camera.scale)} />
          )}
          <div ref={picture} />
        </div>
      </div>
      <p id={keys} class="hint map-keys">
        The arrow keys move from hex to hex{onPick && ", and Enter picks one"}.
      </p>
      <div class="row map-buttons">
        <button type="button" aria-label="Zoom in" onClick={() => zoom(ZOOM_STEP)}>
          +
        </button>
        {!isWhole && (
          <>
            <button type="button" aria-label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)}>
              −
            </button>
            <button type="button" aria-label="Show all of the map" onClick={() => zoom(0)}>
              All
            </button>
          </>
        )}
        <button type="button" class="quiet" aria-expanded={showsKey} onClick={() => setShowsKey(!showsKey)}>
          Key
        </button>
        {children}
      </div>
      {showsKey && <p class="hint">{CHART_KEY}</p>}
    </div>
  );
}

/** A map to look at. `children` are more buttons under it. */
export function ChartFigure({ chart, children }: { chart: MapView; children?: ComponentChildren }): ComponentChildren {
  const drawing = useDrawing(chart);
  return (
    <Viewport drawing={drawing} focus={drawing.visited}>
      {children}
    </Viewport>
  );
}
