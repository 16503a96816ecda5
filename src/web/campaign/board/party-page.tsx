import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { NamePicker, refsOf } from "../components/name-picker.tsx";
import { OperationForm } from "../components/operation-form.tsx";
import { Panel } from "../components/panel.tsx";
import type { PageProps } from "../session.ts";
import { useSession } from "../session.ts";

/** Makes a party, or changes the one that the address names. */
export function PartyPage({ at: [partyId] }: PageProps): ComponentChildren {
  const { campaign, active, send, openBoard } = useSession();
  const party = campaign.parties.find(({ id }) => id === partyId);
  const current = active.filter((view) => party && view.party === party.id).map(({ id }) => id);
  const [members, setMembers] = useState(current);
  const picker = <NamePicker label="Members" several among={refsOf(active)} picked={members} onPicked={setMembers} />;
  if (!party) {
    return (
      <Panel title="A new party" class="slim" hint="A party has its own stash, and its members leave any other.">
        <OperationForm
          route="POST /parties"
          verb="Make the party"
          show={["name"]}
          given={{ characters: members }}
          onDone={openBoard}
        >
          {picker}
        </OperationForm>
      </Panel>
    );
  }
  const changes = {
    partyId: party.id,
    add: members.filter((id) => !current.includes(id)),
    remove: current.filter((id) => !members.includes(id)),
  };
  const disband = async (): Promise<unknown> => {
    const entry = await send("DELETE /parties/{partyId}", { partyId: party.id });
    return entry instanceof Problem ? entry : openBoard();
  };
  return (
    <Panel title={party.name} class="slim">
      <OperationForm
        route="PATCH /parties/{partyId}"
        verb="Save the party"
        show={["name"]}
        initial={{ name: party.name }}
        given={changes}
        onDone={openBoard}
      >
        {picker}
      </OperationForm>
      <div class="row parted">
        <ActionButton class="danger" confirm="Its stash goes to the common one." work={disband}>
          Disband
        </ActionButton>
      </div>
    </Panel>
  );
}
