import type { ComponentChildren } from "preact";
import type { EntryStatus } from "../../campaign/contract.ts";
import { Disclosure } from "../disclosure.tsx";

interface Props {
  summary: string;
  status?: EntryStatus;
  /** When it happened, and who did it. */
  caption: ComponentChildren;
  /** A button that is offered without opening the row. */
  aside?: ComponentChildren;
  /** The entry in full. */
  children: ComponentChildren;
}

/** One entry of a browser's history or a campaign's log. It goes in a `.ledger` list. */
export function HistoryRow({ summary, status, caption, aside, children }: Props): ComponentChildren {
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
