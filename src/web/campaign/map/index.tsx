import type { ComponentChildren } from "preact";
import type { CharacterView } from "../../../campaign/contract.ts";
import { namesOf } from "../../../engine/words.ts";
import { travelOf } from "../../activity/options.ts";
import { Chips } from "../../form/chips.tsx";
import { ChartFigure } from "../../map/viewport.tsx";
import { Loading } from "../../shell/lazy.tsx";
import { useDraft } from "../../store/drafts.ts";
import { type Board, type PageProps, useBoard } from "../context.ts";
import { EditMap } from "./edit.tsx";
import { JourneyForm, useMapView } from "./journey.tsx";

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

/** Characters who are in no party travel together only if at most this many are in one place. */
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
