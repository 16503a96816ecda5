import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { formatMoney } from "../../../engine/sheet/money.ts";
import { clipped } from "../../../engine/words.ts";
import { ActionButton } from "../../form/action-button.tsx";
import { Chips } from "../../form/chips.tsx";
import { ProblemNote } from "../../form/problem.tsx";
import { Panel } from "../components/panel.tsx";
import { saveFile } from "../connection/client.ts";
import { type PageProps, useBoard, useRead } from "../context.ts";

const ENTRIES_SHOWN = 50;
const MAX_REASON = 70;

/** Every change to one amount of a character or a stash, latest first. */
export function StatementPage({ at: [id = ""] }: PageProps): ComponentChildren {
  const { campaign, amounts, membership } = useBoard();
  const [amount, setAmount] = useState("coins");
  const [before, setBefore] = useState<number>();
  const isCharacter = campaign.characters.some((view) => view.id === id);
  const query = { amount, before, latest: before === undefined || undefined, limit: ENTRIES_SHOWN };
  const { answer, problem } = useRead("GET /characters/{characterId}/statement", { characterId: id, ...query });
  if (!answer) return <ProblemNote problem={problem} />;

  const choices = amounts
    .filter(({ form, givable }) => form !== "pool" && form !== "token" && (isCharacter || givable))
    .map(({ key, form, title }) => ({ value: form === "counter" ? title : key, title }));
  if (isCharacter) choices.push({ value: "allowance", title: "Saved-up downtime" });
  const pick = (next: string): void => {
    setAmount(next);
    setBefore(undefined);
  };
  const figure = (value: number): string => (answer.isMoney ? formatMoney(value) : `${value}`);
  const path = `characters/${id}/statement.csv?${new URLSearchParams({ amount })}`;
  return (
    <Panel
      title={`Statement of ${answer.name}`}
      class="narrow"
      hint="Every change, latest first, with what was left after it."
    >
      <Chips label="Amount" choices={choices} picked={[amount]} onPick={pick} />
      <table class="statement">
        <thead>
          <tr>
            <th scope="col">Reason</th>
            <th scope="col">Change</th>
            <th scope="col">Balance</th>
          </tr>
        </thead>
        <tbody>
          {answer.lines.toReversed().map(({ text, date, change, balance }, at) => (
            <tr key={at}>
              <td>
                {clipped(text, MAX_REASON)} <span class="hint">{date}</span>
              </td>
              <td>{(change < 0 ? "−" : "+") + figure(Math.abs(change))}</td>
              <td>{figure(balance)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div class="row">
        {before !== undefined && <ActionButton work={() => setBefore(undefined)}>Latest</ActionButton>}
        {answer.previous !== undefined && <ActionButton work={() => setBefore(answer.previous)}>Earlier</ActionButton>}
        <ActionButton class="quiet" work={() => saveFile(membership, path, `${answer.name} ${answer.amount}.csv`)}>
          Download as a spreadsheet
        </ActionButton>
      </div>
    </Panel>
  );
}
