import type { Activity } from "../../engine/activity.ts";

export const customRulings = {};

export function extras(): readonly Activity[] {
  return [];
}
