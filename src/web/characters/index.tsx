import "./characters.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { Problem } from "../api.ts";
import { Disclosure } from "../disclosure.tsx";
import { CharacterPicker, ResetSamples } from "../roll/who.tsx";
import { loadRuleset } from "../rulesets.ts";
import { type Imported, SheetImport } from "../sheet/import.tsx";
import { goBack } from "../shell/route.ts";
import type { ViewProps } from "../shell/view.ts";
import { rosterOf, sheetOf, shownRoster } from "../store/roster.ts";
import { chosenRuleset } from "../store/settings.ts";
import { localTable } from "../table/local.ts";
import { SheetForm } from "../table/sheet-form.tsx";
import { CharacterCard } from "./card.tsx";
import { History } from "./history.tsx";
import { type ImportedFile, ImportNote, receiveFile } from "./import-note.tsx";

function EditCharacter(props: { ruleset: RulesetEntry; id: string; field?: string }): ComponentChildren {
  const { ruleset, id, field } = props;
  const roster = rosterOf(ruleset).get();
  const name = sheetOf(roster, id)?.name;
  return (
    <section class="card stack narrow">
      <h2>{name ? `Edit ${name}` : `A new ${ruleset.title} character`}</h2>
      <SheetForm
        table={{ ...localTable(ruleset), characters: roster.characters }}
        id={id}
        field={field}
        onClose={() => goBack("#/characters")}
      />
    </section>
  );
}

export function CharactersView({ ruleset, path: [id, field] }: ViewProps): ComponentChildren {
  const { characters } = shownRoster(ruleset);
  const putAway = rosterOf(ruleset)
    .get()
    .characters.filter((saved) => !characters.includes(saved));
  const [files, setFiles] = useState<ImportedFile[]>([]);
  if (id) return <EditCharacter key={ruleset.id + id} ruleset={ruleset} id={id} field={field} />;

  const receive = async (imported: Imported): Promise<unknown> => {
    const target = await loadRuleset(imported.ruleset);
    if (target instanceof Problem) return target;
    const file = receiveFile(target, imported);
    chosenRuleset.update(() => imported.ruleset);
    return setFiles((earlier) => [...earlier, file]);
  };
  const settle = (old: ImportedFile, next?: ImportedFile): void =>
    setFiles(files.flatMap((each) => (each === old ? (next ?? []) : each)));

  return (
    <div class="columns">
      <div class="stack">
        <section class="card stack" aria-label="Add a character">
          <div class="row spread">
            <h2>Add a character</h2>
            <a class="button primary" href="#/characters/new">
              Type one in
            </a>
          </div>
          <SheetImport onImport={receive} />
          {files.map((file) => (
            <ImportNote key={file.id} file={file} onChange={(next) => settle(file, next)} />
          ))}
          {characters.length > 1 && <CharacterPicker ruleset={ruleset} who="party" label="The party" />}
        </section>
        <div class="characters">
          {characters.map((kept) => (
            <CharacterCard key={kept.id} ruleset={ruleset} kept={kept} />
          ))}
        </div>
      </div>
      <div class="stack">
        <History ruleset={ruleset} />
        <p class="hint">
          Sheets are saved in this browser only. <a href="#/backup">Download a backup</a> to keep a copy or to move
          them.
        </p>
        <ResetSamples ruleset={ruleset} />
        {putAway.length > 0 && (
          <Disclosure label="The samples, which are put away">
            <p class="hint">To keep one as your own, give it a new name.</p>
            {putAway.map((kept) => (
              <CharacterCard key={kept.id} ruleset={ruleset} kept={kept} />
            ))}
          </Disclosure>
        )}
      </div>
    </div>
  );
}
