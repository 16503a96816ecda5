import "./table.css";
import type { ComponentChildren } from "preact";
import { Disclosure } from "../disclosure.tsx";
import type { TableEntry } from "./table.ts";

interface Props {
  entry: TableEntry;
  /** When it happened, and who did it. */
  caption: ComponentChildren;
  /** A button that is offered without opening the row. */
  aside?: ComponentChildren;
  /** The entry in full. */
  children: ComponentChildren;
}

/** One entry of a browser's history or a campaign's log. It goes in a `.ledger` list. */
export function HistoryRow({ entry, caption, aside, children }: Props): ComponentChildren {
  const label = (
    <>
      <span class="said">{entry.summary}</span>
      <span class="hint">{caption}</span>
    </>
  );
  return (
    <li class={entry.status}>
      <Disclosure label={label}>{children}</Disclosure>
      {aside}
    </li>
  );
}
