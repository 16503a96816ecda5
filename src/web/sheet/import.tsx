import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { CharacterImport } from "../../importers/characters/import.ts";
import { asProblem, Problem, post } from "../api.ts";
import { ProblemNote } from "../form/problem.tsx";
import { ChooseFile } from "../form/widgets.tsx";
import { useAction } from "../hooks.ts";

interface Props {
  /** The rule set that a character must be of. Absent: any. */
  ruleset?: { id: string };
  /** Called for each file. A `Problem` that it throws is shown. */
  onImport(imported: CharacterImport): unknown;
}

/** Takes character files: chosen, or dropped or pasted anywhere on the page. */
export function SheetImport({ ruleset, onImport }: Props): ComponentChildren {
  const { run, busy, problem } = useAction();
  const [over, setOver] = useState(false);
  const take = useRef<(files: readonly (File | string)[]) => void>(() => undefined);
  take.current = (files) =>
    run(async () => {
      const faults: string[] = [];
      for (const file of files) {
        try {
          await onImport(await post(`/v1/characters/import${ruleset ? `?ruleset=${ruleset.id}` : ""}`, file));
        } catch (error) {
          faults.push(`${file instanceof File ? `${file.name}: ` : ""}${asProblem(error).detail}`);
        }
      }
      if (faults.length > 0) throw new Problem(faults.join(" "));
    });

  useEffect(() => {
    const receive = (event: Event, data: DataTransfer | null): void => {
      setOver(false);
      const typing = event.target instanceof Element && event.target.matches("input[type=text], textarea:not(.paste)");
      const files = data?.files.length ? [...data.files] : typing ? [] : [data?.getData("text") ?? ""].filter(Boolean);
      if (files.length === 0) return;
      event.preventDefault();
      take.current(files);
    };
    const hover = (event: DragEvent): void => {
      event.preventDefault();
      setOver(event.type === "dragover");
    };
    const ended = new AbortController();
    const { signal } = ended;
    document.addEventListener("paste", (event) => receive(event, event.clipboardData), { signal });
    document.addEventListener("drop", (event) => receive(event, event.dataTransfer), { signal });
    document.addEventListener("dragover", hover, { signal });
    document.addEventListener("dragleave", hover, { signal });
    return () => ended.abort();
  }, []);

  // A phone's keyboard can put its clipboard in without a paste event.
  const inserted = ({ currentTarget: box }: { currentTarget: HTMLTextAreaElement }): void => {
    if (box.value.trim().length > 1) take.current([box.value]);
    box.value = "";
  };
  return (
    <div class={`stack tight dropzone${over ? " over" : ""}`} aria-busy={busy}>
      <div class="row">
        <ChooseFile multiple onFiles={take.current}>
          Choose a file
        </ChooseFile>
        <textarea
          class="paste"
          rows={1}
          aria-label="Paste a character"
          placeholder="or paste here"
          onInput={inserted}
        />
      </div>
      <p class="hint">
        Or drop it on the page. From Shadowdarklings, Foundry, D&D Beyond, the 4e Character Builder or Interlude.
      </p>
      <ProblemNote problem={problem} />
    </div>
  );
}
