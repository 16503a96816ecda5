import "./activity.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ActivityEntry } from "../../present/catalogue.ts";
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
  const picker = useRef<HTMLDivElement>(null);
  // A link may pick one that lies past the end of its strip.
  useEffect(() => {
    const chip = picker.current?.querySelector(":checked")?.closest("label");
    const strip = chip?.parentElement;
    if (chip && strip) strip.scrollLeft += Math.max(0, chip.getBoundingClientRect().right - innerWidth + 32);
  }, [picked]);
  return (
    <div ref={picker} class="picker">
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
