import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Member } from "../../../campaign/contract.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import { namesOf } from "../../../engine/words.ts";
import { Problem } from "../../api.ts";
import { Disclosure } from "../../disclosure.tsx";
import { ActionButton } from "../../form/action-button.tsx";
import type { Schema } from "../../form/schema.ts";
import { CopyButton } from "../../result/share.tsx";
import { Invite, NewInvite } from "../components/access-links.tsx";
import { useSearch } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import { RequestForm } from "../components/request-form.tsx";
import type { RequestFor } from "../connection/client.ts";
import { useBoard } from "../context.ts";
import { fieldsFor } from "../fields.ts";
import { linkOf, updateMembership } from "../memberships.ts";

type MemberWithKey = Member & { key: string };

const FIELDS: Record<string, Schema> = {
  ...fieldsFor("POST /members", "name"),
  gm: { type: "boolean", title: "A GM", description: "Sees every secret, and can do all that you can." },
};

function memberOf({ name, gm }: Fields): RequestFor<"POST /members"> {
  return { name: `${name}`, role: gm ? "gm" : "player" };
}

/** Takes an answer that holds a key, and offers that member's link. */
function useIssuedLink(): [take: (answer: MemberWithKey | Problem) => unknown, note: ComponentChildren] {
  const { campaign } = useBoard().membership;
  const [issued, setIssued] = useState<MemberWithKey>();
  const note = issued && (
    <div class="notice row spread" role="status">
      Send {issued.name} their link, in private. It is offered only this once.
      <CopyButton text={linkOf("key", { campaign, key: issued.key })} label={`Copy ${issued.name}'s link`} />
    </div>
  );
  return [(answer) => (answer instanceof Problem ? answer : setIssued(answer)), note];
}

function Person({ member: { id: memberId, name, role } }: { member: Member }): ComponentChildren {
  const { campaign, active, membership, send } = useBoard();
  const [take, issuedLink] = useIssuedLink();
  const isYou = memberId === campaign.you.id;
  const plays = namesOf(active.filter(({ owner }) => owner === memberId).map(({ character }) => character));
  const about = [role === "gm" ? "GM" : "Player", isYou && "you", plays].filter(Boolean).join(" · ");
  const remove = async (): Promise<unknown> => {
    const answer = await send("DELETE /members/{memberId}", { memberId });
    return answer instanceof Problem ? answer : updateMembership(membership, { invite: answer.inviteKey });
  };
  const label = (
    <>
      <span class="said">{name}</span>
      <span class="hint">{about}</span>
    </>
  );
  return (
    <Disclosure label={label}>
      <RequestForm
        verb="Save"
        class=""
        edits
        fields={FIELDS}
        required={["name"]}
        initial={{ name, gm: role === "gm" }}
        submit={(value) => send("PATCH /members/{memberId}", { memberId, ...memberOf(value) })}
      />
      {!isYou && (
        <div class="row">
          <ActionButton
            confirm={`${name}'s old link stops working at once.`}
            work={async () => take(await send("POST /members/{memberId}/key", { memberId }))}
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
      {issuedLink}
    </Disclosure>
  );
}

export function PeoplePage(): ComponentChildren {
  const { campaign, membership, send } = useBoard();
  const [take, issuedLink] = useIssuedLink();
  const [shown, box] = useSearch(campaign.members);
  return (
    <div class="columns">
      <Panel title="People" hint="Someone who has lost their link, or came in an import, needs a new one from you.">
        {box}
        <ul class="plain ledger">
          {shown.map((member) => (
            <li key={member.id}>
              <Person member={member} />
            </li>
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
          <RequestForm
            verb="Add them"
            fields={FIELDS}
            required={["name"]}
            submit={async (value) => take(await send("POST /members", memberOf(value)))}
          />
          {issuedLink}
        </Panel>
      </div>
    </div>
  );
}
