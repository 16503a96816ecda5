import type { ComponentChildren } from "preact";
import { useId, useMemo, useRef, useState } from "preact/hooks";
import type { Chart } from "../../engine/hex/chart.ts";
import { withHexChanged } from "../../engine/hex/compact.ts";
import type { Hex } from "../../engine/hex/hex.ts";
import { columnOf, hexAt, hexName, hexOf, lineBetween, rowOf } from "../../engine/hex/hex.ts";
import type { HexMap } from "../../engine/hex/map.ts";
import { describeHex } from "../../present/map/ground.ts";
import type { Point } from "../../present/map/shapes.ts";
import { hexAtPoint } from "../../present/map/shapes.ts";
import type { MapView } from "../../present/map/svg.ts";
import { Drawing } from "../../present/map/svg.ts";
import { Disclosure } from "../disclosure.tsx";
import type { Choice } from "../form/chips.tsx";
import { Chips } from "../form/chips.tsx";
import { announce } from "../hooks.ts";
import { MapKey } from "./figure.tsx";
import { MapFiles } from "./files.tsx";
import { HexDetails } from "./hex-details.tsx";
import { useMapHistory } from "./history.ts";
import { PictureSettings, pictureOf } from "./picture.tsx";
import { MapSettingsForm } from "./settings.tsx";
import type { Tool } from "./tools.ts";
import { editingTools } from "./tools.ts";
import { Viewport } from "./viewport.tsx";

export interface RouteEnds {
  from?: string;
  to?: string;
}

interface Props extends RouteEnds {
  map: HexMap;
  /** Absent: the map can't be changed. */
  onMap?(map: HexMap): void;
  /** Absent: start and goal can't be moved. */
  onRouteEnds?(ends: RouteEnds): void;
  /** Only the goal can be moved. */
  fixedStart?: boolean;
  /** A journey to draw over the map, or the default conditions and the lie of the columns. */
  chart?: Chart;
  markers?: MapView["markers"];
  /** What players see, and how to change it. */
  fog?: { readonly revealed: ReadonlySet<Hex>; onReveal(hexes: Hex[], shown: boolean): void };
  /** Whose map it is, which keeps its picture apart from another's. */
  scope?: string;
}

const ARROWS: Record<string, [across: number, down: number]> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

function toolsFor({ map, onMap, onRouteEnds, fixedStart, fog }: Props, hasPicture: boolean): Record<string, Tool[]> {
  const goal: Tool = { title: "Goal", does: "goal" };
  return {
    ...(onRouteEnds ? { Route: fixedStart ? [goal] : [{ title: "Start", does: "start" }, goal] } : { Look: [] }),
    ...(onMap && editingTools(map)),
    ...(fog && {
      Players: [
        { title: "Reveal", does: "reveal" },
        { title: "Hide", does: "hide" },
      ],
    }),
    ...(onMap && hasPicture && { "Line up": [{ title: "Line up", does: "align" }] }),
  } as Record<string, Tool[]>;
}

function adviceFor(tool: Tool | undefined): string {
  if (!tool) return "Drag to move the map.";
  if (tool.does === "align") return "Drag the picture until it lies under the grid. Set its size under Picture.";
  if (tool.does === "name") return "Tap a hex to name it and to write its notes.";
  if (tool.does === "start" || tool.does === "goal")
    return `Tap a hex to make it the ${tool.does}, or use the arrow keys and Enter.`;
  return `${tool.title}: tap or drag, or use the arrow keys and Enter. Two fingers move the map.`;
}

