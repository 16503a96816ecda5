import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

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

interface TuckedProps {
  label: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

/** Drawn only once it is opened. */
export function Tucked({ label, children, ...rest }: TuckedProps): ComponentChildren {
  const [open, setOpen] = useState(false);
  return (
    <details class={rest.class} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{label}</summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}
