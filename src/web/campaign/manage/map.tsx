import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Settings } from "../../../campaign/contract/views.ts";
import type { Chart } from "../../../engine/hex/chart.ts";
import type { Hex } from "../../../engine/hex/hex.ts";
import { hexName, hexOf } from "../../../engine/hex/hex.ts";
import type { HexMap } from "../../../engine/hex/map.ts";
import { isRecord } from "../../../engine/records.ts";
import { markersOf } from "../../../present/map/markers.ts";
import type { MapView } from "../../../present/map/svg.ts";
import { lowerOf } from "../../activity/journey.ts";
import { Problem } from "../../api.ts";
import { ProblemNote } from "../../form/problem.tsx";
import { announce } from "../../hooks.ts";
import { MapEditor } from "../../map/editor.tsx";
import { ChartFigure } from "../../map/figure.tsx";
import { stored } from "../../store/stored.ts";
import { changePlan, plan } from "../../travel/plan.ts";
import { withoutBlanks } from "../../values.ts";
import { ActionButton } from "../components/action-button.tsx";
import { Panel } from "../components/panel.tsx";
import { useSession } from "../session.ts";

const BLANK: HexMap = { columns: 10, rows: 8 };

/** An unsaved map, with the `mapEntry` of the saved one that it was begun from. */
interface MapDraft {
  map?: HexMap;
  mapEntry?: number;
}

function copyToTravel(map: HexMap): void {
  changePlan({ map, from: undefined, to: undefined });
  announce("The map is copied to Travel.");
}

/** The revealed hexes, with each stroke of the brush shown before the server has answered. */
function useFog(): { revealed: ReadonlySet<Hex>; onReveal(hexes: Hex[], shown: boolean): void; problem?: Problem } {
  const { settings, send } = useSession();
  const [problem, setProblem] = useState<Problem>();
  const [painted, setPainted] = useState<{ over: Settings; revealed: ReadonlySet<Hex> }>();
  const saved = useMemo(() => new Set(settings.revealed.map(hexOf)), [settings]);
  const revealed = painted?.over === settings ? painted.revealed : saved;
  const onReveal = async (hexes: Hex[], shown: boolean): Promise<void> => {
    const changed = hexes.filter((hex) => revealed.has(hex) !== shown);
    if (changed.length === 0) return;
    setPainted({
      over: settings,
      revealed: new Set(shown ? [...revealed, ...changed] : [...revealed].filter((hex) => !changed.includes(hex))),
    });
    const entry = await send(
      "POST /map/reveal",
      shown ? { hexes: changed.map(hexName) } : { hide: changed.map(hexName) },
    );
    setProblem(entry instanceof Problem ? entry : undefined);
    if (entry instanceof Problem) setPainted(undefined);
  };
  return { revealed, onReveal, problem };
}

function GmMap({ chart, markers }: { chart: Chart; markers: MapView["markers"] }): ComponentChildren {
  const { campaign, settings, send } = useSession();
  const drafts = stored<MapDraft>(`campaign-map:${campaign.id}`, { empty: {}, isValid: isRecord });
  const { map: draft, mapEntry: begunFrom = 0 } = drafts.get();
  // Until the settings are fetched again, painting must go on from what was just saved.
  const [sent, setSent] = useState<Pick<Settings, "map" | "mapEntry"> & { over: Settings }>();
  const { map: saved, mapEntry } = sent?.over === settings ? sent : settings;
  const setDraft = (map?: HexMap): void =>
    drafts.update((now) => (map ? { map, mapEntry: now.map ? now.mapEntry : mapEntry } : {}));
  const isOutdated = draft !== undefined && begunFrom !== mapEntry;
  const fog = useFog();

  const save = async (map: HexMap | null): Promise<unknown> => {
    const entry = await send("PATCH /settings", { map: withoutBlanks(map), mapEntry });
    if (entry instanceof Problem) return entry;
    setSent({ over: settings, map, mapEntry: entry.id });
    return drafts.update((now) => (map && now.map && !dequal(now.map, draft) ? { ...now, mapEntry: entry.id } : {}));
  };

  const { showMap } = settings;
  return (
    <div class="columns">
      <Panel title="Map">
        {isOutdated && (
          <p class="notice" role="alert">
            A newer map has been saved since you began these changes. Saving them would replace it.
          </p>
        )}
        <MapEditor
          map={draft ?? saved ?? BLANK}
          onMap={setDraft}
          chart={chart}
          markers={markers}
          fog={saved && !showMap ? fog : undefined}
          scope={campaign.id}
        />
        <ProblemNote problem={fog.problem} />
        {(draft || !saved) && (
          <div class="row pinned">
            <ActionButton
              class="primary"
              confirm={isOutdated ? "The newer map will be replaced by this one." : undefined}
              work={() => save(draft ?? BLANK)}
            >
              Save the map
            </ActionButton>
            {draft && <ActionButton work={() => setDraft()}>Discard changes</ActionButton>}
          </div>
        )}
      </Panel>
      <Panel
        title="In play"
        hint={`Players see ${showMap ? "the whole map" : "only the hexes that you reveal with the Players tool"}, and never your notes. A town is in the hex that has its name.`}
      >
        <div class="row">
          <ActionButton work={() => send("PATCH /settings", { showMap: !showMap })}>
            {showMap ? "Show only revealed hexes" : "Show all of it to players"}
          </ActionButton>
          <ActionButton work={() => setDraft(plan.get().map)}>Start from my Travel map</ActionButton>
          {saved && (
            <ActionButton confirm="It replaces the map in this browser's Travel view." work={() => copyToTravel(saved)}>
              Copy it to my Travel map
            </ActionButton>
          )}
          {saved && (
            <ActionButton
              class="danger"
              confirm="You can bring it back by undoing its entry in the log."
              work={() => save(null)}
            >
              Remove the map
            </ActionButton>
          )}
        </div>
      </Panel>
    </div>
  );
}

export function MapPage(): ComponentChildren {
  const {
    campaign,
    settings: { map, houseRules },
    ruleset,
    isGm,
  } = useSession();
  const chart = { lower: lowerOf(ruleset, houseRules) };
  const markers = markersOf(campaign.characters, campaign.parties);
  if (isGm) return <GmMap chart={chart} markers={markers} />;
  return (
    <Panel title="Map" class="narrow">
      {map ? <ChartFigure chart={{ ...chart, map }} markers={markers} /> : <p>The GM has revealed no map yet.</p>}
    </Panel>
  );
}
