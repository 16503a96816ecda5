import type { Area, Point } from "../../present/map/shapes.ts";

/** The part of a drawing that is in sight. `scale` is the number of pixels in one of the drawing's units. */
export interface Camera {
  readonly centre: Point;
  readonly scale: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Any smaller, and a finger can't pick a hex. */
const MIN_PICKING_SCALE = 0.7;
const MAX_FITTED_SCALE = 1.3;
const MAX_SCALE = 3;

export function fitted(area: Area, size: Size): Camera {
  const scale = Math.min(size.width / area.width, size.height / area.height, MAX_FITTED_SCALE);
  return { centre: [area.x + area.width / 2, area.y + area.height / 2], scale };
}

/** Keeps the drawing in sight, and in the middle along any side on which it fits. */
export function within({ centre: [x, y], scale: wanted }: Camera, area: Area, size: Size): Camera {
  const scale = Math.min(Math.max(wanted, fitted(area, size).scale), MAX_SCALE);
  const along = (at: number, start: number, length: number, seen: number): number =>
    seen >= length ? start + length / 2 : Math.min(Math.max(at, start + seen / 2), start + length - seen / 2);
  return {
    centre: [along(x, area.x, area.width, size.width / scale), along(y, area.y, area.height, size.height / scale)],
    scale,
  };
}

/** The whole drawing if its hexes are then large enough to use, and otherwise the part that holds `focus`. */
export function cameraOn(focus: Area | undefined, area: Area, size: Size): Camera {
  const whole = fitted(area, size);
  if (whole.scale >= MIN_PICKING_SCALE || !focus) return whole;
  const { centre, scale } = fitted(focus, size);
  return within({ centre, scale: Math.min(scale, MIN_PICKING_SCALE) }, area, size);
}

export function areaSeen({ centre: [x, y], scale }: Camera, { width, height }: Size): Area {
  return { x: x - width / scale / 2, y: y - height / scale / 2, width: width / scale, height: height / scale };
}
