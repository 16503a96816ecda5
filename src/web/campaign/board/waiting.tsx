import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { describeCost } from "../../../campaign/approvals/costs.ts";
import type { Ref } from "../../../campaign/contract/entries.ts";
import type { Entry } from "../../../campaign/contract.ts";
import type { Character } from "../../../engine/sheet/character.ts";
import { Disclosure } from "../../disclosure.tsx";
import { SheetView } from "../../sheet/view.tsx";
import { ActionButton } from "../components/action-button.tsx";
import { NamePicker, refsOf } from "../components/name-picker.tsx";
import { useSession } from "../session.ts";
import { waitInWords } from "../words.ts";

function Join({ entry }: { entry: Entry }): ComponentChildren {
  const { controlled, send } = useSession();
  const [picked, setPicked] = useState<string[]>([]);
  const outside = refsOf(controlled).filter(({ id }) => !entry.characters.some((taker) => taker.id === id));
  const joiner = outside.find(({ id }) => id === picked[0]) ?? outside[0];
  return (
    joiner && (
      <>
        {outside.length > 1 && (
          <NamePicker label="Who joins" among={outside} picked={[joiner.id]} onPicked={setPicked} />
        )}
        <ActionButton work={() => send("POST /actions/join", { entry: entry.id, character: joiner.id })}>
          {`Join with ${joiner.name}`}
        </ActionButton>
      </>
    )
  );
}

/** An entry that waits, with whatever this member can do about it. */
export function WaitingCard({ entry }: { entry: Entry }): ComponentChildren {
  const { campaign, controlled, ruleset, isGm, send, to } = useSession();
  const { id, waiting, by, changes } = entry;
  // A chat link is filed under the GM whose code was used, but someone else may have typed that code.
  const own = by.id === campaign.you.id && entry.kind !== "people";
  const asked = waiting?.consent.some((whose) => controlled.some((view) => view.id === whose.id));
  const approval = waiting?.open && (own || isGm) ? "Start" : isGm ? "Approve" : asked && "Agree";
  const costs = (waiting?.costs ?? []).filter(({ cp }) => cp > 0);
  const isYours = (whose: Ref): boolean => !isGm && controlled.some((view) => view.id === whose.id);
  const mayLeave = waiting?.open && !own && entry.characters.some(isYours);
  const isNew = entry.proposal && !campaign.characters.some((view) => view.id === entry.characters[0]?.id);
  return (
    <article class="card stack tight waiting" aria-label={`Waiting: ${entry.title}`}>
      <p class="eyebrow">
        {entry.title} · asked by {by.name}
      </p>
      <p>{entry.summary}</p>
      {entry.note && <p class="aside">{entry.note}</p>}
      {costs.length > 0 && (
        <p>
          {costs.map((cost) =>
            isYours(cost) ? <b key={cost.id}>{describeCost(cost)}. </b> : `${describeCost(cost)}. `,
          )}
        </p>
      )}
      {entry.requested && entry.requested.length > 0 && (
        <ul class="changes" aria-label="What is asked for">
          {entry.requested.map((line, at) => (
            <li key={at}>{line}</li>
          ))}
        </ul>
      )}
      {changes.length > 0 && (
        <ul class="changes" aria-label="What would change">
          {changes.map(({ by: whose, text }, at) => (
            <li key={at}>
              {whose}: {text}
            </li>
          ))}
        </ul>
      )}
      {isNew && (
        <Disclosure label="The sheet">
          <SheetView ruleset={ruleset} sheet={entry.proposal as unknown as Character} />
        </Disclosure>
      )}
      <p class="hint">{waitInWords(entry)}</p>
      <div class="row">
        {waiting?.open && <Join entry={entry} />}
        {approval && (
          <ActionButton class="primary" work={() => send("POST /approve", { entry: id })}>
            {approval}
          </ActionButton>
        )}
        {isGm && entry.activity && (
          <a class="button" href={to("ruling", id)}>
            Set options
          </a>
        )}
        {mayLeave && (
          <ActionButton class="quiet" work={() => send("POST /decline", { entry: id })}>
            Leave
          </ActionButton>
        )}
        {(isGm || own || (asked && !mayLeave)) && (
          <ActionButton
            class="quiet"
            confirm="Nothing will be rolled or changed."
            asksReason={!own}
            work={(reason) => send("POST /decline", { entry: id, reason })}
          >
            {own ? "Withdraw" : "Decline"}
          </ActionButton>
        )}
      </div>
    </article>
  );
}
