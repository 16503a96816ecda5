import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Character } from "../../../engine/sheet/character.ts";
import { NamePicker, refsOf } from "../components/name-picker.tsx";
import { OperationForm } from "../components/operation-form.tsx";
import { Panel } from "../components/panel.tsx";
import type { PageProps } from "../session.ts";
import { useSession } from "../session.ts";
import { belongingsInWords } from "../words.ts";

const NOBODY = "nobody";
/** The stash of those who are in no party. */
export const PURSE = "purse";

export function GivePage({ at: [giver] }: PageProps): ComponentChildren {
  const { campaign, active, controlled, isGm, openBoard } = useSession();
  const stashes = [
    ...campaign.parties.map(({ id, name, stash }) => ({ id, name: `Stash of ${name}`, stash })),
    { id: PURSE, name: campaign.parties.length > 0 ? "Common stash" : "Party stash", stash: campaign.stash },
  ];
  // The GM can also move the gear of the dead and the retired.
  const givers = [
    ...refsOf(isGm ? campaign.characters : controlled),
    ...stashes,
    ...(isGm ? [{ id: NOBODY, name: "Out of nowhere" }] : []),
  ];
  const [[from = ""], setFrom] = useState<string[]>([giver ?? (isGm ? NOBODY : (controlled[0]?.id ?? PURSE))]);
  const takers = [...stashes, { id: NOBODY, name: "Nobody: it is spent" }, ...refsOf(active)].filter(
    ({ id }) => id !== from,
  );
  const [[wanted], setTo] = useState<string[]>([]);
  const to = takers.find(({ id }) => id === wanted)?.id;
  const held =
    campaign.characters.find(({ id }) => id === from)?.character ?? stashes.find(({ id }) => id === from)?.stash;
  const [source, target] = [from, to].map((id) => (id === NOBODY ? undefined : id));
  return (
    <Panel title="Give or spend" class="slim">
      <NamePicker label="From" among={givers} picked={[from]} onPicked={setFrom} />
      {held && <p class="hint">Has {belongingsInWords(held)}.</p>}
      <NamePicker label="To" among={takers} picked={to ? [to] : []} onPicked={setTo} />
      {to && (
        <OperationForm
          route="POST /gifts"
          verb={to === NOBODY ? "Spend" : "Give"}
          show={["coins", "rations", "items", "note", "everything"]}
          given={{ from: source, to: target }}
          party={held && [held as Character]}
          onDone={openBoard}
        />
      )}
    </Panel>
  );
}
