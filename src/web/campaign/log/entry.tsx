import type { ComponentChildren } from "preact";
import type { Entry } from "../../../campaign/contract.ts";
import { Disclosure } from "../../disclosure.tsx";
import { ResultCard } from "../../result/card.tsx";
import { CopyButton } from "../../result/share.tsx";
import { WaitingCard } from "../board/waiting.tsx";
import { ActionButton } from "../components/action-button.tsx";
import { RequestForm } from "../components/request-form.tsx";
import { useSession } from "../session.ts";

const VERDICTS = { done: "Approved", pending: "", declined: "Declined", undone: "Undone" };

export function marksOf({ status, secret, revealed, dice }: Entry): string[] {
  const marks = [
    status === "pending" ? "Waiting" : status !== "done" && VERDICTS[status],
    secret && (revealed ? "Revealed" : "Secret"),
    dice === "table" && "Table dice",
  ];
  return marks.filter((mark) => typeof mark === "string");
}

function remarksOn({ note, settled, status, secret, revealed, dice, seed }: Entry, isGm: boolean): string[] {
  const remarks = [
    note && `Note: ${note}`,
    settled && `${VERDICTS[status]} by ${settled.by.name}${settled.reason ? `: ${settled.reason}` : "."}`,
    secret && !revealed && (isGm ? "Players can't see the secret part." : "Part of this is the GM's secret."),
    dice === "table" ? "The GM typed in dice rolled at the table." : dice && seed && `Seed: ${seed}`,
  ];
  return remarks.filter((remark) => typeof remark === "string").filter(Boolean);
}

function Findings({ entry: { id, findings = [] } }: { entry: Entry }): ComponentChildren {
  const { isGm, send } = useSession();
  return (
    <div class="stack tight whole">
      {findings.length > 0 ? (
        <ol class="findings" aria-label="Findings">
          {findings.map((finding, at) => (
            <li key={at}>{finding}</li>
          ))}
        </ol>
      ) : (
        <p class="hint">The GM has yet to write the findings.</p>
      )}
      {isGm && (
        <Disclosure label="Write the findings">
          <RequestForm
            verb="Save the findings"
            edits
            fields={{ findings: { type: "array", items: { type: "string", control: "long-text" } } }}
            required={["findings"]}
            initial={{ findings: findings.length > 0 ? findings : [undefined, undefined, undefined] }}
            submit={(value) => send("POST /findings", { ...value, entry: id })}
          />
        </Disclosure>
      )}
    </div>
  );
}

/** An entry in full, with the GM's tools. `fresh`: it was just made here. */
export function EntryCard({ entry, fresh }: { entry: Entry; fresh?: boolean }): ComponentChildren {
  const { isGm, send } = useSession();
  const { id, status } = entry;
  if (status === "pending") return <WaitingCard entry={entry} />;
  const remarks = remarksOn(entry, isGm);
  // Sharing sends the summary along with the link, and the GM's summary gives the secret away.
  const privy = isGm && entry.secret && !entry.revealed;
  const result = privy ? { ...entry, link: undefined } : entry;
  return (
    <ResultCard result={result} title={[entry.title, ...marksOf(entry)].join(" · ")} fresh={fresh}>
      {privy && (
        <>
          <CopyButton text={entry.link} label="Copy the players' link" />
          <ActionButton
            confirm="Players will see all of it, for good."
            work={() => send("POST /reveal", { entry: id })}
          >
            Reveal
          </ActionButton>
        </>
      )}
      {isGm && entry.undoable && (
        <ActionButton
          class="quiet"
          confirm="Everything that it changed goes back. It stays in the log."
          asksReason
          work={(reason) => send("POST /undo", { entry: id, reason })}
        >
          Undo
        </ActionButton>
      )}
      {entry.findings && status === "done" && <Findings entry={entry} />}
      {remarks.length > 0 && (
        <div class="hint whole">
          {remarks.map((remark) => (
            <p key={remark}>{remark}</p>
          ))}
        </div>
      )}
    </ResultCard>
  );
}
