import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Character } from "../../engine/sheet/character.ts";
import type { Comparison, Side } from "../../importers/characters/compare.ts";
import type { LastImport } from "../../importers/characters/gains.ts";
import type { CharacterImport } from "../../importers/characters/import.ts";
import type { Take } from "../../importers/characters/merge.ts";
import { post } from "../api.ts";
import { ActionButton } from "../form/action-button.tsx";
import { Chips } from "../form/chips.tsx";
import { ProblemNote } from "../form/problem.tsx";
import { useAnswer } from "../hooks.ts";
import { ImportReport } from "./import-report.tsx";

const SIDES: Record<Side, string> = { here: "Here", file: "In the file", both: "Both changes" };

interface Props {
  file: CharacterImport;
  here: Character;
  lastImport?: LastImport;
  /** `character` is the sheet with these sides taken. A `Problem` that it throws is shown. */
  onSave(update: { character: Character; take: Take }): unknown;
  /** Further buttons. */
  children: ComponentChildren;
}

/** Shows how a newer file differs from a sheet, and lets the player take either side of each difference. */
export function NewerFile({ file, here, lastImport, onSave, children }: Props): ComponentChildren {
  const [take, setTake] = useState<Take>({});
  const request = { ruleset: file.ruleset, here, file: file.character, lastImport, take };
  const {
    answer: comparison,
    problem,
    stale,
  } = useAnswer(JSON.stringify(request), () => post<Comparison>("/v1/characters/compare", request));
  const allOfFile: Take = Object.fromEntries(Object.keys(file.character).map((field) => [field, "file"]));
  // Only Interlude's own files hold everything that happened in downtime.
  const isOwn = file.format === "interlude";
  return (
    <>
      <ImportReport report={file} />
      <ProblemNote problem={problem} />
      {comparison?.differences.length === 0 && <p>The file is the same as the sheet.</p>}
      {comparison?.differences.map(({ field, title, sides, taken }) => (
        <Chips
          key={field}
          label={title}
          choices={sides.map(({ side, text }) => ({
            value: side,
            title: (
              <span>
                <small>{SIDES[side]}</small> {text}
              </span>
            ),
          }))}
          picked={[take[field] ?? taken]}
          onPick={(side) => setTake({ ...take, [field]: side })}
        />
      ))}
      {comparison && (
        <p class="hint">
          <b>Update</b> takes what is chosen here. <b>Replace</b> takes everything from the file.
        </p>
      )}
      <div class="row">
        {comparison && !stale && (
          <ActionButton
            class={isOwn ? undefined : "primary"}
            work={() => onSave({ character: comparison.character, take })}
          >
            Update
          </ActionButton>
        )}
        {comparison && (
          <ActionButton
            class={isOwn ? "primary" : undefined}
            work={() => onSave({ character: file.character, take: allOfFile })}
          >
            Replace
          </ActionButton>
        )}
        {children}
      </div>
    </>
  );
}
