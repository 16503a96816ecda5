import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  why: string;
  /** The ways on, besides the list of campaigns. */
  children: ComponentChildren;
}

/** Stands in for a campaign that won't open. */
export function CampaignUnavailable({ title, why, children }: Props): ComponentChildren {
  return (
    <section class="card stack slim">
      <h2>{title}</h2>
      <p role="alert">{why}</p>
      <div class="row">
        {children}
        <a class="button quiet" href="#/campaign">
          Your campaigns
        </a>
      </div>
    </section>
  );
}
