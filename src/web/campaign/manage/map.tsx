import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { HexMap } from "../../../engine/hex/map.ts";
import { isRecord } from "../../../engine/records.ts";
import { lowerOf } from "../../activity/journey.ts";
import { Problem } from "../../api.ts";
import { announce } from "../../hooks.ts";
import { stored, useStored } from "../../store/stored.ts";
import { ChartFigure } from "../../travel/chart.tsx";
import { MapEditor } from "../../travel/map-editor.tsx";
import { changePlan, plan } from "../../travel/plan.ts";
import { ActionButton } from "../components/action-button.tsx";
import { Panel } from "../components/panel.tsx";
import { useSession } from "../session.ts";

const BLANK: HexMap = { columns: 10, rows: 8 };

function copyToTravel(map: HexMap): void {
  changePlan({ map, from: undefined, to: undefined });
  announce("The map is copied to Travel.");
}

export function MapPage(): ComponentChildren {
  const { campaign, settings, ruleset, isGm, send } = useSession();
  const drafts = stored<{ map?: HexMap }>(`campaign-map:${campaign.id}`, { empty: {}, isValid: isRecord });
  const draft = useStored(drafts).map;
  const setDraft = (map?: HexMap): void => drafts.update(() => ({ map }));
  // Until the settings are fetched again, painting must go on from what was just saved.
  const [sent, setSent] = useState<{ over: object; map: HexMap | null }>();
  const saved = ((sent?.over === settings ? sent.map : settings.map) ?? undefined) as HexMap | undefined;
  const chart = { lower: lowerOf(ruleset, settings.houseRules) };
  if (!isGm) {
    return (
      <Panel title="Map" class="narrow">
        {saved ? <ChartFigure chart={{ ...chart, map: saved }} /> : <p>The GM is not showing a map.</p>}
      </Panel>
    );
  }

  const save = async (map: HexMap | null): Promise<unknown> => {
    const entry = await send("PATCH /settings", { map });
    if (entry instanceof Problem) return entry;
    setSent({ over: settings, map });
    return drafts.update((now) => (map && now.map !== draft ? now : {}));
  };
  const { showMap } = settings;
  return (
    <div class="columns">
      <Panel title="Map">
        <MapEditor map={draft ?? saved ?? BLANK} onMap={setDraft} chart={chart} />
        {(draft || !saved) && (
          <div class="row pinned">
            <ActionButton class="primary" work={() => save(draft ?? BLANK)}>
              Save the map
            </ActionButton>
            {draft && <ActionButton work={() => setDraft()}>Discard changes</ActionButton>}
          </div>
        )}
      </Panel>
      <Panel
        title="In play"
        hint={`Players ${showMap ? "can" : "can't"} see the map. Journeys cross it from the hex that you move a character to.`}
      >
        <div class="row">
          <ActionButton work={() => send("PATCH /settings", { showMap: !showMap })}>
            {showMap ? "Hide it from players" : "Show it to players"}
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
