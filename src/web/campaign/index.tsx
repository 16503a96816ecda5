import "./campaign.css";
import type { ComponentChildren } from "preact";
import { lazy } from "../shell/lazy.tsx";
import type { ViewProps } from "../shell/view.ts";
import { useStored } from "../store/stored.ts";
import { seats } from "./link/seats.ts";
import { Arrival } from "./lobby/arrival.tsx";
import { Lobby } from "./lobby/index.tsx";

const OpenCampaign = lazy(async () => (await import("./open.tsx")).OpenCampaign);

/** `path` is a campaign's id, then a door and its key, or a member's id and a page. */
export function CampaignView({ catalogue, ruleset, path }: ViewProps): ComponentChildren {
  const [campaign, second, ...rest] = path;
  const held = useStored(seats).filter((seat) => seat.campaign === campaign);
  if (campaign && (second === "key" || second === "join")) {
    return <Arrival campaign={campaign} door={second} linked={rest[0]} held={held} catalogue={catalogue} />;
  }
  // An address from someone else's bar opens the same page as yourself.
  const seat = held.find(({ you }) => you.id === second) ?? held[0];
  if (seat) return <OpenCampaign key={seat.key} seat={seat} catalogue={catalogue} path={rest} />;
  return (
    <>
      {campaign && (
        <p class="notice">
          This browser has no key to that campaign. Open your own link or an invite, or ask the GM for one.
        </p>
      )}
      <Lobby catalogue={catalogue} ruleset={ruleset} />
    </>
  );
}
