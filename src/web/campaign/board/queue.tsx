import type { ComponentChildren } from "preact";
import { canApproveInBulk } from "../../../campaign/approvals/costs.ts";
import { Problem } from "../../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { useSession } from "../session.ts";
import { WaitingCard } from "./waiting.tsx";

/** Everything that waits, oldest first. */
export function Queue(): ComponentChildren {
  const {
    campaign: { pending, pendingTotal },
    isGm,
    send,
    to,
  } = useSession();
  if (pendingTotal === 0) return null;
  // Only what is on the screen is approved, and not what arrives meanwhile.
  const entries = pending.filter(canApproveInBulk).map(({ id }) => id);
  const approveAll = async (): Promise<unknown> => {
    const answer = await send("POST /approve-all", { entries });
    if (answer instanceof Problem || answer.refused.length === 0) return answer;
    return new Problem(answer.refused.map(({ entry, detail }) => `#${entry} still waits: ${detail}`).join(" "));
  };
  return (
    <section class="stack queue" aria-label="Waiting">
      <h3 class="eyebrow">Waiting</h3>
      {pending.toReversed().map((entry) => (
        <WaitingCard key={entry.id} entry={entry} />
      ))}
      {pendingTotal > pending.length && (
        <p class="notice">
          {pendingTotal - pending.length} more are waiting. <a href={to("log")}>The log</a> has them.
        </p>
      )}
      {isGm && entries.length > 1 && (
        <div class="row">
          <ActionButton work={approveAll}>{`Approve these ${entries.length}`}</ActionButton>
        </div>
      )}
    </section>
  );
}
