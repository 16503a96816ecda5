import type { ComponentChildren } from "preact";
import type { EntryStatus } from "../../campaign/contract.ts";
import { Disclosure } from "../disclosure.tsx";

interface Props {
  summary: string;
  status?: EntryStatus;
  caption: ComponentChildren;
  /** A button that is offered without opening the row. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

/** A row of a `.ledger` list, such as an entry of a log. Tapping it shows `children`. */
export function LedgerRow({ summary, status, caption, aside, children }: Props): ComponentChildren {
  const label = (
    <>
      <span class="said">{summary}</span>
      <span class="hint">{caption}</span>
    </>
  );
  return (
    <li class={status}>
      <Disclosure label={label}>{children}</Disclosure>
      {aside}
    </li>
  );
}
