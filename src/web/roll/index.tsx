import type { ComponentChildren } from "preact";
import type { Fields } from "../../engine/run/activity.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { ActivityForm } from "../activity/form.tsx";
import { isRouteOption } from "../activity/journey.ts";
import { ActivityPicker, firstActivity } from "../activity/picker.tsx";
import { SheetView } from "../sheet/view.tsx";
import type { ViewProps } from "../shell/view.ts";
import { isSample, membersFor } from "../store/roster.ts";
import { LastResult } from "./last-result.tsx";
import { useLocalPlay } from "./local-play.ts";
import { useOptions } from "./options.ts";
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
  const [options, setOptions] = useOptions(ruleset.id, activity, members.every(isSample));
  return (
    <>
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
            onOptions={setOptions}
            context={houseRules}
            odds={(attempt) => play.odds(members, attempt)}
            roll={(attempt) => play.roll(members, attempt)}
            hidden={isRouteOption}
          >
            <CharacterPicker ruleset={ruleset} who={activity.who} />
            {activity.who === "actor-for-others" && <CharacterPicker ruleset={ruleset} who="party" label="The party" />}
          </ActivityForm>
          <LastResult ruleset={ruleset} play={play} />
          <Prompts ruleset={ruleset} activity={activity} houseRules={houseRules} />
        </div>
        <div class="stack">
          {members.map((kept) => (
            <section key={kept.id} class="card stack">
              <div class="row spread">
                <h2>{kept.sheet.name}</h2>
                <a class="button quiet" href={isSample(kept) ? "#/characters" : `#/characters/${kept.id}`}>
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
