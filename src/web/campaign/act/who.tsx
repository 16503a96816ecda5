import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterView } from "../../../campaign/contract.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import { NamePicker, refsOf } from "../components/name-picker.tsx";
import { useSession } from "../session.ts";

const MAX_UNNAMED = 8;

/** Who takes part, the actor first, and the chips that choose them. */
export function useParty(
  activity: ActivityEntry,
  actor: CharacterView,
  onActor: (id: string) => void,
): [party: CharacterView[], chips: ComponentChildren] {
  const { campaign, active, controlled, isGm } = useSession();
  const [picks, setPicks] = useState<Record<string, string[]>>({});
  const { who, gm } = activity;
  const isCompanion = (view: CharacterView): boolean =>
    actor.travelling
      ? view.journeyId === actor.journeyId
      : view.party === actor.party && view.whereabouts === actor.whereabouts;
  const group = active.filter((view) => (gm ? view.party === actor.party : activity.journey && isCompanion(view)));
  // At an open table with no parties, those who happen to be in one place are no group.
  const defaultParty = actor.party !== undefined || actor.travelling || group.length <= MAX_UNNAMED ? group : [];
  // The GM picks any group. A player's always has their own character in it.
  const anyGroup = isGm && who === "party";
  const picked = picks[activity.id] ?? [...new Set([actor, ...defaultParty].map(({ id }) => id))];
  const ids = anyGroup ? picked : [actor.id, ...(who === "actor" ? [] : picked.filter((id) => id !== actor.id))];
  const others = anyGroup ? active : active.filter((view) => view !== actor);
  const pickActor = ([id = ""]: string[]): void => onActor(id);
  const pickGroup = (next: string[]): void => {
    const members = active.filter(({ party }) => party !== undefined && party === next.at(-1)).map(({ id }) => id);
    setPicks({ ...picks, [activity.id]: members.length > 0 ? members : next });
  };
  const chips = (
    <>
      {!anyGroup && controlled.length > 1 && (
        <NamePicker label="Who" among={refsOf(controlled)} picked={[actor.id]} onPicked={pickActor} />
      )}
      {who !== "actor" && others.length > 0 && (
        <NamePicker
          label={anyGroup ? "Who" : who === "party" ? "With" : "For"}
          several
          among={[...(anyGroup ? campaign.parties : []), ...refsOf(others)]}
          picked={anyGroup ? ids : ids.slice(1)}
          onPicked={pickGroup}
        />
      )}
    </>
  );
  return [ids.flatMap((id) => active.find((view) => view.id === id) ?? []), chips];
}
