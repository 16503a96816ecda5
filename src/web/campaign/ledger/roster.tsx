import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { RosterLine } from "../../../campaign/ledger/roster.ts";
import { formatMoney } from "../../../engine/sheet/money.ts";
import type { Words } from "../../../importers/account.ts";
import { Problem } from "../../api.ts";
import { ChooseFile } from "../../form/file.tsx";
import { SPREADSHEET_FILES, useFileAsText } from "../../form/open-sheet.tsx";
import { ProblemNote } from "../../form/problem.tsx";
import { useAnswer } from "../../hooks.ts";
import { ImportReport } from "../../sheet/import-report.tsx";
import { inUnits } from "../../words.tsx";
import { ActionButton } from "../components/action-button.tsx";
import { Panel } from "../components/panel.tsx";
import { saveFile } from "../connection/client.ts";
import { useBoard } from "../context.ts";

const TYPING_DELAY_MS = 300;

function inBrief({ effect, changes, life, counters, ...line }: RosterLine, unit: string): string {
  if (effect !== "added") return changes.join(" · ") || "No change";
  const parts = [
    `Level ${line.level} ${line.class ?? ""}`,
    `${line.xp} XP`,
    formatMoney(line.coins),
    line.banked > 0 && `${inUnits(line.banked, unit)} banked`,
    ...Object.entries(counters).map(([counter, value]) => `${counter} ${value}`),
    line.party,
    line.player && `played by ${line.player}`,
    life !== "active" && life,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Turns the GM's spreadsheet into characters, after showing what it would do. */
export function RosterPage(): ComponentChildren {
  const { campaign, membership, version, send, to } = useBoard();
  const [text, setText] = useState("");
  const [words, setWords] = useState<Words>({});
  const file = useFileAsText(setText);
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => box.current?.focus(), []);
  const { answer, stale } = useAnswer(
    text.trim() ? JSON.stringify([text, words, version]) : undefined,
    () => send("POST /roster", { text, words, preview: true }),
    TYPING_DELAY_MS,
  );
  const apply = async (): Promise<unknown> => {
    const applied = await send("POST /roster", { text, words });
    return applied instanceof Problem ? applied : location.assign(to());
  };
  return (
    <Panel
      title="Roster"
      class="narrow"
      hint="Copy your spreadsheet, with its headings and one character to a row. A name that is already here is updated."
    >
      <textarea
        ref={box}
        rows={4}
        aria-label="Paste your roster"
        placeholder={"Character, Player, Level, Gold\nOda Fenn, Sam, 3, 120"}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="row">
        <ChooseFile accept={SPREADSHEET_FILES} onFiles={([chosen]) => file.open(chosen)}>
          Open a file
        </ChooseFile>
        <ActionButton class="quiet" work={() => saveFile(membership, "roster.csv", `${campaign.name} roster.csv`)}>
          Download the roster
        </ActionButton>
      </div>
      {file.notes}
      {answer instanceof Problem && <ProblemNote problem={answer} />}
      {answer && !(answer instanceof Problem) && (
        <>
          <div class="notice stack tight" aria-busy={stale}>
            <b>Nothing has changed yet. If you apply it: {answer.summary}</b>
            <ImportReport report={answer} words={words} onWords={setWords} />
          </div>
          <ul class="plain lines-by-name">
            {answer.characters.map((line) => (
              <li key={line.row}>
                <b>{line.name}</b> <span class="hint">{inBrief(line, campaign.unit)}</span>
              </li>
            ))}
          </ul>
          <div class="row pinned">
            {/* What is applied must be what is shown. */}
            {!stale && (
              <ActionButton class="primary" work={apply}>
                Apply the roster
              </ActionButton>
            )}
          </div>
        </>
      )}
    </Panel>
  );
}
