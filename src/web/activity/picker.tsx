import "./activity.css";
import type { ComponentChildren } from "preact";
import type { ActivityEntry } from "../../present/catalogue.ts";

const PLACES: Record<ActivityEntry["place"], string> = {
  downtime: "In downtime",
  town: "In town",
  road: "On the road",
  anywhere: "Anywhere",
};

interface Props {
  activities: readonly ActivityEntry[];
  picked: string;
  onPick(id: string): void;
}

export function ActivityPicker({ activities, picked, onPick }: Props): ComponentChildren {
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
