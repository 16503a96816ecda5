import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { listed } from "../../engine/words.ts";
import type { PackPreview, RulePack } from "../../rules/packs.ts";
import { Problem, post } from "../api.ts";
import { Disclosure } from "../disclosure.tsx";
import { download } from "../download.ts";
import { ChooseFile } from "../form/file.tsx";
import { SchemaField } from "../form/index.tsx";
import { ProblemNote } from "../form/problem.tsx";
import { useAction, useAnswer } from "../hooks.ts";
import type { EditorContext } from "./context.ts";

function PackChanges({ heading, titles }: { heading: string; titles: readonly string[] }): ComponentChildren {
  return (
    titles.length > 0 && (
      <p>
        <b>{heading}:</b> {listed(titles)}.
      </p>
    )
  );
}

/** Adds a pack after showing what it changes, and downloads these house rules as one. */
export function Packs({ editor }: { editor: EditorContext }): ComponentChildren {
  const { ruleset, value } = editor;
  const [pack, setPack] = useState<unknown>();
  const [title, setTitle] = useState<string>();
  const { run, problem } = useAction();
  // The preview follows the house rules, so that adding never brings back an older set.
  const { answer, stale } = useAnswer(pack === undefined ? undefined : JSON.stringify([pack, value]), () =>
    post<PackPreview>(`/v1/rulesets/${ruleset.id}/packs`, { pack, houseRules: value }),
  );
  const preview = answer instanceof Problem || stale ? undefined : answer;

  const open = async ([file]: [File, ...File[]]): Promise<void> =>
    setPack(await new Response(file).json().catch(() => ({})));
  const add = ({ title: added, houseRules }: PackPreview): unknown =>
    run(async () => (await editor.saveAll(houseRules, `Added: ${added}.`)) ?? setPack(undefined));
  const save = (): void => {
    const file: RulePack = {
      format: "interlude-pack",
      version: 1,
      ruleset: ruleset.id,
      title: title?.trim() || "House rules",
      houseRules: value,
    };
    download(`${file.title}.json`, JSON.stringify(file, undefined, 2));
  };

  return (
    <section class="card stack" aria-label="Packs">
      <h2>Packs</h2>
      <p class="hint">A pack is a file of activities, tables and changed defaults, to share with other GMs.</p>
      {ruleset.packs.map((shipped) => (
        <div key={shipped.title} class="row spread">
          <p>
            <b>{shipped.title}.</b> {shipped.description}
          </p>
          <button type="button" onClick={() => setPack(shipped.title)}>
            Look at {shipped.title}
          </button>
        </div>
      ))}
      {preview && (
        <div class="notice stack tight">
          <b>{preview.title}</b>
          <PackChanges heading="Adds" titles={preview.adds} />
          <PackChanges heading="Replaces" titles={preview.replaces} />
          <div class="row">
            <button type="button" class="primary" onClick={() => add(preview)}>
              Add the pack
            </button>
            <button type="button" class="quiet" onClick={() => setPack(undefined)}>
              Cancel
            </button>
          </div>
        </div>
      )}
      <ProblemNote problem={problem ?? (answer instanceof Problem ? answer : undefined)} />
      <div class="row">
        <ChooseFile accept=".json" onFiles={open}>
          Open a pack
        </ChooseFile>
      </div>
      {Object.keys(value).length > 0 && (
        <Disclosure label="Share these rules as a pack">
          <SchemaField
            schema={{ type: "string", default: "House rules" }}
            label="Name of the pack"
            path="title"
            value={title}
            onChange={(next) => setTitle(next as string)}
          />
          <div class="row">
            <button type="button" onClick={save}>
              Download the pack
            </button>
          </div>
        </Disclosure>
      )}
    </section>
  );
}
