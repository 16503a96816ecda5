import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Hex, hexName, hexOf, printedName } from "../../engine/hex/hex.ts";
import type { MapView } from "../../present/map/svg.ts";
import { describeDistance, destinationsFrom, type Outset } from "../../rules/shadowdark/overland/destinations.ts";
import { Select } from "../form/widgets.tsx";
import { useDrawing, Viewport } from "./viewport.tsx";

interface Props {
  view: MapView;
  from?: string;
  to?: string;
  method?: Outset["method"];
  onGoal(hex: string): void;
  /** Absent: the journey starts where the party stands. */
  onStart?(hex: string): void;
  /** More buttons under the map. */
  children?: ComponentChildren;
}

/** The value of the choice after which a tap on the map moves the start. */
const BY_TAP = "tap";

/** A map with the two ends of a journey, which are picked from its places or tapped. */
export function RouteMap({ view, from, to, method, onGoal, onStart, children }: Props): ComponentChildren {
  const { map = {}, land, lower, isPartial } = view;
  const drawing = useDrawing({ ...view, trail: { start: from, ...view.trail, goal: to ?? view.trail?.goal } });
  const { reader } = drawing;
  const goals = useMemo(
    () => (from ? destinationsFrom(hexOf(from), map, { method, terrain: land?.terrain, lower, isPartial }) : []),
    [from, map, method, land?.terrain, lower, isPartial],
  );
  const starts = reader.places().sort((a, b) => a.name.localeCompare(b.name));
  const nameOf = (name: string): string =>
    reader.listed.get(hexOf(name))?.label ?? `Hex ${printedName(hexOf(name), map.names) ?? name}`;

  const startOptions = starts.map(({ name, hex }): [string, string] => [hexName(hex), name]);
  startOptions.unshift([BY_TAP, "Tap a hex"]);
  if (from && !reader.listed.get(hexOf(from))?.label) startOptions.unshift([from, nameOf(from)]);
  const goalOptions = goals.map((goal): [string, string] => [goal.hex, `${goal.name} · ${describeDistance(goal)}`]);
  if (!to) goalOptions.unshift(["", goals.length > 0 ? "Choose, or tap a hex" : "Tap a hex"]);
  else if (!goals.some(({ hex }) => hex === to)) goalOptions.unshift([to, nameOf(to)]);

  const [wantsStart, setWantsStart] = useState(false);
  const tapsStart = onStart && (wantsStart || !from);
  const start = (choice: string): void => {
    setWantsStart(choice === BY_TAP);
    if (choice !== BY_TAP) onStart?.(choice);
  };
  const pick = (hex: Hex): void => (tapsStart ? start : onGoal)(hexName(hex));
  const focus = [...(view.trail?.path ?? []), from, to].flatMap((name) => (name ? hexOf(name) : []));
  return (
    <div class="stack tight">
      <Viewport drawing={drawing} focus={focus} onPick={pick}>
        {children}
      </Viewport>
      <div class="map-ends">
        {onStart ? (
          <Select label="From" options={startOptions} value={tapsStart ? BY_TAP : from} onChange={start} />
        ) : (
          <div>
            From <p>{from ? nameOf(from) : "Not on the map"}</p>
          </div>
        )}
        <Select label="To" options={goalOptions} value={to ?? ""} onChange={onGoal} />
      </div>
    </div>
  );
}
