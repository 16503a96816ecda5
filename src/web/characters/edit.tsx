import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Fields } from "../../engine/run/activity.ts";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { Problem } from "../api.ts";
import { announce } from "../hooks.ts";
import { sheetDefaultsUnder } from "../house-rules/applied.ts";
import { SheetEditor } from "../sheet/editor.tsx";
import { withEdits } from "../sheet/edits.ts";
import { readSheet } from "../sheet/import.tsx";
import { replaceSheets } from "../store/history.ts";
import { newId, rosterOf, sheetOf } from "../store/roster.ts";
import { houseRulesOf } from "../store/settings.ts";
import { deepEqual } from "../values.ts";

function leave(): void {
  location.hash = "#/characters";
}

/** An `id` that nobody has starts a new character. */
export function EditCharacter({ ruleset, id }: { ruleset: RulesetEntry; id: string }): ComponentChildren {
  const latest = (): Fields | undefined => sheetOf(rosterOf(ruleset).get(), id) as Fields | undefined;
  const [opened] = useState(latest);
  const shown = { ...sheetDefaultsUnder(ruleset, houseRulesOf(ruleset.id).get()), ...opened };

  const save = async (draft: Fields): Promise<unknown> => {
    if (opened && deepEqual(shown, draft)) return leave();
    const read = await readSheet({ character: withEdits(opened, draft, latest() ?? opened) }, ruleset.id);
    if (read instanceof Problem) return read;
    const summary = `${read.character.name} ${opened ? "is edited" : "joins"}.`;
    replaceSheets(ruleset, summary, { [opened ? id : newId()]: read.character });
    announce(summary);
    return leave();
  };

  return (
    <section class="card stack narrow">
      <h2>{opened ? `Edit ${opened.name}` : `A new ${ruleset.title} character`}</h2>
      <SheetEditor ruleset={ruleset} sheet={shown} onSave={save} onCancel={leave} />
    </section>
  );
}
