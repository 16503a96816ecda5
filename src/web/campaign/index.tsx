import type { ComponentChildren } from "preact";
import { lazy } from "../shell/lazy.tsx";
import type { ViewProps } from "../shell/views.ts";
import { Lobby } from "./lobby/index.tsx";
import { LinkLanding } from "./lobby/link-landing.tsx";
import { membershipAt, savedMemberships } from "./memberships.ts";

const OpenCampaign = lazy(async () => (await import("./open.tsx")).OpenCampaign);

/** `path` is a campaign's id, then a kind of link and its key, or a member's id and a page. */
export function CampaignsView({ ruleset, path }: ViewProps): ComponentChildren {
  const [campaign, second, ...rest] = path;
  const memberships = savedMemberships.get().filter((membership) => membership.campaign === campaign);
  if (campaign && (second === "key" || second === "join")) {
    return <LinkLanding campaign={campaign} linkKind={second} keyInAddress={rest[0]} memberships={memberships} />;
  }
  const membership = membershipAt(path);
  if (membership) return <OpenCampaign key={membership.key} membership={membership} path={rest} />;
  return (
    <>
      {campaign && (
        <p class="notice">
          This browser has no key to that campaign. Open your own link or an invite, or ask the GM for one.
        </p>
      )}
      <Lobby ruleset={ruleset} />
    </>
  );
}
