import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { CharacterView, Settings } from "../../../campaign/contract.ts";
import type { Hex } from "../../../engine/hex/hex.ts";
import { hexName, hexOf } from "../../../engine/hex/hex.ts";
import type { HexMap } from "../../../engine/hex/map.ts";
import { namesOf } from "../../../engine/words.ts";
import { travelOf } from "../../activity/journey.ts";
import { Problem } from "../../api.ts";
import { Disclosure } from "../../disclosure.tsx";
import { ActionButton } from "../../form/action-button.tsx";
import { Chips } from "../../form/chips.tsx";
import { ProblemNote } from "../../form/problem.tsx";
import { announce } from "../../hooks.ts";
import type { Fog } from "../../map/editor.tsx";
import { MapEditor } from "../../map/editor.tsx";
import { ChartFigure } from "../../map/figure.tsx";
import { BLANK_MAP, previousMapOf } from "../../map/replace.tsx";
import { Loading } from "../../shell/lazy.tsx";
import { useDraft } from "../../store/drafts.ts";
import { changePlan, isOwnMap, plan } from "../../travel/plan.ts";
import { withoutBlanks } from "../../values.ts";
import { JourneyForm, mapDraftOf, useMapView } from "../act/route.tsx";
import type { Board, PageProps } from "../context.ts";
import { useBoard } from "../context.ts";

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
    const entry = await send(
      "POST /map/reveal",
      shown ? { hexes: changed.map(hexName) } : { hide: changed.map(hexName) },
    );
    setProblem(entry instanceof Problem ? entry : undefined);
    if (entry instanceof Problem) setPainted(undefined);
  };
  return { revealed, onReveal, problem };
}

function EditMap(): ComponentChildren {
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

  const save = async (map: HexMap | null): Promise<unknown> => {
    const entry = await send("PATCH /settings", { map: withoutBlanks(map), mapEntry, mapEdited: isSameMap });
    if (entry instanceof Problem) return entry;
    setSent({ over: settings, map, mapEntry: entry.id, summary: entry.summary });
    // What was painted while the request was under way is still a draft.
    return drafts.update((now) => (map && now.map && !dequal(now.map, draft) ? { ...now, mapEntry: entry.id } : {}));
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
        <Disclosure label="Who sees it, copying and removing">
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

/** The map with no journey to plan. `children` are buttons under it. */
function LookAtMap({ as, children }: { as?: "players"; children: ComponentChildren }): ComponentChildren {
  const view = useMapView(as);
  if (!view) return <Loading />;
  return (
    <section class="card stack tight narrow" aria-label="Map">
      {as && <p class="hint">This is what the players see.</p>}
      {view.map ? (
        <ChartFigure chart={view}>{children}</ChartFigure>
      ) : (
        <div class="row map-buttons">None of the map is revealed yet. {children}</div>
      )}
    </section>
  );
}

/** At an open table with no parties, more characters than this who happen to be in one place are no group. */
const MAX_UNNAMED = 8;

interface Group {
  title: string;
  /** The first is one that this member acts for. */
  members: [CharacterView, ...CharacterView[]];
}

/** Those who would travel together: everyone on one journey, or the members of a party who are in one place. */
function groupsOf({ campaign, active, controlled }: Board): Group[] {
  const keyOf = ({ journeyId, party, place }: CharacterView): string =>
    journeyId ?? `${party} ${place.hex ?? place.town}`;
  const groups: Group[] = [];
  for (const leader of controlled) {
    if (groups.some(({ members }) => members.includes(leader))) continue;
    const party = campaign.parties.find(({ id }) => id === leader.party);
    const others = active.filter((other) => other.id !== leader.id && keyOf(other) === keyOf(leader));
    const members: Group["members"] =
      party || leader.travelling || others.length < MAX_UNNAMED ? [leader, ...others] : [leader];
    const isWhole = party && active.every((one) => one.party !== party.id || keyOf(one) === keyOf(leader));
    groups.push({ members, title: isWhole ? party.name : namesOf(members.map(({ character }) => character)) });
  }
  return groups;
}

/** The map, from which any group that this member acts for can set out. */
function TravelMap(): ComponentChildren {
  const board = useBoard();
  const { activities, isGm, to } = board;
  const activity = travelOf(activities);
  const groups = groupsOf(board).filter(({ members: [leader] }) => leader.place.hex !== undefined || leader.travelling);
  const [picked, setPicked] = useDraft<string>(board.campaign.id, "travellers");
  const group = groups.find(({ members }) => members.some(({ id }) => id === picked)) ?? groups[0];
  const edit = isGm && (
    <>
      <a class="button last" href={to("map", "players")}>
        As players
      </a>
      <a class="button" href={to("map", "edit")}>
        Edit
      </a>
    </>
  );
  if (!activity || !group) {
    return (
      <>
        <LookAtMap>{edit}</LookAtMap>
        <p class="hint">
          To travel, characters need a place on the map.{" "}
          {isGm ? <a href={to("do", "move")}>Move them to one</a> : "The GM can move them to one"}.
        </p>
      </>
    );
  }
  const [{ id: leader }] = group.members;
  return (
    <div class="stack tight">
      {groups.length > 1 && (
        <Chips
          label="Who travels"
          class="travellers"
          choices={groups.map(({ title, members }) => ({
            value: members[0].id,
            title: members[0].travelling ? `${title} (halted)` : title,
          }))}
          picked={[leader]}
          onPick={setPicked}
        />
      )}
      <JourneyForm key={leader} activity={activity} party={group.members} buttons={edit} />
    </div>
  );
}

export function MapPage({ at: [screen] }: PageProps): ComponentChildren {
  const { settings, isGm, to } = useBoard();
  if (isGm && (screen === "edit" || !settings.hasMap)) return <EditMap />;
  if (isGm && screen === "players") {
    return (
      <LookAtMap as="players">
        <a class="button last" href={to("map")}>
          As the GM
        </a>
      </LookAtMap>
    );
  }
  return settings.hasMap ? <TravelMap /> : <p class="notice">This campaign has no map yet.</p>;
}
