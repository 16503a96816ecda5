import { useRef } from "preact/hooks";
import type { HexMap } from "../../engine/hex/map.ts";

const MAX_UNDO = 200;

export interface MapHistory {
  /** Changes that have the same `step` in a row, such as one stroke or one name, are undone together. */
  change(next: (map: HexMap) => HexMap, step?: string): void;
  undo?(): void;
}

export function useMapHistory(map: HexMap, onMap: (map: HexMap) => void): MapHistory {
  const earlier = useRef<{ map: HexMap; step?: string }[]>([]).current;
  // One stroke can make several changes before the next render.
  const latest = useRef(map);
  latest.current = map;
  return {
    change(next, step) {
      if (step === undefined || earlier.at(-1)?.step !== step) earlier.push({ map: latest.current, step });
      earlier.splice(0, earlier.length - MAX_UNDO);
      latest.current = next(latest.current);
      onMap(latest.current);
    },
    undo: earlier.length > 0 ? () => onMap(earlier.pop()?.map ?? map) : undefined,
  };
}
