import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { listed } from "../../engine/words.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { Chips } from "../form/chips.tsx";
import { announce } from "../hooks.ts";
import { replaceSheets } from "../store/history.ts";
import { actorOf, isSample, rosterOf, samplesOf, sheetOf, shownRoster, withPartyToggled } from "../store/roster.ts";

const PLACES: Record<ActivityEntry["place"], string> = {
  downtime: "In downtime",
  town: "In town",
  road: "On the road",
  anywhere: "Anywhere",
};

interface PickerProps {
  activities: readonly ActivityEntry[];
  picked: string;
  onPick(id: string): void;
}

export function ActivityPicker({ activities, picked, onPick }: PickerProps): ComponentChildren {
  return (
    <div class="field picker">
      <label for="activity">Activity</label>
      <select id="activity" value={picked} onChange={(event) => onPick(event.currentTarget.value)}>
        {Object.entries(PLACES).map(([place, label]) => {
          const here = activities.filter((each) => each.place === place);
          return (
            here.length > 0 && (
              <optgroup key={place} label={label}>
                {here.map(({ id, title }) => (
                  <option key={id} value={id}>
                    {title}
                  </option>
                ))}
              </optgroup>
            )
          );
        })}
      </select>
    </div>
  );
}

/** The one that the picker shows first. */
export function firstActivity(activities: readonly ActivityEntry[]): ActivityEntry | undefined {
  return Object.keys(PLACES).flatMap((place) => activities.filter((each) => each.place === place))[0];
}

/** It appears once a sample has changed or been removed, unless the user has characters of their own. */
export function ResetSamples({ ruleset }: { ruleset: RulesetEntry }): ComponentChildren {
  const roster = rosterOf(ruleset).get();
  const used = samplesOf(ruleset).filter(({ id, sheet }) => !dequal(sheetOf(roster, id), sheet));
  const reset = (): void => {
    // A sample may have been edited into the user's own character.
    const changed = used.flatMap(({ id }) => sheetOf(roster, id)?.name ?? []);
    if (changed.length > 0 && !confirm(`Discard every change to ${listed(changed)}?`)) return;
    replaceSheets(ruleset, "The samples are reset.", Object.fromEntries(used.map(({ id, sheet }) => [id, sheet])));
    announce("The samples are reset.");
  };
  return (
    used.length > 0 &&
    roster.characters.every(isSample) && (
      <button type="button" class="quiet" onClick={reset}>
        Reset the samples
      </button>
    )
  );
}

interface Props {
  ruleset: RulesetEntry;
  who: ActivityEntry["who"];
  label?: string;
}

export function CharacterPicker({ ruleset, who, label = "Who takes part" }: Props): ComponentChildren {
  const cell = rosterOf(ruleset);
  const roster = shownRoster(ruleset);
  const choices = roster.characters.map(({ id, sheet }) => ({ value: id, title: sheet.name }));
  if (choices.length === 0) {
    return (
      <p class="notice">
        Nobody is at the table. <a href="#/characters">Add a character</a>.
      </p>
    );
  }
  return who === "party" ? (
    <Chips
      class="field"
      label={label}
      several
      choices={choices}
      picked={roster.party}
      onPick={(id) => cell.update((now) => withPartyToggled(now, id))}
    />
  ) : (
    <Chips
      key="one"
      class="field"
      label="Who"
      choices={choices}
      picked={[actorOf(roster)?.id]}
      onPick={(actor) => cell.update((now) => ({ ...now, actor }))}
    />
  );
}
