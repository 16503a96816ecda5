// Inputs that stand alone, outside a schema's form.
import type { ComponentChildren, TextareaHTMLAttributes } from "preact";
import { useId, useState } from "preact/hooks";
import type { Worksheet } from "../../importers/documents/workbook.ts";
import { post } from "../api.ts";
import { useAction } from "../hooks.ts";
import { ProblemNote } from "./problem.tsx";

interface SelectProps<T> {
  label: string;
  options: readonly (readonly [value: T, title: string])[];
  value: T | undefined;
  onChange(value: T): void;
  hint?: string | false;
}

export function Select<T extends string | number>({
  label,
  options,
  value,
  onChange,
  hint,
}: SelectProps<T>): ComponentChildren {
  const id = useId();
  const choose = (text: string): void => {
    const chosen = options.find(([each]) => `${each}` === text);
    if (chosen) onChange(chosen[0]);
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
        {value === undefined && <option value="">Choose…</option>}
        {options.map(([each, title]) => (
          <option key={each} value={each}>
            {title}
          </option>
        ))}
      </select>
      {hint && <p class="hint">{hint}</p>}
    </div>
  );
}

export function SearchBox(props: { label: string; value: string; onChange(typed: string): void }): ComponentChildren {
  const { label, value, onChange } = props;
  const type = (event: { currentTarget: HTMLInputElement }): void => onChange(event.currentTarget.value);
  return <input class="search" type="search" aria-label={label} placeholder={label} value={value} onInput={type} />;
}

interface ChooseFileProps {
  onFiles(files: [File, ...File[]]): unknown;
  children: ComponentChildren;
  class?: string;
  multiple?: boolean;
  accept?: string;
}

/** A button that opens the file picker. The same file can be chosen twice in a row. */
export function ChooseFile({ onFiles, children, class: look = "", ...picker }: ChooseFileProps): ComponentChildren {
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const [first, ...rest] = input.files ?? [];
    input.value = "";
    if (first) onFiles([first, ...rest]);
  };
  return (
    <label class={`button file ${look}`}>
      {children}
      <input {...picker} class="unseen" type="file" onChange={choose} />
    </label>
  );
}

/** For a text area's `onDrop`. Text that is dropped is left to the browser. */
export function onFileDropped(open: (file: File) => unknown): (event: DragEvent) => void {
  return (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  };
}

interface PasteProps
  extends Pick<TextareaHTMLAttributes<HTMLTextAreaElement>, "placeholder" | "onInvalid" | "aria-invalid"> {
  label: string;
  hint: string;
  text: string;
  /** `isFile` tells a file that was opened from typing. */
  onText(text: string, isFile?: boolean): void;
  areaRef?: { current: HTMLTextAreaElement | null };
}

/** Takes a table as text, whether it is pasted, typed, dropped or opened from a text file or a workbook. */
export function PasteBox({ label, hint, text, onText, areaRef, ...area }: PasteProps): ComponentChildren {
  const id = useId();
  const { run, problem } = useAction();
  const [sheets, setSheets] = useState<Worksheet[]>([]);
  const [picked, setPicked] = useState(0);
  const pick = (at: number, among = sheets): void => {
    setSheets(among);
    setPicked(at);
    onText(among[at]?.text ?? "", true);
  };
  const open = (file: File): unknown =>
    run(async () => {
      const workbook = await post<{ sheets: Worksheet[] }>("/v1/tables/sheets", file);
      pick(0, workbook.sheets);
    });
  return (
    <>
      <div class="field">
        <label for={id}>{label}</label>
        <textarea
          {...area}
          ref={areaRef}
          id={id}
          rows={4}
          spellcheck={false}
          value={text}
          onInput={(event) => onText(event.currentTarget.value)}
          onDrop={onFileDropped(open)}
        />
      </div>
      <div class="row spread">
        <p class="hint">{hint}</p>
        <ChooseFile class="quiet" accept=".xlsx,.csv,.tsv,.txt,.md,.json,text/*" onFiles={([file]) => open(file)}>
          Open a file
        </ChooseFile>
      </div>
      <ProblemNote problem={problem} />
      {sheets.length > 1 && (
        <Select
          label="Which sheet?"
          options={sheets.map(({ name }, at) => [at, name])}
          value={picked}
          onChange={pick}
        />
      )}
    </>
  );
}
