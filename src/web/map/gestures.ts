import { useRef } from "preact/hooks";
import type { Point } from "../../present/map/shapes.ts";

/** In pixels. A pointer that moves less than this has tapped. */
const TAP_SLOP = 8;

/** Points are in pixels from the centre of the element. */
export interface GestureHandlers {
  onTap(point: Point): void;
  /** One pointer is dragged from a point to the next. */
  onDrag(from: Point, to: Point): void;
  /** Two fingers have moved their middle, and spread by this factor. */
  onPinch(from: Point, to: Point, factor: number): void;
  onEnd(): void;
}

type Pointing = PointerEvent & { currentTarget: HTMLElement };

type PointerListeners = Record<
  "onPointerDown" | "onPointerMove" | "onPointerUp" | "onPointerCancel",
  (event: Pointing) => void
>;

function pointOf({ currentTarget, clientX, clientY }: Pointing): Point {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return [clientX - left - width / 2, clientY - top - height / 2];
}

function distance([x, y]: Point, [otherX, otherY]: Point): number {
  return Math.hypot(x - otherX, y - otherY);
}

function middle([x, y]: Point, [otherX, otherY]: Point): Point {
  return [(x + otherX) / 2, (y + otherY) / 2];
}

/** Tells taps, drags and pinches apart. It does not use `click`, which is lost if the map is redrawn under the finger. */
export function useGestures(handlers: GestureHandlers): PointerListeners {
  const pointers = useRef(new Map<number, Point>()).current;
  const gesture = useRef<"tap" | "drag" | "pinch">("tap");
  const release = (event: Pointing): void => {
    if (!pointers.delete(event.pointerId)) return;
    if (gesture.current === "tap" && event.type === "pointerup") handlers.onTap(pointOf(event));
    if (pointers.size === 0) handlers.onEnd();
  };
  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, pointOf(event));
      gesture.current = pointers.size === 1 ? "tap" : "pinch";
    },
    onPointerMove(event) {
      const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
      if (!from || (gesture.current === "tap" && distance(from, to) < TAP_SLOP)) return;
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      pointers.set(event.pointerId, to);
      if (other)
        handlers.onPinch(middle(from, other), middle(to, other), distance(to, other) / (distance(from, other) || 1));
      else if (gesture.current !== "pinch") {
        gesture.current = "drag";
        handlers.onDrag(from, to);
      }
    },
    onPointerUp: release,
    onPointerCancel: release,
  };
}
