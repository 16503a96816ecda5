import type { ComponentChildren } from "preact";
import { describeCost } from "../../../campaign/approvals/costs.ts";
import type { Entry } from "../../../campaign/contract.ts";
import type { Offer, Taken } from "../../../campaign/menu/contract.ts";
import { ActionButton } from "../../form/action-button.tsx";
import { Changes } from "../../result/card.tsx";
import { SheetView } from "../../sheet/view.tsx";
import { wholeSheet } from "../../store/roster.ts";
import { useBoard } from "../context.ts";
import { OfferLink, showResult, useMenu, verbOf } from "../menu/offers.tsx";
import { waitInWords } from "../words.ts";

interface AnswerProps {
  offer: Offer;
  /** Shows the result. By default it gets a page of its own. */
  onTaken?(taken: Taken): void;
}

/** A button that takes an offer without leaving the page. An offer that has questions gets a link to them instead. */
export function AnswerButton({ offer, onTaken }: AnswerProps): ComponentChildren {
  const board = useBoard();
  if (offer.asks.length > 0) return <OfferLink offer={offer}>{verbOf(offer)}</OfferLink>;
  const isRefusal = offer.name === "decline";
  const take = async (reason?: string): Promise<unknown> => {
    const taken = await board.send("POST /menu/take", { offer: offer.id, answers: reason ? { reason } : {} });
    return onTaken ? onTaken(taken) : showResult(board, taken, { replace: false });
  };
  return (
    <ActionButton
      class={offer.name === "approve" ? "primary" : isRefusal ? "quiet" : undefined}
      confirm={isRefusal ? "Nothing will be rolled or changed." : offer.warning && `${offer.warning} ${offer.title}`}
      asksReason={isRefusal}
      work={take}
    >
      {verbOf(offer)}
    </ActionButton>
  );
}

/** A request that waits, with the answers that the menu offers this member. */
export function WaitingCard({ entry, onTaken }: { entry: Entry } & Pick<AnswerProps, "onTaken">): ComponentChildren {
  const { campaign, menu, ruleset, settings, isGm, to } = useBoard();
  const { id, waiting, by, changes, proposal } = entry;
  const listed = menu?.offers.filter((offer) => offer.entry === id && offer.group === "waiting");
  // The member's menu lists only the first few requests. Any other has a menu of its own.
  const own = useMenu(listed?.length === 0 ? { entry: id } : undefined);
  const offers = own?.offers ?? listed ?? [];
  const costs = (waiting?.costs ?? []).filter(({ cp }) => cp > 0);
  const isNewSheet = proposal && !campaign.characters.some((view) => view.id === entry.characters[0]?.id);
  return (
    <article class="card stack tight waiting" aria-label={`Waiting: ${entry.title}`}>
      <p class="eyebrow">
        {entry.title} · asked by {by.name}
      </p>
      <p>{entry.summary}</p>
      {entry.note && <p class="aside">{entry.note}</p>}
      {costs.length > 0 && <b>{costs.map((cost) => `${describeCost(cost)}. `)}</b>}
      {entry.requested && entry.requested.length > 0 && (
        <ul class="changes" aria-label="What is asked for">
          {entry.requested.map((line, at) => (
            <li key={at}>{line}</li>
          ))}
        </ul>
      )}
      {isNewSheet ? (
        <SheetView houseRules={settings.houseRules} ruleset={ruleset} sheet={wholeSheet(ruleset, proposal)} />
      ) : (
        !waiting?.blocked && <Changes changes={changes} />
      )}
      <p class="hint">{waitInWords(entry)}</p>
      <div class="row">
        {offers.map((offer) => (
          <AnswerButton key={offer.id} offer={offer} onTaken={onTaken} />
        ))}
        {isGm && entry.activity && offers.some(({ name }) => name === "approve") && (
          <a class="button quiet" href={to("ruling", id)}>
            Change it first
          </a>
        )}
      </div>
    </article>
  );
}
