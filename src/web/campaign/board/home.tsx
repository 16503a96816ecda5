import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { NewsItem } from "../../../campaign/log/news.ts";
import { ActionButton } from "../../form/action-button.tsx";
import { ProblemNote } from "../../form/problem.tsx";
import { Changes } from "../../result/card.tsx";
import { CharacterScreen } from "../character/index.tsx";
import { Panel } from "../components/panel.tsx";
import { useBoard, useRead } from "../context.ts";
import { OfferLink } from "../menu/offers.tsx";
import { CharacterRows, TablePage } from "./table.tsx";
import { AnswerButton, WaitingCard } from "./waiting.tsx";

/** More than this many are folded, so that what the player can do stays near the top. */
const FIRST_SHOWN = 3;

function Item({ item }: { item: NewsItem }): ComponentChildren {
  const { kind, status, title, summary, date, day, note, changes, lapsed } = item;
  const isDeclined = status === "declined";
  return (
    <li class="news-item">
      <p class="eyebrow">
        {isDeclined ? (lapsed ? "Your request lapsed" : "Your request was declined") : title} · {date ?? `Day ${day}`}
      </p>
      {/* The summary of an edit only repeats its changes. */}
      {(changes.length === 0 || kind !== "character") && <p>{summary}</p>}
      {note && <p class="aside">“{note}”</p>}
      <Changes changes={changes} />
    </li>
  );
}

/** What others have done to this member's characters and requests since the member last looked, on any device. */
function News(): ComponentChildren {
  const { send, to } = useBoard();
  const [isWhole, setWhole] = useState(false);
  const { answer, problem, askAgain } = useRead("GET /news", {});
  if (!answer?.items.length) return <ProblemNote problem={problem} />;
  const { items, more, upTo } = answer;
  const shown = isWhole ? items : items.slice(-FIRST_SHOWN);
  return (
    <section class="card stack tight" aria-label="Since you were here">
      <div class="row spread">
        <h3>Since you were here</h3>
        <ActionButton class="quiet" work={() => send("POST /news/seen", { upTo }).then(askAgain)}>
          Got it
        </ActionButton>
      </div>
      <ol class="plain">
        {shown.toReversed().map((item) => (
          <Item key={item.entry} item={item} />
        ))}
      </ol>
      {shown.length < items.length && (
        <button type="button" onClick={() => setWhole(true)}>
          Show {items.length - shown.length} earlier
        </button>
      )}
      {isWhole && more && <a href={to("recap")}>The recap has what came before.</a>}
    </section>
  );
}

/** A member's first screen: the table for a GM, and their own character for a player. */
export function HomePage(): ComponentChildren {
  const { campaign, controlled, menu, isGm, to } = useBoard();
  if (isGm) return <TablePage />;
  const [first, ...others] = controlled;
  if (first) {
    return (
      <CharacterScreen key={first.id} view={first}>
        <News />
        {others.length > 0 && (
          <section class="card group-rows" aria-label="Your other characters">
            <CharacterRows views={others} />
          </section>
        )}
      </CharacterScreen>
    );
  }
  const asked = campaign.pending.filter(({ by }) => by.id === campaign.you.id);
  return (
    <div class="stack narrow">
      {asked.map((entry) => (
        <WaitingCard key={entry.id} entry={entry} />
      ))}
      <News />
      {asked.length === 0 && (
        <Panel
          title="Bring a character"
          hint={
            menu?.others.length
              ? "Add your own, or play one that the GM has already put here."
              : "Type one in, or use a file."
          }
        >
          <div class="row">
            {menu?.offers
              .filter(({ group }) => group === "work")
              .toSorted((a, b) => Number(a.name === "claim") - Number(b.name === "claim"))
              .map((offer) =>
                offer.name === "claim" ? (
                  <AnswerButton key={offer.id} offer={offer} />
                ) : (
                  <OfferLink key={offer.id} offer={offer} class="primary" />
                ),
              )}
          </div>
          {menu && menu.othersTotal > menu.others.length && <a href={to("table")}>The table has more characters.</a>}
        </Panel>
      )}
    </div>
  );
}
