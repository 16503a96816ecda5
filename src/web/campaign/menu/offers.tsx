import type { ComponentChildren } from "preact";
import type { Group, Menu, Offer, Taken } from "../../../campaign/menu/contract.ts";
import { Disclosure } from "../../disclosure.tsx";
import type { RequestFor } from "../connection/client.ts";
import { withoutAmended } from "../connection/snapshot.ts";
import { type Board, useBoard, useRead } from "../context.ts";

const GROUP_TITLES: Record<Exclude<Group, "waiting"> | "activities", string> = {
  work: "Open work",
  table: "The table",
  downtime: "Downtime",
  travel: "Travel",
  goods: "Coins and goods",
  activities: "Other activities",
  more: "Everything else",
};

/** The menu of a character, a party or an entry. It follows the campaign. */
export function useMenu(subject: RequestFor<"GET /menu"> | undefined): Menu | undefined {
  return useRead("GET /menu", subject && { ...subject, choices: 0 }).lastGood;
}

/** Opens the page of a result. Its address names the entries, so it is still there after a reload. */
export function showResult({ to }: Board, { entries, notes }: Taken, { replace = true } = {}): void {
  const ids = withoutAmended(entries).map(({ id }) => id);
  location[replace ? "replace" : "assign"](to("result", ids.join("-")));
  history.replaceState({ notes }, "");
}

/** "Approve: Mira joins" is "Approve" beside the entry that it is about. */
export function verbOf({ title, entry }: Offer): string {
  return entry === undefined ? title : (title.split(":")[0] ?? title);
}

/** A link to the screen that asks an offer's questions. */
export function OfferLink(props: { offer: Offer; class?: string; children?: ComponentChildren }): ComponentChildren {
  const { offer, children = offer.title } = props;
  const { activities, to } = useBoard();
  // Two offers have richer screens than their questions: a journey has the map, and a new character has a whole sheet.
  const isJourney =
    activities.some(({ id, journey }) => journey && id === offer.activity) && offer.name.startsWith("do-");
  return (
    <a
      class={`button ${props.class ?? ""}`}
      href={offer.name === "add-character" ? to("add") : to(isJourney ? "act" : "do", offer.id)}
    >
      {children}
    </a>
  );
}

/** What a member can do now: the first few offers, and the rest behind "More". */
export function Offers({ menu }: { menu?: Menu }): ComponentChildren {
  if (!menu) return null;
  const offers = menu.offers.filter(({ group }) => group !== "waiting");
  // The whole table's screen has room for adding a character, and a GM looks for it there.
  const first = offers.filter((offer) => offer.first || (offer.name === "add-character" && !menu.about));
  const rest = offers.filter((offer) => !first.includes(offer));
  const groups = Object.entries(GROUP_TITLES).map(([group, title]) => {
    const listed = rest.filter(
      (offer) => (offer.group === "more" && offer.activity ? "activities" : offer.group) === group,
    );
    return (
      listed.length > 0 && (
        <div key={group} class="stack tight">
          <h4 class="eyebrow">{title}</h4>
          <div class="row">
            {listed.map((offer) => (
              <OfferLink key={offer.id} offer={offer} />
            ))}
          </div>
        </div>
      )
    );
  });
  const unavailable = menu.unavailable.length > 0 && (
    <Disclosure label="Not possible now">
      {menu.unavailable.map(({ id, title, reason }) => (
        <p key={id} class="hint">
          <b>{title}.</b> {reason}
        </p>
      ))}
    </Disclosure>
  );
  return (
    <div class="row offers-now">
      {first.map((offer, index) => (
        <OfferLink key={offer.id} offer={offer} class={index === 0 ? "primary" : undefined} />
      ))}
      {(rest.length > 0 || unavailable) && (
        <Disclosure label="More">
          {groups}
          {unavailable}
        </Disclosure>
      )}
    </div>
  );
}
