import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  label: ComponentChildren;
  children: ComponentChildren;
}

/** Folded content that is rendered only while it is open. */
export function Disclosure({ label, children }: Props): ComponentChildren {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{label}</summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}

interface PartProps extends Props {
  startsOpen?: boolean;
  /** One of its fields was refused, so it opens. */
  hasProblem?: boolean;
  /** It holds one field, which needs no label of its own. */
  lone?: boolean;
}

/** A folded section of a long form. */
export function FormPart({ label, startsOpen, hasProblem, lone, children }: PartProps): ComponentChildren {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details
      class={lone ? "part lone" : "part"}
      open={open || hasProblem}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>{label}</summary>
      {children}
    </details>
  );
}
