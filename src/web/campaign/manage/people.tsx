import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Member } from "../../../campaign/contract.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import { namesOf } from "../../../engine/words.ts";
import { Problem } from "../../api.ts";
import type { Schema } from "../../form/schema.ts";
import { CopyButton } from "../../result/share.tsx";
import { Tucked } from "../../tucked.tsx";
import { NAME } from "../fields.ts";
import { linkOf } from "../link/seats.ts";
import { Ask } from "../parts/ask.tsx";
import { Do } from "../parts/do.tsx";
import { Invite, NewInvite } from "../parts/keys.tsx";
import { Panel } from "../parts/panel.tsx";
import { useSearch } from "../parts/pick.tsx";
import { useSession } from "../session.ts";

type Keyed = Member & { key: string };

const FIELDS: Record<string, Schema> = {
  name: NAME,
  gm: { type: "boolean", title: "A GM", description: "Sees every secret, and can do all that you can." },
};

function memberOf({ name, gm }: Fields): Fields {
  return { name, role: gm ? "gm" : "player" };
}

/** Takes an answer that holds a key, and offers that member's link. */
function useHandout(): [take: (answer: Keyed | Problem) => unknown, note: ComponentChildren] {
  const { campaign } = useSession().seat;
  const [issued, setIssued] = useState<Keyed>();
  const note = issued && (
    <div class="notice row spread" role="status">
      Send {issued.name} their link, in private. It is offered only this once.
      <CopyButton text={linkOf("key", { campaign, key: issued.key })} label={`Copy ${issued.name}'s link`} />
    </div>
  );
  return [(answer) => (answer instanceof Problem ? answer : setIssued(answer)), note];
}

function Person({ member: { id: memberId, name, role } }: { member: Member }): ComponentChildren {
  const { campaign, active, send } = useSession();
  const [take, handout] = useHandout();
  const isYou = memberId === campaign.you.id;
  const plays = namesOf(active.filter(({ owner }) => owner === memberId).map(({ character }) => character));
  const about = [role === "gm" ? "GM" : "Player", isYou && "you", plays].filter(Boolean).join(" · ");
  const label = (
    <>
      <span class="said">{name}</span>
      <span class="hint">{about}</span>
    </>
  );
  return (
    <Tucked label={label}>
      <Ask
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
          <Do
            confirm={`${name}'s old link stops working at once.`}
            work={async () => take(await send("POST /members/{memberId}/key", { memberId }))}
          >
            Make a new link
          </Do>
          <Do
            class="danger"
            confirm={`${name} is shut out at once. Their characters stay, for you to run or hand on.`}
            work={() => send("DELETE /members/{memberId}", { memberId })}
          >
            Remove
          </Do>
        </div>
      )}
      {handout}
    </Tucked>
  );
}

export function PeoplePage(): ComponentChildren {
  const { campaign, seat, send } = useSession();
  const [take, handout] = useHandout();
  const [shown, box] = useSearch(campaign.members, "People");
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
            {seat.invite && <NewInvite>Replace it</NewInvite>}
          </div>
        </Panel>
        <Panel title="Add a player or co-GM">
          <Ask
            verb="Add them"
            fields={FIELDS}
            required={["name"]}
            submit={async (value) => take(await send("POST /members", memberOf(value)))}
          />
          {handout}
        </Panel>
      </div>
    </div>
  );
}
