import type { ComponentChildren } from "preact";
import { asProblem, Problem } from "../../api.ts";
import { ActionButton } from "../../form/action-button.tsx";
import { useAnswer } from "../../hooks.ts";
import { CopyButton } from "../../result/share.tsx";
import { clientOf } from "../connection/client.ts";
import { useBoard } from "../context.ts";
import { linkOf, savedMemberships, updateMembership } from "../memberships.ts";

export function NewInvite({ children }: { children: string }): ComponentChildren {
  const { membership, send } = useBoard();
  const replace = async (): Promise<void> => {
    const { inviteKey } = await send("POST /invite");
    updateMembership(membership, { invite: inviteKey });
  };
  return (
    <ActionButton confirm="Any earlier invite link will stop working. Those who have joined stay in." work={replace}>
      {children}
    </ActionButton>
  );
}

export function Invite(props: { class?: string }): ComponentChildren {
  const { campaign, invite } = useBoard().membership;
  return invite ? (
    <CopyButton {...props} text={linkOf("join", { campaign, key: invite })} label="Copy invite link" />
  ) : (
    <NewInvite>Make an invite link</NewInvite>
  );
}

/** Forgets the invite that this browser holds once it has been replaced, perhaps from another device. */
export function useInviteCheck(): void {
  const { membership, liveEntries, settingsVersion } = useBoard();
  const { campaign, invite } = membership;
  const changes = [...liveEntries.values()].filter(({ kind }) => kind === "people").length;
  useAnswer(invite && `${invite} ${changes} ${settingsVersion}`, async () => {
    const answer = await clientOf({ campaign, key: invite ?? "" })("GET /invite").catch(asProblem);
    if (!(answer instanceof Problem && answer.code === "wrong-key")) return;
    savedMemberships.update((all) =>
      all.map((each) => (each.invite === invite ? { ...each, invite: undefined } : each)),
    );
  });
}
