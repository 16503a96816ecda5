import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { CharacterImport } from "../../importers/characters/import.ts";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { Disclosure } from "../disclosure.tsx";
import { downloadSheet } from "../download.ts";
import { announce } from "../hooks.ts";
import { ResultCard } from "../result/card.tsx";
import { UndoButton } from "../roll/last-result.tsx";
import { CharacterPicker, ResetSamples } from "../roll/who.tsx";
import { loadRuleset } from "../rulesets.ts";
import { SheetImport } from "../sheet/import.tsx";
import { SheetView } from "../sheet/view.tsx";
import { goBack } from "../shell/route.ts";
import type { ViewProps } from "../shell/views.ts";
import { historyOf, replaceSheets } from "../store/history.ts";
import { isSample, rosterOf, type SavedCharacter, sheetOf, shownRoster } from "../store/roster.ts";
import { chosenRuleset, houseRulesOf } from "../store/settings.ts";
import { LedgerRow } from "../table/ledger-row.tsx";
import { localTable } from "../table/local.ts";
import { SheetForm } from "../table/sheet-form.tsx";
import { timeOf } from "../words.tsx";
import { type ImportedFile, ImportNote, receiveFile } from "./import-note.tsx";

const JUST_SAVED_MS = 2_000;

function CharacterCard({ ruleset, kept }: { ruleset: RulesetEntry; kept: SavedCharacter }): ComponentChildren {
  const { id, sheet } = kept;
  const card = useRef<HTMLElement>(null);
  // Coming back from the editor, the character who was just saved is brought into view.
  useEffect(() => {
    const [last] = historyOf(ruleset).get();
    const isJustSaved =
      last && Date.now() - last.at < JUST_SAVED_MS && !last.link && last.steps[0]?.id === id && !last.steps[0].imports;
    if (isJustSaved) card.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const remove = (): void => {
    if (!confirm(`Remove ${sheet.name} from this browser?`)) return;
    replaceSheets(ruleset, `${sheet.name} is removed.`, { [id]: undefined });
    announce(`${sheet.name} is removed. The history can undo it.`);
  };
  return (
    <section ref={card} class="card stack character" aria-label={sheet.name}>
      <div class="row spread">
        <h2>{sheet.name}</h2>
        {isSample(kept) && <span class="badge">Sample</span>}
      </div>
      <SheetView houseRules={houseRulesOf(ruleset.id).get()} ruleset={ruleset} sheet={sheet} />
      <div class="row">
        <a class="button" href={`#/characters/${id}`}>
          Edit
        </a>
        <button type="button" onClick={() => downloadSheet(ruleset.id, sheet)}>
          Download
        </button>
        <button type="button" class="quiet danger" onClick={remove}>
          Remove
        </button>
      </div>
    </section>
  );
}

const FIRST_SHOWN = 8;

function History({ ruleset }: { ruleset: RulesetEntry }): ComponentChildren {
  const history = historyOf(ruleset).get();
  const [all, setAll] = useState(false);
  return (
    <section class="card stack tight" aria-label="History">
      <h2>History</h2>
      {history.length === 0 && <p class="hint">Rolls and edits will be listed here, where they can be undone.</p>}
      <ol class="plain ledger">
        {(all ? history : history.slice(0, FIRST_SHOWN)).map((saved) => (
          <LedgerRow
            key={saved.id}
            summary={saved.summary}
            status={saved.undone ? "undone" : "done"}
            caption={timeOf(saved.at) + (saved.undone ? " · undone" : "")}
            aside={<UndoButton ruleset={ruleset} entry={saved} />}
          >
            <ResultCard
              result={{ ...saved.result, summary: saved.summary, link: saved.link }}
              title={saved.link ? "Roll" : "Change"}
            />
          </LedgerRow>
        ))}
      </ol>
      {!all && history.length > FIRST_SHOWN && (
        <button type="button" class="quiet" onClick={() => setAll(true)}>
          Show all {history.length}
        </button>
      )}
    </section>
  );
}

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

  const receive = async (imported: CharacterImport): Promise<void> => {
    const file = receiveFile(await loadRuleset(imported.ruleset), imported);
    chosenRuleset.update(() => imported.ruleset);
    setFiles((earlier) => [...earlier, file]);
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
