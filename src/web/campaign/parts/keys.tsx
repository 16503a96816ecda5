import type { ComponentChildren } from "preact";
import { Problem } from "../../api.ts";
import { download } from "../../download.ts";
import { CopyButton } from "../../result/share.tsx";
import { changeSeat, linkOf } from "../link/seats.ts";
import { useSession } from "../session.ts";
import { Do } from "./do.tsx";

/** The member's own link, which is never drawn: boards end up on shared screens. */
export function OwnLink(): ComponentChildren {
  const { seat } = useSession();
  const link = linkOf("key", seat);
  const text = `Open this link to be ${seat.you.name} in ${seat.name}. Keep it to yourself.\n\n${link}\n`;
  return (
    <>
      <CopyButton text={link} label="Copy my secret link" />
      <button type="button" onClick={() => download(`${seat.name} key.txt`, text, "text/plain")}>
        Download it
      </button>
    </>
  );
}

/** Nobody can give a lone GM a new key, so this stays until they say that theirs is safe. */
export function SaveKey(): ComponentChildren {
  const { seat, isGm } = useSession();
  return (
    isGm &&
    !seat.saved && (
      <section class="notice stack tight" aria-label="Save your GM link">
        <p>
          <b>Save your GM link.</b> There are no accounts: if this browser forgets it, that link is your only way back
          in. Keep it from your players.
        </p>
        <div class="row">
          <OwnLink />
          <Do
            class="quiet"
            confirm="Is the link somewhere besides this browser, such as your notes or password manager?"
            work={() => changeSeat(seat, { saved: true })}
          >
            It is saved
          </Do>
        </div>
      </section>
    )
  );
}

export function NewInvite({ children }: { children: string }): ComponentChildren {
  const { seat, send } = useSession();
  const replace = async (): Promise<unknown> => {
    const answer = await send("POST /invite");
    return answer instanceof Problem ? answer : changeSeat(seat, { invite: answer.inviteKey });
  };
  return (
    <Do confirm="Any earlier invite link will stop working. Those who have joined stay in." work={replace}>
      {children}
    </Do>
  );
}

export function Invite(props: { class?: string }): ComponentChildren {
  const { campaign, invite } = useSession().seat;
  return invite ? (
    <CopyButton {...props} text={linkOf("join", { campaign, key: invite })} label="Copy invite link" />
  ) : (
    <NewInvite>Make an invite link</NewInvite>
  );
}
