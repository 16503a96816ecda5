import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  label: ComponentChildren;
  children: ComponentChildren;
}

/** Drawn only once it is opened. */
export function Disclosure({ label, children }: Props): ComponentChildren {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{label}</summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}
