import type { ComponentChildren } from "preact";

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
    <section class={`card stack panel ${rest.class ?? ""}`} aria-label={title}>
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
