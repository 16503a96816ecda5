import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { Sheet } from "../../importers/documents/workbook.ts";
import { Problem, post } from "../api.ts";
import { useAction } from "../hooks.ts";
import { ProblemNote } from "./problem.tsx";

export const SPREADSHEET_FILES = ".xlsx,.csv,.tsv,.txt,.md,.json,text/*";

interface OpenedFile {
  open(file: File | undefined): void;
  /** Says why the file can't be read or, if it has several sheets, offers them. */
  notes: ComponentChildren;
}

/** Turns a text file or a workbook into the text of a field that takes a paste. */
export function useFileAsText(onText: (text: string) => void): OpenedFile {
  const id = useId();
  const { run, problem } = useAction();
  const [sheets, setSheets] = useState<Sheet[]>([]);
  const open = async (file: File): Promise<unknown> => {
    const answer = await post<{ sheets: Sheet[] }>("/v1/tables/sheets", file);
    setSheets(answer instanceof Problem ? [] : answer.sheets);
    return answer instanceof Problem ? answer : onText(answer.sheets[0]?.text ?? "");
  };
  const notes = (
    <>
      <ProblemNote problem={problem} />
      {sheets.length > 1 && (
        <div key={sheets} class="field">
          <label for={id}>Which sheet?</label>
          <select id={id} onChange={(event) => onText(sheets[event.currentTarget.selectedIndex]?.text ?? "")}>
            {sheets.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </div>
      )}
    </>
  );
  return { open: (file) => file && run(() => open(file)), notes };
}
