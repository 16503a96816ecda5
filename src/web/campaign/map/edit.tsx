import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Settings } from "../../../campaign/contract.ts";
import { type Hex, hexName, hexOf } from "../../../engine/hex/hex.ts";
import type { HexMap } from "../../../engine/hex/map.ts";
import { asProblem, type Problem } from "../../api.ts";
import { Disclosure } from "../../disclosure.tsx";
import { ActionButton } from "../../form/action-button.tsx";
import { ProblemNote } from "../../form/problem.tsx";
import { withoutBlanks } from "../../form/values.ts";
import { announce } from "../../hooks.ts";
import { type Fog, MapEditor } from "../../map/editor.tsx";
import { BLANK_MAP, previousMapOf } from "../../map/replace.tsx";
import { changePlan, isOwnMap, plan } from "../../travel/plan.ts";
import { useBoard } from "../context.ts";
import { mapDraftOf, useMapView } from "./journey.tsx";

function copyToTravel(map: HexMap): void {
  const { map: old } = plan.get();
  if (isOwnMap(old)) previousMapOf("travel").update(() => old);
  changePlan({ map, from: undefined, to: undefined, before: undefined });
  announce("The map is copied to Travel.");
}

/** The revealed hexes, with each stroke of the brush shown before the server has answered. */
function useFog(): Fog & { problem?: Problem } {
  const { settings, send } = useBoard();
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
    try {
      await send("POST /map/reveal", { [shown ? "hexes" : "hide"]: changed.map(hexName) });
      setProblem(undefined);
    } catch (error) {
      setProblem(asProblem(error));
      setPainted(undefined);
    }
  };
  return { revealed, onReveal, problem };
}

export function EditMap(): ComponentChildren {
  const { campaign, settings, send, to } = useBoard();
  const { lower, markers } = useMapView() ?? {};
  const drafts = mapDraftOf(campaign.id);
  const { map: draft, mapEntry: begunFrom = 0, isEdit = false } = drafts.get();
  // Until the settings are fetched again, painting must go on from what was just saved.
  const [sent, setSent] = useState<Pick<Settings, "map" | "mapEntry"> & { over: Settings; summary: string }>();
  const { map: saved, mapEntry } = sent?.over === settings ? sent : settings;
  const change = (map: HexMap): void =>
    drafts.update((now) => (now.map ? { ...now, map } : { map, mapEntry, isEdit: true }));
  const isOutdated = draft !== undefined && begunFrom !== mapEntry;
  const isSameMap = draft === undefined || (isEdit && !isOutdated);
  const fog = useFog();

  const save = async (map: HexMap | null): Promise<void> => {
    const entry = await send("PATCH /settings", { map: withoutBlanks(map), mapEntry, mapEdited: isSameMap });
    setSent({ over: settings, map, mapEntry: entry.id, summary: entry.summary });
    // What was painted while the request was under way is still a draft.
    drafts.update((now) => (map && now.map && !dequal(now.map, draft) ? { ...now, mapEntry: entry.id } : {}));
  };

  const { showMap } = settings;
  const { map: travelMap } = plan.get();
  return (
    <section class="card stack tight narrow" aria-label="Map">
      {isOutdated && (
        <p class="notice" role="alert">
          A newer map has been saved since you began these changes. Saving them would replace it.
        </p>
      )}
      <MapEditor
        view={{ map: draft ?? saved ?? BLANK_MAP, lower, markers }}
        onMap={change}
        onReplaced={() => drafts.update((now) => ({ ...now, isEdit: false }))}
        hasWork={Boolean(draft ?? saved)}
        others={isOwnMap(travelMap) ? { "Start from my Travel map": travelMap } : {}}
        fog={saved && !showMap && isSameMap ? fog : undefined}
        scope={campaign.id}
      >
        {saved && !draft && (
          <a class="button last" href={to("map")}>
            Done
          </a>
        )}
      </MapEditor>
      <ProblemNote problem={fog.problem} />
      {saved && (
        <Disclosure label="Show, copy or remove the map">
          <p class="hint">
            Players see {showMap ? "the whole map" : "where they have been, and what you reveal with the Players tool"},
            and never your notes. A town is in the hex that has its name.
          </p>
          <div class="row">
            <ActionButton work={() => send("PATCH /settings", { showMap: !showMap })}>
              {showMap ? "Show only revealed hexes" : "Show all of it to players"}
            </ActionButton>
            <ActionButton confirm="It replaces the map in this browser's Travel view." work={() => copyToTravel(saved)}>
              Copy it to my Travel map
            </ActionButton>
            <ActionButton
              class="danger"
              confirm="You can bring it back by undoing its entry in the log."
              work={() => save(null)}
            >
              Remove the map
            </ActionButton>
          </div>
        </Disclosure>
      )}
      {sent && !draft && (
        <p class="notice pinned" role="status">
          {sent.summary}
        </p>
      )}
      {(draft || !saved) && (
        <div class="row pinned">
          <ActionButton
            class="primary"
            confirm={isOutdated ? "The newer map will be replaced by this one." : undefined}
            work={() => save(draft ?? BLANK_MAP)}
          >
            Save the map
          </ActionButton>
          {draft && (
            <ActionButton
              confirm="All changes since the last save will be lost."
              work={() => drafts.update(() => ({}))}
            >
              Discard changes
            </ActionButton>
          )}
        </div>
      )}
    </section>
  );
}
