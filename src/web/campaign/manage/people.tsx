import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Member } from "../../../campaign/contract.ts";
import { namesOf } from "../../../engine/words.ts";
import { ActionButton } from "../../form/action-button.tsx";
import { CopyButton } from "../../result/share.tsx";
import { LedgerRow } from "../../table/ledger-row.tsx";
import { Invite, NewInvite } from "../components/access-links.tsx";
import { useSearch } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import { OperationForm } from "../components/request-form.tsx";
import { useBoard } from "../context.ts";
import { linkOf, updateMembership } from "../memberships.ts";

type MemberWithKey = Member & { key: string };

const FIELDS = { name: {}, role: { labels: { player: "A player", gm: "A GM" } } };

/** Offers the link of a member who has just been given a key. */
function IssuedLink({ member: { name, key } }: { member: MemberWithKey }): ComponentChildren {
  const { campaign } = useBoard().membership;
  return (
    <div class="notice row spread" role="status">
      Send {name} their link, in private. It is offered only this once.
      <CopyButton text={linkOf("key", { campaign, key })} label={`Copy ${name}'s link`} />
    </div>
  );
}

function Person({ member: { id: memberId, name, role } }: { member: Member }): ComponentChildren {
  const { campaign, active, membership, send } = useBoard();
  const [issued, setIssued] = useState<MemberWithKey>();
  const isYou = memberId === campaign.you.id;
  const plays = namesOf(active.filter(({ owner }) => owner === memberId).map(({ character }) => character));
  const about = [role === "gm" ? "GM" : "Player", isYou && "you", plays].filter(Boolean).join(" · ");
  const remove = async (): Promise<void> => {
    const { inviteKey } = await send("DELETE /members/{memberId}", { memberId });
    updateMembership(membership, { invite: inviteKey });
  };
  return (
    <LedgerRow summary={name} caption={about}>
      <OperationForm
        route="PATCH /members/{memberId}"
        verb="Save"
        class=""
        fields={FIELDS}
        given={{ memberId }}
        saved={{ name, role }}
      />
      {!isYou && (
        <div class="row">
          <ActionButton
            confirm={`${name}'s old link stops working at once.`}
            work={() => send("POST /members/{memberId}/key", { memberId }).then(setIssued)}
          >
            Make a new link
          </ActionButton>
          <ActionButton
            class="danger"
            confirm={`${name} is shut out at once, and the invite link is replaced. Their characters stay, for you to run or hand on.`}
            work={remove}
          >
            Remove
          </ActionButton>
        </div>
      )}
      {issued && <IssuedLink member={issued} />}
    </LedgerRow>
  );
}

export function PeoplePage(): ComponentChildren {
  const { campaign, membership } = useBoard();
  const [issued, setIssued] = useState<MemberWithKey>();
  const [shown, box] = useSearch(campaign.members);
  return (
    <div class="columns">
      <Panel
        title="People"
        hint="Make a new link for anyone who has lost theirs. If you imported this campaign, everyone needs one."
      >
        {box}
        <ul class="plain ledger">
          {shown.map((member) => (
            <Person key={member.id} member={member} />
          ))}
        </ul>
      </Panel>
      <div class="stack">
        <Panel title="Invite" hint="Anyone who has the link can join as a player.">
          <div class="row">
            <Invite />
            {membership.invite && <NewInvite>Replace it</NewInvite>}
          </div>
        </Panel>
        <Panel title="Add a player or co-GM">
          <OperationForm route="POST /members" verb="Add them" fields={FIELDS} onDone={setIssued} />
          {issued && <IssuedLink member={issued} />}
        </Panel>
      </div>
    </div>
  );
}
