import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { HexMap } from "../../engine/hex/map.ts";
import { MapReader } from "../../engine/hex/reader.ts";
import type { MapImport } from "../../importers/maps/import.ts";
import type { Words } from "../../importers/report.ts";
import { post } from "../api.ts";
import { ActionButton } from "../form/action-button.tsx";
import { ProblemNote } from "../form/problem.tsx";
import { ChooseFile, onFileDropped } from "../form/widgets.tsx";
import { TYPING_DELAY_MS, useAnswer } from "../hooks.ts";
import { ImportReport } from "../sheet/import-report.tsx";
import { newId } from "../store/roster.ts";
import { type Stored, stored } from "../store/stored.ts";
import { ChartFigure } from "./viewport.tsx";

export const BLANK_MAP: HexMap = { columns: 10, rows: 8 };

/** The map that was last replaced, kept so that it can be brought back after a reload. */
export function previousMapOf(scope: string): Stored<HexMap | null> {
  return stored<HexMap | null>(`previous-map:${scope}`, {
    empty: null,
    isValid: (map) => map === null || new MapReader(map).box.size >= 0,
  });
}

interface Props {
  /** Asked before the map is replaced. It is absent if there is no work to lose. */
  confirm?: string;
  /** Maps that are ready to take, by the words of their button. */
  others: Record<string, HexMap | undefined>;
  onMap(map: HexMap): void;
}

/** Offers other maps in place of this one: a blank one, one that is kept elsewhere, or one that is read from a file. */
export function ReplaceMap({ confirm, others, onMap }: Props): ComponentChildren {
  const [file, setFile] = useState<{ id: string; contents: File | string }>();
  const [words, setWords] = useState<Words>({});
  const question = file && JSON.stringify([file.id, words]);
  const {
    answer: read,
    problem,
    stale,
  } = useAnswer(
    question,
    () => post<MapImport>(`/v1/maps/import?words=${encodeURIComponent(JSON.stringify(words))}`, file?.contents),
    TYPING_DELAY_MS,
  );
  const open = (contents: File | string | undefined): void => {
    setFile(contents ? { id: newId(), contents } : undefined);
    setWords({});
  };

  return (
    <>
      <div class="row">
        {Object.entries({ "Start a blank map": BLANK_MAP, ...others }).map(
          ([title, map]) =>
            map && (
              <ActionButton key={title} confirm={confirm} work={() => onMap(map)}>
                {title}
              </ActionButton>
            ),
        )}
      </div>
      <label class="field">
        Paste or drop a map
        <textarea
          rows={3}
          spellcheck={false}
          placeholder={'0101 forest\n0102 hills "Fallow"'}
          value={typeof file?.contents === "string" ? file.contents : ""}
          onInput={(event) => open(event.currentTarget.value)}
          onDrop={onFileDropped(open)}
        />
      </label>
      <p class="hint">Text Mapper text, a hex key from a spreadsheet, a Worldographer file, or a map from Interlude.</p>
      <div class="row">
        <ChooseFile onFiles={([chosen]) => open(chosen)}>Choose a map file</ChooseFile>
      </div>
      <ProblemNote problem={problem} />
      {read && (
        <section class="notice stack tight" aria-label="Preview of the map" aria-busy={stale}>
          <ImportReport report={read} words={words} onWords={setWords} />
          <ChartFigure key={file?.id} chart={{ map: read.map }} />
          <div class="row">
            {!stale && (
              <ActionButton class="primary" confirm={confirm} work={() => onMap(read.map)}>
                Use this map
              </ActionButton>
            )}
            <button type="button" class="quiet" onClick={() => open(undefined)}>
              Cancel
            </button>
          </div>
        </section>
      )}
    </>
  );
}
