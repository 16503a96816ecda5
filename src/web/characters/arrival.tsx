import type { ComponentChildren } from "preact";
import { sameName } from "../../engine/names.ts";
import type { RulesetEntry } from "../../http/catalogue.ts";
import { mergeImport } from "../../importers/characters/merge.ts";
import { announce } from "../hooks.ts";
import type { Imported } from "../sheet/import.tsx";
import { rewrite } from "../store/history.ts";
import { isSample, type Kept, newId, rosterOf } from "../store/roster.ts";

/** An imported file. It waits, with no `summary`, while its name is already taken. */
export interface Arrival extends Omit<Imported, "ruleset"> {
  id: string;
  ruleset: RulesetEntry;
  summary?: string;
}

function namesakeOf({ ruleset, character }: Arrival): Kept | undefined {
  const { characters } = rosterOf(ruleset).get();
  return characters.find((kept) => !isSample(kept) && sameName(kept.sheet, character));
}

/** Keeps the file as a new character or, given one, brings that character up to date with it. */
function admit(arrival: Arrival, held?: Kept): Arrival {
  const { character, warnings } = held ? mergeImport(held.sheet, arrival.character) : { ...arrival, warnings: [] };
  const summary = held ? `${character.name} is updated from a file.` : `${character.name} joins, from a file.`;
  rewrite(arrival.ruleset, summary, { [held?.id ?? arrival.id]: character });
  announce(summary);
  return { ...arrival, summary, warnings: [...arrival.warnings, ...warnings] };
}

export function arrive(ruleset: RulesetEntry, imported: Imported): Arrival {
  const arrival = { ...imported, ruleset, id: newId() };
  if (!namesakeOf(arrival)) return admit(arrival);
  announce(`You already keep a ${imported.character.name}. Choose what to do with the file.`);
  return arrival;
}

interface Props {
  arrival: Arrival;
  /** With nothing, the note is dismissed. */
  onChange(arrival?: Arrival): void;
}

export function ArrivalNote({ arrival, onChange }: Props): ComponentChildren {
  const { summary, warnings, character } = arrival;
  return (
    <div class="notice stack tight arrival">
      <b>{summary ?? `You already keep a ${character.name}.`}</b>
      {summary ? (
        warnings.map((warning) => <p key={warning}>{warning}</p>)
      ) : (
        <p>Updating takes the file's level, scores and gear, and keeps the coins, contacts and projects held here.</p>
      )}
      <div class="row">
        {!summary && (
          <>
            <button type="button" class="primary" onClick={() => onChange(admit(arrival, namesakeOf(arrival)))}>
              Update
            </button>
            <button type="button" onClick={() => onChange(admit(arrival))}>
              Keep both
            </button>
          </>
        )}
        <button type="button" class="quiet" onClick={() => onChange()}>
          {summary ? "Dismiss" : "Cancel"}
        </button>
      </div>
    </div>
  );
}
