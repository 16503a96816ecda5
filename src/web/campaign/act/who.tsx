import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterView } from "../../../campaign/contract.ts";
import { LIMITS } from "../../../engine/limits.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import { NamePicker, refsOf } from "../components/name-picker.tsx";
import { useSession } from "../session.ts";

/** Who takes part, the actor first, and the chips that choose them. */
export function useParty(
  activity: ActivityEntry,
  actor: CharacterView,
  onActor: (id: string) => void,
): [party: CharacterView[], chips: ComponentChildren] {
  const { active, controlled, isGm } = useSession();
  const [picks, setPicks] = useState<Record<string, string[]>>({});
  const { who, gm } = activity;
  const together = ({ travelling, place, journey }: CharacterView): string =>
    JSON.stringify([travelling, place.hex, journey]);
  const companions =
    actor.travelling && activity.journey ? active.filter((view) => together(view) === together(actor)) : [];
  const defaultParty = gm && active.length <= LIMITS.party ? active : companions;

  // The GM picks any group. A player's always has their own character in it.
  const anyGroup = isGm && who === "party";
  const picked = picks[activity.id] ?? [...new Set([actor, ...defaultParty].map(({ id }) => id))];
  const ids = anyGroup ? picked : [actor.id, ...(who === "actor" ? [] : picked.filter((id) => id !== actor.id))];
  const others = anyGroup ? active : active.filter((view) => view !== actor);
  const pickActor = ([id = ""]: string[]): void => onActor(id);
  const chips = (
    <>
      {!anyGroup && controlled.length > 1 && (
        <NamePicker label="Who" among={refsOf(controlled)} picked={[actor.id]} onPicked={pickActor} />
      )}
      {who !== "actor" && others.length > 0 && (
        <NamePicker
          label={anyGroup ? "Who" : who === "party" ? "With" : "For"}
          several
          among={refsOf(others)}
          picked={anyGroup ? ids : ids.slice(1)}
          onPicked={(next) => setPicks({ ...picks, [activity.id]: next })}
        />
      )}
    </>
  );
  return [ids.flatMap((id) => active.find((view) => view.id === id) ?? []), chips];
}