/** A map to paint and to pick a route on, by touch, mouse or keyboard. */
export function MapEditor(props: Props): ComponentChildren {
  const { map, onMap, from, to, onRouteEnds, chart, markers, fog, scope = "travel" } = props;
  const pictures = pictureOf(scope);
  const picture = pictures.get() ?? undefined;
  const history = useMapHistory(map, onMap);
  const groups = toolsFor(props, picture !== undefined);
  const [wanted, setWanted] = useState<{ group?: string; tool?: string }>({});
  // The first group paints nothing, so a stray tap does no harm.
  const group =
    wanted.group !== undefined && wanted.group in groups ? wanted.group : (Object.keys(groups)[0] as string);
  const tools = groups[group] ?? [];
  const tool =
    tools.find(({ title }) => title === wanted.tool) ?? (group === "Route" && from ? tools.at(-1) : tools[0]);

  const [touched, setCursor] = useState<Hex>();
  const [stroke, setStroke] = useState<readonly Hex[]>([]);
  const strokes = useRef(0);
  const stroked = useRef(new Set<Hex>()).current;
  const isHidden =
    fog && ((hex: Hex): boolean => (stroke.includes(hex) ? tool?.does === "hide" : !fog.revealed.has(hex)));
  const drawing = useMemo(
    () =>
      new Drawing(
        { ...chart, map, markers, trail: chart?.trail ? { ...chart.trail, goal: to } : { start: from, goal: to } },
        { cursor: touched, isHidden: group === "Players" ? isHidden : undefined },
      ),
    [
      map,
      from,
      to,
      touched,
      stroke,
      group,
      fog?.revealed,
      JSON.stringify([markers, chart?.land, chart?.lower, chart?.trail]),
    ],
  );
  const cursor =
    touched ?? (from ? hexOf(from) : markers?.[0] ? hexOf(markers[0].hex) : drawing.reader.box.hexAt(0) || hexAt(1, 1));

  const apply = (hex: Hex): void => {
    if (!drawing.has(hex) || stroked.has(hex)) return;
    stroked.add(hex);
    setCursor(hex);
    const { paint, does, title } = tool ?? {};
    if (paint) history.change((now) => withHexChanged(now, hex, paint), `stroke ${strokes.current}`);
    if (does === "reveal" || does === "hide") setStroke([...stroked]);
    if (does === "start") setWanted({ group, tool: "Goal" });
    if (does === "start" || does === "goal")
      onRouteEnds?.(does === "start" ? { from: hexName(hex), to } : { from, to: hexName(hex) });
    announce(title ? `${hexName(hex)}: ${title}.` : describeHex(hex, drawing.reader));
  };
  const finish = (): void => {
    if (stroked.size > 0 && (tool?.does === "reveal" || tool?.does === "hide"))
      fog?.onReveal([...stroked], tool.does === "reveal");
    stroked.clear();
    strokes.current++;
    if (stroke.length > 0 || group === "Players") setStroke([]);
  };
  const drag = ([fromX, fromY]: Point, [toX, toY]: Point): void => {
    if (tool?.does === "align")
      pictures.update((now) => now && { ...now, x: now.x + toX - fromX, y: now.y + toY - fromY });
    else
      for (const hex of [
        hexAtPoint([fromX, fromY], drawing.layout),
        ...lineBetween(
          hexAtPoint([fromX, fromY], drawing.layout),
          hexAtPoint([toX, toY], drawing.layout),
          drawing.layout,
        ),
      ])
        apply(hex);
  };
  const press = (event: KeyboardEvent): void => {
    const [across, down] = ARROWS[event.key] ?? [0, 0];
    const next = hexAt(columnOf(cursor) + across, rowOf(cursor) + down);
    if (event.key === "Enter" || event.key === " ") {
      apply(cursor);
      finish();
    } else if (next === cursor) return;
    else if (drawing.has(next)) {
      setCursor(next);
      announce(describeHex(next, drawing.reader));
    }
    event.preventDefault();
  };

  const help = useId();
  const isBrush =
    tool !== undefined && (tool.paint !== undefined || ["reveal", "hide", "align"].includes(tool.does ?? ""));
  const choicesOf = (titles: string[]): Choice<string>[] => titles.map((title) => ({ value: title, title }));
  return (
    <div class="stack tight map-editor">
      <div class="map-tools">
        {Object.keys(groups).length > 1 && (
          <Chips
            label="Tool"
            choices={choicesOf(Object.keys(groups))}
            picked={[group]}
            onPick={(next) => setWanted({ group: next })}
          />
        )}
        {tools.length > 1 && (
          <Chips
            class="brushes"
            label={group}
            choices={choicesOf(tools.map(({ title }) => title))}
            picked={[tool?.title]}
            onPick={(next) => setWanted({ group, tool: next })}
          />
        )}
      </div>
      <Viewport
        drawing={drawing}
        focus={cursor}
        picture={onMap && picture}
        describedBy={help}
        onTap={apply}
        onDrag={isBrush ? drag : undefined}
        onEnd={finish}
        onKeyDown={press}
      >
        {onMap && (
          <button
            type="button"
            disabled={!history.undo}
            aria-label="Undo the last change to the map"
            onClick={history.undo}
          >
            Undo
          </button>
        )}
      </Viewport>
      <p id={help} class="hint">
        {adviceFor(tool)}{" "}
        {from &&
          to &&
          from !== to &&
          `From ${drawing.reader.nameOf(hexOf(from))} to ${drawing.reader.nameOf(hexOf(to))}.`}
      </p>
      {tool?.does === "name" && touched !== undefined && (
        <HexDetails key={touched} hex={touched} reader={drawing.reader} history={history} />
      )}
      <MapKey />
      {onMap && (
        <>
          <Disclosure label="Import or download a map">
            <MapFiles map={map} onMap={(next) => history.change(() => next)} />
          </Disclosure>
          <Disclosure label="Size, layout and lands">
            <MapSettingsForm map={map} history={history} />
          </Disclosure>
          <Disclosure label="Picture">
            <PictureSettings cell={pictures} area={drawing.area} />
          </Disclosure>
        </>
      )}
    </div>
  );
}
