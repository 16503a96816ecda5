import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterView, Entry } from "../../../campaign/contract.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import { startingOptions } from "../../activity/attempt.ts";
import { ActivityPicker, firstActivity } from "../../activity/picker.tsx";
import { Problem } from "../../api.ts";
import { fieldsOf, type Schema } from "../../form/schema.ts";
import { SheetView } from "../../sheet/view.tsx";
import { lazy } from "../../shell/lazy.tsx";
import { CharacterStatus } from "../board/card.tsx";
import { Panel } from "../components/panel.tsx";
import { type PageProps, useSession } from "../session.ts";
import { useActionSettings } from "./action-settings.tsx";
import { forResuming, isAvailableTo, offered } from "./available.ts";
import { AnyDice } from "./dice.tsx";
import { ActionForm } from "./form.tsx";
import { LatestEntry } from "./latest.tsx";
import { useParty } from "./who.tsx";

const RoutePicker = lazy(async () => (await import("./route.tsx")).RoutePicker);

/** The example's numbers and choices make a start. Its made-up names don't, and the GM's options come from the campaign. */
function firstOptions(activity: ActivityEntry): Fields {
  const example = startingOptions(activity, false);
  const kept = fieldsOf(activity.options).filter(
    ([key, field]) => key in example && !field.gm && (field.type !== "string" || field.enum),
  );
  return Object.fromEntries(kept.map(([key]) => [key, example[key]]));
}

function Act({ asked, actor }: { asked?: string; actor: CharacterView }): ComponentChildren {
  const { settings, ruleset, isGm, send, to, ...session } = useSession();
  const activities = offered(session.activities, isGm, ruleset.opening).filter(
    (each) => isGm || isAvailableTo(each, actor),
  );
  const activity =
    activities.find(({ id }) => encodeURIComponent(id) === asked) ??
    (firstActivity(activities.filter((each) => isAvailableTo(each, actor))) as ActivityEntry);
  const [party, chips] = useParty(activity, actor, (id) => location.replace(to("act", activity.id, id)));
  const [drafts, setDrafts] = useState<Record<string, Fields>>({});
  const [made, setMade] = useState<Entry>();

  const [leader] = party;
  const { journey } = activity;
  const travels = journey !== undefined;
  const mapped = travels && !!settings.map && (isGm || leader?.place.hex !== undefined);
  const options = drafts[activity.id] ?? (mapped ? {} : firstOptions(activity));
  const setOptions = (next: Fields): void => setDrafts({ ...drafts, [activity.id]: next });
  const goesOn = travels && leader?.travelling && !options[journey.afresh];
  const hasGoal = travels && !!options[journey.to];
  const hidden = (key: string, { control }: Schema): boolean =>
    travels && (key === activity.main ? !!goesOn || hasGoal : !!goesOn && control === "hex");

  const joinable = activity.who === "party" && !activity.gm && !goesOn;
  const { terms, fields, clear } = useActionSettings(activity, joinable);
  const submit = async (request: Fields): Promise<unknown> => {
    const entry = await send("POST /actions", request);
    if (entry instanceof Problem) return entry;
    clear();
    return setMade(entry);
  };
  const action = travels ? (goesOn ? "Carry on" : "Set out") : activity.gm ? activity.title : "Roll";
  const verb = terms.open ? "Propose" : terms.ask ? "Ask" : action;

  return (
    <>
      <ActivityPicker
        activities={activities}
        picked={activity.id}
        onPick={(id) => location.replace(to("act", id, actor.id))}
      />
      <div class="columns">
        <div class="stack">
          {mapped && !goesOn && leader && (
            <RoutePicker activity={activity} leader={leader} options={options} onOptions={setOptions} />
          )}
          <ActionForm
            key={activity.id}
            activity={goesOn ? forResuming(activity) : activity}
            hideOdds={goesOn ? !isGm : travels && !hasGoal && !options[activity.main ?? ""]}
            party={party}
            options={options}
            onOptions={setOptions}
            terms={terms}
            hidden={hidden}
            verb={verb}
            submit={submit}
          >
            {chips}
            {goesOn && <p class="hint">The journey goes on as it began. More options can change how.</p>}
            {fields}
          </ActionForm>
          {made && <LatestEntry key={made.id} made={made} />}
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
