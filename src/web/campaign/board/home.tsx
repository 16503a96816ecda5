import type { ComponentChildren } from "preact";
import { Character } from "../character/index.tsx";
import { Panel } from "../components/panel.tsx";
import { OfferLink } from "../menu/offers.tsx";
import { useSession } from "../session.ts";
import { News } from "./news.tsx";
import { CharacterRows, TablePage } from "./table.tsx";
import { WaitingCard } from "./waiting.tsx";

/** A member's first screen: the table for a GM, and their own character for a player. */
export function HomePage(): ComponentChildren {
  const { campaign, controlled, menu, isGm, to } = useSession();
  if (isGm) return <TablePage />;
  const [first, ...others] = controlled;
  if (first) {
    return (
      <Character key={first.id} view={first}>
        <News />
        {others.length > 0 && (
          <section class="card group-rows" aria-label="Your other characters">
            <CharacterRows views={others} />
          </section>
        )}
      </Character>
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
              .map((offer) => (
                <OfferLink key={offer.id} offer={offer} class={offer.name === "claim" ? undefined : "primary"} />
              ))}
          </div>
          {menu && menu.othersTotal > menu.others.length && <a href={to("table")}>The table has more characters.</a>}
        </Panel>
      )}
    </div>
  );
}
