import "./activity.css";
import type { ComponentChildren } from "preact";
import type { ActivityEntry } from "../../api/catalogue.ts";
import { Chips } from "../form/chips.tsx";

const PLACES: Record<ActivityEntry["place"], string> = {
  downtime: "Downtime",
  town: "In town",
  road: "The road",
  anywhere: "Anywhere",
};

interface Props {
  activities: readonly ActivityEntry[];
  picked: string;
  onPick(id: string): void;
}

export function ActivityPicker({ activities, picked, onPick }: Props): ComponentChildren {
  return (
    <div class="picker">
      {Object.entries(PLACES).map(([place, label]) => {
        const choices = activities
          .filter((each) => each.place === place)
          .map(({ id, title }) => ({ value: id, title }));
        return (
          choices.length > 0 && <Chips key={place} label={label} choices={choices} picked={[picked]} onPick={onPick} />
        );
      })}
    </div>
  );
}

/** The one that the picker shows first. */
export function firstActivity(activities: readonly ActivityEntry[]): ActivityEntry | undefined {
  return Object.keys(PLACES).flatMap((place) => activities.filter((each) => each.place === place))[0];
}
