import type { ComponentChildren } from "preact";
import { formatMoney } from "../../../engine/sheet/money.ts";
import { counted } from "../../../engine/words.ts";
import { dateOf } from "../../../present/date.ts";
import { useBoard, useRead } from "../context.ts";

/** The recurring costs and incomes of a character or a party. */
export function Upkeep({ payer }: { payer: string }): ComponentChildren {
  const { campaign } = useBoard();
  return useRead("GET /upkeep", {}).answer?.upkeep.map(
    ({ name, cp, isIncome, every, nextDay, ...upkeep }) =>
      upkeep.payer === payer && (
        <p key={name} class="hint">
          <b>{name}</b> {isIncome ? "brings" : "costs"} {formatMoney(cp)} every {counted(every, "day")}, next on{" "}
          {dateOf(nextDay, campaign.calendar)}.
        </p>
      ),
  );
}

/** The GM's notes on a character or, with none, on the campaign. */
export function GmNotes({ character }: { character?: string }): ComponentChildren {
  const { campaign, isGm, to } = useBoard();
  const notes = useRead("GET /notes", { character }).answer?.notes.filter((note) => note.character === character) ?? [];
  return (
    notes.length > 0 && (
      <details class="narrow" open={character !== undefined}>
        <summary>The GM's notes ({notes.length})</summary>
        {notes.map(({ id, text, day, shared }) => (
          <p key={id}>
            {text}{" "}
            <span class="hint">
              {day !== undefined && `For ${dateOf(day, campaign.calendar)}. `}
              {typeof id === "string"
                ? "Secret, from the roster"
                : isGm && <a href={to("result", id)}>{shared ? "Shared" : "Secret"}</a>}
            </span>
          </p>
        ))}
      </details>
    )
  );
}
