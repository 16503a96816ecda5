import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ActivityEntry } from "../../present/catalogue.ts";
import { isRouteOption, isTownOption, openWork, startingOptions } from "../activity/options.ts";
import { Problem } from "../api.ts";
import { SheetView } from "../sheet/view.tsx";
import { LoadFailure, Loading } from "../shell/lazy.tsx";
import { address } from "../shell/route.ts";
import type { ViewProps } from "../shell/views.ts";
import { type HistoryEntry, historyOf } from "../store/history.ts";
import { currentLegs } from "../store/journey.ts";
import { isSample, membersFor, shownRoster } from "../store/roster.ts";
import { DEFAULT_RULESET } from "../store/settings.ts";
import { ActivityForm } from "../table/activity-form.tsx";
import { type LocalTable, useLocalTable } from "../table/local.ts";
import type { Attempt } from "../table/table.ts";
import { LastResult, loadResultCard } from "./last-result.tsx";
import { useTown } from "./town.tsx";
import { ActivityPicker, CharacterPicker, firstActivity, ResetSamples } from "./who.tsx";

interface Props {
  table: LocalTable;
  activity: ActivityEntry;
}

function Prompts({ table: { ruleset, houseRules }, activity }: Props): ComponentChildren {
  const standIn = ruleset.houseRules.find(
    ({ id, schema, mark }) => mark && activity.houseRules.includes(id) && schema.control === "table" && !houseRules[id],
  );
  return (
    <>
      {standIn && (
        <p class="notice">
          The table of {standIn.title.toLowerCase()} is Interlude's own. If you are the GM and have another,{" "}
          <a href={`#/house-rules/${standIn.id}`}>paste it in</a>.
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

function RollScreen({ table, activity }: Props): ComponentChildren {
  const { ruleset } = table;
  const party = membersFor(shownRoster(ruleset), activity.who);
  const [actor] = party;
  const town = useTown(ruleset, actor);
  const [rolled, setRolled] = useState<HistoryEntry>();
  // The example was written for the first sample. Its hit die or its items would be wrong for anyone else.
  const suitsExample = party.every(isSample) && actor?.sheet.name === ruleset.sample[0]?.name;
  const isNewcomer = historyOf(ruleset).get().length === 0 && table.characters.every(isSample);

  const submit = async (attempt: Attempt): Promise<void> => {
    // If this fails, the card says so when it is shown.
    loadResultCard().catch(() => undefined);
    const isHalted = activity.journey && currentLegs(ruleset.id).at(-1)?.result.details.resume;
    if (isHalted && !confirm("A journey is halted under Travel. Give it up, and start this one?")) {
      throw new Problem("The halted journey is kept.");
    }
    setRolled(await table.act(party, attempt));
  };
  return (
    <>
      {isNewcomer && (
        <p class="intro">
          Pick your game above, and roll what its characters do between adventures. Try these samples, or{" "}
          <a href="#/characters">bring your own</a>.
        </p>
      )}
      {ruleset.id !== DEFAULT_RULESET && isNewcomer && <p class="hint">This game's rules: {ruleset.source}.</p>}
      <div class="columns">
        <div class="stack">
          <div class="fields">
            <ActivityPicker
              activities={table.activities}
              picked={activity.id}
              onPick={(id) => location.replace(address("roll", id))}
            />
            <CharacterPicker ruleset={ruleset} who={activity.who} />
            {activity.who === "actor-for-others" && <CharacterPicker ruleset={ruleset} who="party" label="The party" />}
          </div>
          {town.bar}
          <ActivityForm
            table={table}
            activity={activity}
            party={party}
            initial={openWork(activity, actor?.sheet) ?? (suitsExample ? activity.example : startingOptions(activity))}
            given={town.optionsFor(activity)}
            hidden={(key, field) => isRouteOption(key, field) || isTownOption(field)}
            submit={submit}
          />
          <LastResult ruleset={ruleset} activity={activity} freshId={rolled?.id} />
          <Prompts table={table} activity={activity} />
        </div>
        <div class="stack">
          {party.map((character) => (
            <section key={character.id} class="card stack">
              <div class="row spread">
                <h2>{character.sheet.name}</h2>
                <a class="button quiet" href={isSample(character) ? "#/characters" : table.editAddress(character.id)}>
                  {isSample(character) ? "Use your own" : "Edit"}
                </a>
              </div>
              <SheetView houseRules={table.houseRules} ruleset={ruleset} sheet={character.sheet} />
            </section>
          ))}
          <ResetSamples ruleset={ruleset} />
        </div>
      </div>
    </>
  );
}

export function RollView({ ruleset, path }: ViewProps): ComponentChildren {
  const { table, problem } = useLocalTable(ruleset);
  if (problem) return <LoadFailure detail={`Your own activities didn't load. ${problem.detail}`} />;
  if (!table) return <Loading />;
  const { activities } = table;
  const activity = activities.find(({ id }) => id === path[0]) ?? firstActivity(activities);
  return activity && <RollScreen table={table} activity={activity} />;
}
