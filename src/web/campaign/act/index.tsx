import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterView, Entry } from "../../../campaign/contract.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import { openWork, startingOptions } from "../../activity/attempt.ts";
import { ActivityPicker, firstActivity } from "../../activity/picker.tsx";
import { SheetView } from "../../sheet/view.tsx";
import { lazy } from "../../shell/lazy.tsx";
import { CharacterStatus } from "../board/card.tsx";
import { Panel } from "../components/panel.tsx";
import { type PageProps, useSession } from "../session.ts";
import { isAvailableTo, offered } from "./available.ts";
import { AnyDice } from "./dice.tsx";
import { CampaignActivityForm } from "./form.tsx";
import { LatestEntry } from "./latest.tsx";
import { useParty } from "./who.tsx";

const JourneyForm = lazy(async () => (await import("./route.tsx")).JourneyForm);

function Act({ asked, actor }: { asked?: string; actor: CharacterView }): ComponentChildren {
  const { ruleset, isGm, to, ...session } = useSession();
  const activities = offered(session.activities, isGm, ruleset.opening).filter(
    (each) => isGm || isAvailableTo(each, actor),
  );
  const activity =
    activities.find(({ id }) => encodeURIComponent(id) === asked) ??
    (firstActivity(activities.filter((each) => isAvailableTo(each, actor))) as ActivityEntry);
  const [party, chips] = useParty(activity, actor, (id) => location.replace(to("act", activity.id, id)));
  const [made, setMade] = useState<Entry>();
  const [leader] = party;

  return (
    <>
      <ActivityPicker
        activities={activities}
        picked={activity.id}
        onPick={(id) => location.replace(to("act", id, actor.id))}
      />
      <div class="columns">
        <div class="stack">
          {chips}
          {activity.journey ? (
            <JourneyForm key={leader?.id} activity={activity} party={party} onDone={setMade} />
          ) : (
            <CampaignActivityForm
              activity={activity}
              party={party}
              initial={openWork(activity, actor.character) ?? startingOptions(activity)}
              onDone={setMade}
            />
          )}
          {made?.activity === activity.id && <LatestEntry key={made.id} made={made} />}
        </div>
        <div class="stack">
          {leader && (
            <Panel title={leader.character.name}>
              <CharacterStatus view={leader} />
              <SheetView ruleset={ruleset} sheet={leader.character} />
            </Panel>
          )}
          <AnyDice />
        </div>
      </div>
    </>
  );
}

export function ActPage({ at: [asked, character] }: PageProps): ComponentChildren {
  const { controlled, to } = useSession();
  const actor = controlled.find(({ id }) => id === character) ?? controlled[0];
  if (actor) return <Act asked={asked} actor={actor} />;
  return (
    <div class="stack slim">
      <p class="notice">
        You have no character in play yet. <a href={to("add")}>Add one</a>.
      </p>
      <AnyDice />
    </div>
  );
}
