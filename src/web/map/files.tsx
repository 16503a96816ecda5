import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { HexMap } from "../../engine/hex/map.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { MapImport } from "../../importers/maps/import.ts";
import { Problem, post } from "../api.ts";
import { download } from "../download.ts";
import { ChooseFile } from "../form/file.tsx";
import { SchemaField } from "../form/index.tsx";
import { ProblemNote } from "../form/problem.tsx";
import type { Schema } from "../form/schema.ts";
import { announce, useAnswer } from "../hooks.ts";
import { newId } from "../store/roster.ts";
import { withKey, withoutBlanks } from "../values.ts";
import { ChartFigure } from "./figure.tsx";
import { WORD_MEANINGS } from "./schema.build.ts";

const MEANING: Schema = { enum: [...WORD_MEANINGS] };

/** Reads a map file, shows it, and asks what its unknown words mean before it replaces the map. */
export function MapFiles({ map, onMap }: { map: HexMap; onMap(map: HexMap): void }): ComponentChildren {
  const [file, setFile] = useState<{ id: string; contents: File | string }>();
  const [words, setWords] = useState<Fields>({});
  const question = file && JSON.stringify([file.id, words]);
  const { answer, stale } = useAnswer(
    question,
    () => post<MapImport>(`/v1/maps/import?words=${encodeURIComponent(JSON.stringify(words))}`, file?.contents),
    300,
  );
  const read = answer instanceof Problem ? undefined : answer;
  const open = (contents: File | string | undefined): void => {
    setFile(contents ? { id: newId(), contents } : undefined);
    setWords({});
  };
  const drop = (event: DragEvent): void => {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    open(dropped);
  };
  const use = (imported: HexMap): void => {
    onMap(imported);
    open(undefined);
    announce("The map is imported. Undo brings the old one back.");
  };
  const asked = [...new Set([...Object.keys(words), ...(read?.unknown ?? []).map(({ word }) => word)])].sort();

  return (
    <>
      <label class="field">
        Paste or drop a map
        <textarea
          rows={3}
          spellcheck={false}
          placeholder={'0101 forest\n0102 hills "Fallow"'}
          value={typeof file?.contents === "string" ? file.contents : ""}
          onInput={(event) => open(event.currentTarget.value)}
          onDrop={drop}
        />
      </label>
      <p class="hint">Text Mapper text, a hex key from a spreadsheet, a Worldographer file, or a map from Interlude.</p>
      <div class="row">
        <ChooseFile onFiles={([chosen]) => open(chosen)}>Choose a map file</ChooseFile>
        <button type="button" onClick={() => download("map.json", JSON.stringify(withoutBlanks(map)))}>
          Download this map
        </button>
      </div>
      <ProblemNote problem={answer instanceof Problem ? answer : undefined} />
      {read && (
        <section class="notice stack tight" aria-label="Preview of the map" aria-busy={stale}>
          <ChartFigure key={file?.id} chart={{ map: read.map }} />
          {read.warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
          <div class="fields">
            {asked.map((word) => (
              <SchemaField
                key={word}
                schema={MEANING}
                label={`“${word}” means`}
                path={word}
                value={words[word]}
                onChange={(meaning) => setWords(withKey(words, word, meaning))}
              />
            ))}
          </div>
          <div class="row">
            <button type="button" class="primary" disabled={stale} onClick={() => use(read.map)}>
              Use this map
            </button>
            <button type="button" class="quiet" onClick={() => open(undefined)}>
              Cancel
            </button>
          </div>
        </section>
      )}
    </>
  );
}
