import type { ComponentChildren } from "preact";
import type { Fields } from "../../engine/run/activity.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import type { Attempt } from "../activity/attempt.ts";
import { openWork, startingOptions } from "../activity/attempt.ts";
import { ActivityForm } from "../activity/form.tsx";
import { isRouteOption } from "../activity/journey.ts";
import { ActivityPicker, firstActivity } from "../activity/picker.tsx";
import { Problem } from "../api.ts";
import { isTownOption } from "../form/schema.ts";
import { SheetView } from "../sheet/view.tsx";
import type { ViewProps } from "../shell/view.ts";
import { useDraft } from "../store/drafts.ts";
import { historyOf } from "../store/history.ts";
import { currentLegs, legsOf } from "../store/journey.ts";
import { isSample, membersFor } from "../store/roster.ts";
import { LastResult } from "./last-result.tsx";
import { useLocalPlay } from "./local-play.ts";
import { useTown } from "./town.tsx";
import { CharacterPicker, ResetSamples } from "./who.tsx";

interface PromptProps {
  ruleset: RulesetEntry;
  activity: ActivityEntry;
  houseRules: Fields;
}

function Prompts({ ruleset, activity, houseRules }: PromptProps): ComponentChildren {
  const table = ruleset.houseRules.find(
    ({ id, schema, mark }) => mark && activity.houseRules.includes(id) && schema.control === "table" && !houseRules[id],
  );
  return (
    <>
      {table && (
        <p class="notice">
          The table of {table.title.toLowerCase()} is Interlude's own. GM, have one of yours?{" "}
          <a href={`#/house-rules/${table.id}`}>Paste it in</a>.
        </p>
      )}
      {activity.journey && (
        <p class="hint">
          To cross a map of your own, go to <a href="#/travel">Travel</a>.
        </p>
      )}
    </>
  );
}

export function RollView({ ruleset, path }: ViewProps): ComponentChildren {
  const play = useLocalPlay(ruleset);
  const { activities, houseRules } = play;
  const asked = activities.find(({ id }) => encodeURIComponent(id) === path[0]);
  const activity = asked ?? (firstActivity(activities) as ActivityEntry);
  const members = membersFor(play.roster, activity.who);
  const [actor] = members;
  const forSample = members.every(isSample);
  const town = useTown(ruleset, actor);
  const [draft, setDraft] = useDraft<Fields>(ruleset.id, `${activity.id}:${forSample}`);
  const options = draft ?? openWork(activity, actor?.sheet) ?? startingOptions(activity, forSample);
  const inTown = (attempt: Attempt): Attempt => ({
    ...attempt,
    options: { ...attempt.options, ...town.optionsFor(activity) },
  });
  const editAddress = (id: string): string => `#/characters/${id}/roll/${encodeURIComponent(activity.id)}`;
  const isNewcomer = historyOf(ruleset).get().length === 0 && forSample;

  const roll = async (attempt: Attempt): Promise<unknown> => {
    const isHalted =
      activity.journey && currentLegs(legsOf(ruleset.id).get()).at(-1)?.result.details.resume !== undefined;
    if (isHalted && !confirm("A journey is halted under Travel. Give it up, and start this one?"))
      return new Problem("The halted journey is kept.");
    const rolled = await play.roll(members, inTown(attempt));
    // Otherwise the next tap would pay to start the same work again.
    if (!(rolled instanceof Problem) && rolled.result.outcome === "finished") setDraft({});
    return rolled;
  };
  return (
    <>
      {isNewcomer && (
        <p class="intro">
          Interlude rolls what your characters do between adventures. Try one of these, or{" "}
          <a href="#/characters">bring your own</a>.
        </p>
      )}
      {town.bar}
      <ActivityPicker
        activities={activities}
        picked={activity.id}
        onPick={(id) => location.replace(`#/roll/${encodeURIComponent(id)}`)}
      />
      <div class="columns">
        <div class="stack">
          <ActivityForm
            key={activity.id}
            activity={activity}
            unit={ruleset.unit}
            party={members.map(({ sheet }) => sheet)}
            options={options}
            onOptions={setDraft}
            isUntouched={!draft}
            context={[houseRules, town.optionsFor(activity)]}
            odds={(attempt) => play.odds(members, inTown(attempt))}
            roll={roll}
            mend={
              actor && (
                <p class="hint">
                  If the sheet is out of date, <a href={editAddress(actor.id)}>change it</a>.
                </p>
              )
            }
            hidden={(key, field) => isRouteOption(key, field) || isTownOption(field)}
          >
            <CharacterPicker ruleset={ruleset} who={activity.who} />
            {activity.who === "actor-for-others" && <CharacterPicker ruleset={ruleset} who="party" label="The party" />}
          </ActivityForm>
          {play.last?.result.activity === activity.id && <LastResult ruleset={ruleset} play={play} />}
          <Prompts ruleset={ruleset} activity={activity} houseRules={houseRules} />
        </div>
        <div class="stack">
          {members.map((kept) => (
            <section key={kept.id} class="card stack">
              <div class="row spread">
                <h2>{kept.sheet.name}</h2>
                <a class="button quiet" href={isSample(kept) ? "#/characters" : editAddress(kept.id)}>
                  {isSample(kept) ? "Use your own" : "Edit"}
                </a>
              </div>
              <SheetView ruleset={ruleset} sheet={kept.sheet} />
            </section>
          ))}
          {members.some(isSample) && <ResetSamples ruleset={ruleset} />}
        </div>
      </div>
    </>
  );
}
