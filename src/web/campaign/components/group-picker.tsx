import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterView } from "../../../campaign/contract/views.ts";
import { useSession } from "../session.ts";
import { EVERYONE, NamePicker, refsOf } from "./name-picker.tsx";

/** Who a request is for. It starts on the party or the character that the address names, and otherwise on everyone. */
export function useGroup(named: string | undefined): {
  characters: string[];
  members: CharacterView[];
  picker: ComponentChildren;
} {
  const { campaign, active } = useSession();
  // With several parties, "everyone" has to be chosen.
  const [first] = campaign.parties;
  const [picked, setPicked] = useState<string[]>(named ? [named] : first ? [first.id] : []);
  return {
    characters: picked.length > 0 ? picked : ["everyone"],
    members: active.filter(
      ({ id, party = "" }) => picked.length === 0 || picked.includes(id) || picked.includes(party),
    ),
    picker: (
      <NamePicker
        label="For"
        several
        among={[EVERYONE, ...campaign.parties, ...refsOf(active)]}
        picked={picked.length > 0 ? picked : [EVERYONE.id]}
        onPicked={(ids) => setPicked(ids.at(-1) === EVERYONE.id ? [] : ids.filter(Boolean))}
      />
    ),
  };
}
