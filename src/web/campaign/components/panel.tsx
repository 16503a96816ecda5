import type { ComponentChildren } from "preact";

interface UnavailableProps {
  title: string;
  why: string;
  /** Buttons to show beside the link to the list of campaigns. */
  children: ComponentChildren;
}

/** Stands in for a campaign that won't open. */
export function CampaignUnavailable({ title, why, children }: UnavailableProps): ComponentChildren {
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

interface Props {
  title: string;
  hint?: ComponentChildren;
  /** Goes beside the title. */
  aside?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

export function Panel({ title, hint, aside, children, ...rest }: Props): ComponentChildren {
  return (
    <section class={`card stack ${rest.class ?? ""}`} aria-label={title}>
      <div class="stack tight">
        <div class="row spread">
          <h3>{title}</h3>
          {aside}
        </div>
        {hint && <p class="hint">{hint}</p>}
      </div>
      {children}
    </section>
  );
}
