import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { RosterLine } from "../../../campaign/ledger/roster.ts";
import { formatMoney } from "../../../engine/sheet/money.ts";
import type { Words } from "../../../importers/report.ts";
import type { RulesetEntry } from "../../../present/catalogue.ts";
import { ActionButton } from "../../form/action-button.tsx";
import { ProblemNote } from "../../form/problem.tsx";
import { PasteBox } from "../../form/widgets.tsx";
import { TYPING_DELAY_MS } from "../../hooks.ts";
import { ImportReport } from "../../sheet/import-report.tsx";
import { inUnits } from "../../words.tsx";
import { Panel } from "../components/panel.tsx";
import { saveFile } from "../connection/client.ts";
import { useBoard, useRead } from "../context.ts";

function inBrief({ effect, changes, life, counters, ...line }: RosterLine, ruleset: RulesetEntry): string {
  if (effect !== "added") return changes.join(" · ") || (line.note ? "" : "No change");
  const parts = [
    `Level ${line.level} ${line.class ?? ""}`,
    `${line.xp} XP`,
    formatMoney(line.coins),
    line.banked > 0 && `${inUnits(line.banked, ruleset.unit)} banked`,
    ...Object.entries(counters).map(([counter, value]) => `${counter} ${value}`),
    line.party,
    line.player && `played by ${line.player}`,
    life !== "active" && life,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Turns the GM's spreadsheet into characters, after showing what it would do. */
export function RosterPage(): ComponentChildren {
  const { campaign, membership, ruleset, send, to } = useBoard();
  const [text, setText] = useState("");
  const [words, setWords] = useState<Words>({});
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => box.current?.focus(), []);
  const { answer, problem, stale } = useRead(
    "POST /roster",
    text.trim() ? { text, words, preview: true } : undefined,
    TYPING_DELAY_MS,
  );
  const apply = (): unknown => send("POST /roster", { text, words }).then(() => location.assign(to()));
  return (
    <Panel
      title="Roster"
      class="narrow"
      hint="Copy your spreadsheet, with its headings and one character to a row. A name that is already here is updated."
    >
      <PasteBox
        label="Paste your roster"
        hint="From a spreadsheet, a CSV file or an Excel file."
        text={text}
        onText={setText}
        areaRef={box}
        placeholder={"Character, Player, Level, Gold\nOda Fenn, Sam, 3, 120"}
      />
      <div class="row">
        <ActionButton class="quiet" work={() => saveFile(membership, "roster.csv", `${campaign.name} roster.csv`)}>
          Download the roster
        </ActionButton>
      </div>
      <ProblemNote problem={problem} />
      {answer && (
        <>
          <div class="notice stack tight" aria-busy={stale}>
            <b>Nothing has changed yet. If you apply it: {answer.summary}</b>
            <ImportReport report={answer} words={words} onWords={setWords} />
          </div>
          <ul class="plain lines-by-name">
            {answer.characters.map((line) => (
              <li key={line.row}>
                <b>{line.name}</b> <span class="hint">{inBrief(line, ruleset)}</span>
                {line.note && <span class="hint aside">Secret note: {line.note}</span>}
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
