import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterView, Entry } from "../../../campaign/contract.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import { openWork, startingOptions, withFields } from "../../activity/attempt.ts";
import { ActivityPicker, firstActivity } from "../../activity/picker.tsx";
import { Problem } from "../../api.ts";
import { fieldsOf } from "../../form/schema.ts";
import { SheetView } from "../../sheet/view.tsx";
import { lazy } from "../../shell/lazy.tsx";
import { useDraft } from "../../store/drafts.ts";
import { CharacterStatus } from "../board/card.tsx";
import { Panel } from "../components/panel.tsx";
import { placeNamesOf } from "../fields.ts";
import { type PageProps, useSession } from "../session.ts";
import { useActionSettings } from "./action-settings.tsx";
import { forResuming, isAvailableTo, offered } from "./available.ts";
import { AnyDice } from "./dice.tsx";
import type { ActionRequest } from "./form.tsx";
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
  const [draft, setOptions] = useDraft<Fields>(session.campaign.id, `${actor.id}:${activity.id}`);
  const [made, setMade] = useState<Entry>();

  const [leader] = party;
  const { journey } = activity;
  const travels = journey !== undefined;
  const mapped = travels && !!settings.map;

  const options = draft ?? openWork(activity, actor.character) ?? (travels ? { halt: true } : firstOptions(activity));
  const goesOn = travels && leader?.travelling && !options[journey.afresh];
  const hasGoal = travels && !!(options[journey.to] || options[journey.direction]);
  const hidden = (key: string): boolean =>
    travels &&
    ((key === journey.count && (settings.hasMap || !!goesOn || hasGoal)) ||
      (key === journey.from && (!!goesOn || leader?.place.hex !== undefined)));
  const shown = withFields(activity, (key, field) =>
    key === journey?.to ? { ...field, suggestions: placeNamesOf(settings) } : field,
  );
  const joinable = activity.who === "party" && !activity.gm && !goesOn;
  const { terms, fields, clear } = useActionSettings(activity, joinable);
  const staying = goesOn
    ? session.active.filter((view) => view.journeyId === leader?.journeyId && !party.includes(view)).map(({ id }) => id)
    : [];
  const submit = async (request: ActionRequest): Promise<unknown> => {
    const entry = await send("POST /actions", { ...request, leave: staying.length > 0 ? staying : undefined });
    if (entry instanceof Problem) return entry;
    clear();
    // A goal that was reached, a purchase or finished work must not be sent again by the next tap.
    if (travels)
      setOptions({ ...options, [journey.to]: undefined, [journey.direction]: undefined, [journey.afresh]: undefined });
    else if (entry.outcome === "finished" || Object.values(options).some(Array.isArray)) setOptions({});
    return setMade(entry);
  };
  const action = travels ? (goesOn ? "Carry on" : "Set out") : activity.gm ? activity.title : "Roll";
  const needsConsent = activity.who === "party" && party.some((view) => !session.controlled.includes(view));
  const needsGm =
    session.campaign.approval === "all" || (session.campaign.approval !== "none" && activity.asksGm === "always");
  const verb = terms.open || needsConsent ? "Propose" : terms.ask || (needsGm && !isGm) ? "Ask" : action;

  return (
    <>
      <ActivityPicker
        activities={activities}
        picked={activity.id}
        onPick={(id) => location.replace(to("act", id, actor.id))}
      />
      <div class="columns">
        <div class="stack">
          {mapped && leader && (
            <RoutePicker activity={activity} leader={leader} options={options} onOptions={setOptions} />
          )}
          <ActionForm
            key={activity.id}
            activity={goesOn ? forResuming(shown) : shown}
            isUntouched={!draft}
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
            {goesOn && (
              <p class="hint">
                The journey goes on as it began. You can give it a new goal, and more options can change how it is made.
              </p>
            )}
            {fields}
          </ActionForm>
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
