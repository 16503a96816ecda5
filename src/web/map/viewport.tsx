import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Hex } from "../../engine/hex/hex.ts";
import { HEX_MAP_CSS } from "../../present/map/css.ts";
import type { Point } from "../../present/map/shapes.ts";
import { centreOf } from "../../present/map/shapes.ts";
import type { Drawing } from "../../present/map/svg.ts";
import { useGestures } from "./gestures.ts";
import type { Picture } from "./picture.tsx";
import { placementOf } from "./picture.tsx";
import type { View } from "./view.ts";
import { areaSeen, firstView, fitted, within } from "./view.ts";
import "./map.css";

// The content security policy admits no style element.
const styles = new CSSStyleSheet();
styles.replaceSync(HEX_MAP_CSS);
document.adoptedStyleSheets = [...document.adoptedStyleSheets, styles];

const ZOOM_STEP = 1.5;
const MAX_HEIGHT_SHARE = 0.6;
const MIN_HEIGHT = 200;

export interface ViewportProps {
  drawing: Drawing;
  /** A large map opens around this hex, and follows it out of sight. With none, it opens whole. */
  focus?: Hex;
  onTap?(hex: Hex): void;
  /** Takes the place of panning with one finger. Its points are the drawing's. */
  onDrag?(from: Point, to: Point): void;
  /** The last finger has lifted. */
  onEnd?(): void;
  onKeyDown?(event: KeyboardEvent): void;
  picture?: Picture;
  describedBy?: string;
  /** More buttons. */
  children?: ComponentChildren;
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

/** A map to pan and zoom. Only the part in sight is drawn, so the size of the map costs nothing. */
export function Viewport({
  drawing,
  focus,
  onTap,
  onDrag,
  onEnd,
  onKeyDown,
  picture,
  describedBy,
  children,
}: ViewportProps): ComponentChildren {
  const { area, layout } = drawing;
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame) || 320;
  const size = {
    width,
    height: Math.round(
      Math.max(MIN_HEIGHT, Math.min((width * area.height) / area.width, innerHeight * MAX_HEIGHT_SHARE)),
    ),
  };
  const [chosen, setChosen] = useState<View>();
  const firstFocus = useRef(focus).current;
  const view = chosen
    ? within(chosen, area, size)
    : firstView(area, size, firstFocus === undefined ? undefined : centreOf(firstFocus, layout));
  const seen = areaSeen(view, size);

  // While fingers are moving the map, its last drawing is shifted, which is far cheaper than drawing it again.
  const [moving, setMoving] = useState<View>();
  const live = useRef<View>(undefined);
  const toDrawing = ([x, y]: Point, { centre, scale } = live.current ?? view): Point => [
    centre[0] + x / scale,
    centre[1] + y / scale,
  ];
  const move = (from: Point, [x, y]: Point, factor = 1): void => {
    const [[heldX, heldY], scale] = [toDrawing(from), (live.current ?? view).scale * factor];
    live.current = within({ centre: [heldX - x / scale, heldY - y / scale], scale }, area, size);
    setMoving(live.current);
  };
  const listeners = useGestures({
    onTap: (point) => onTap?.(drawing.hexUnder(toDrawing(point), seen, view.scale)),
    onDrag: (from, to) => (onDrag ? onDrag(toDrawing(from), toDrawing(to)) : move(from, to)),
    onPinch: move,
    onEnd() {
      if (live.current) setChosen(live.current);
      live.current = undefined;
      setMoving(undefined);
      onEnd?.();
    },
  });

  useEffect(() => {
    const [x, y] = focus === undefined ? view.centre : centreOf(focus, layout);
    const isInSight = x >= seen.x && x <= seen.x + seen.width && y >= seen.y && y <= seen.y + seen.height;
    if (!isInSight) setChosen({ centre: [x, y], scale: view.scale });
  }, [focus]);

  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // `Drawing` escapes users' text.
    (sheet.current as HTMLDivElement).innerHTML = drawing.svg(seen, view.scale);
  }, [drawing, seen.x, seen.y, seen.width, seen.height]);

  const shown = moving ?? view;
  const shift = view.centre.map((at, axis) => `${(at - (shown.centre[axis] as number)) * shown.scale}px`).join();
  const isWhole = view.scale <= fitted(area, size).scale;
  const zoom = (factor: number): void => setChosen({ ...view, scale: view.scale * factor });
  return (
    <div class="stack tight">
      <div
        ref={frame}
        class={`map-frame${isWhole && !onDrag ? " whole-map" : ""}${picture ? " over-picture" : ""}`}
        style={{ height: `${size.height}px` }}
        role="application"
        aria-label="Hex map"
        aria-describedby={describedBy}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keyboard.
        tabIndex={0}
        onKeyDown={onKeyDown}
        {...listeners}
      >
        <div class="map-layers" style={{ transform: `translate(${shift}) scale(${shown.scale / view.scale})` }}>
          {picture && <img alt="" draggable={false} src={picture.url} style={placementOf(picture, seen, view.scale)} />}
          <div ref={sheet} />
        </div>
      </div>
      <div class="row map-buttons">
        <button type="button" aria-label="Zoom in" onClick={() => zoom(ZOOM_STEP)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" disabled={isWhole} onClick={() => zoom(1 / ZOOM_STEP)}>
          −
        </button>
        <button type="button" disabled={isWhole} onClick={() => zoom(0)}>
          Whole map
        </button>
        {children}
      </div>
    </div>
  );
}
