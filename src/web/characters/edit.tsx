import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { RulesetEntry } from "../../api/catalogue.ts";
import type { Fields } from "../../engine/activity.ts";
import { Problem } from "../api.ts";
import { fieldsOf } from "../form/schema.ts";
import { announce } from "../hooks.ts";
import { SheetEditor } from "../sheet/editor.tsx";
import { withEdits } from "../sheet/edits.ts";
import { readSheet } from "../sheet/import.tsx";
import { rewrite } from "../store/history.ts";
import { newId, rosterOf, sheetOf } from "../store/roster.ts";
import { houseRulesOf } from "../store/settings.ts";
import { alike } from "../values.ts";

/** A house rule that has a sheet field's name and default is what a new sheet starts with. */
function blankSheet(ruleset: RulesetEntry): Fields {
  const houseRules = houseRulesOf(ruleset.id).get();
  const ruled = fieldsOf(ruleset.character).filter(
    ([key, field]) =>
      key in houseRules && ruleset.houseRules.some((rule) => rule.id === key && rule.default === field.default),
  );
  return Object.fromEntries(ruled.map(([key]) => [key, houseRules[key]]));
}

function leave(): void {
  location.hash = "#/characters";
}

/** An `id` that nobody has starts a new character. */
export function EditCharacter({ ruleset, id }: { ruleset: RulesetEntry; id: string }): ComponentChildren {
  const latest = (): Fields | undefined => sheetOf(rosterOf(ruleset).get(), id) as Fields | undefined;
  const [opened] = useState(latest);

  const save = async (draft: Fields): Promise<unknown> => {
    if (alike(opened, draft)) return leave();
    const read = await readSheet({ character: withEdits(opened, draft, latest() ?? opened) }, ruleset.id);
    if (read instanceof Problem) return read;
    const summary = `${read.character.name} ${opened ? "is edited" : "joins"}.`;
    rewrite(ruleset, summary, { [opened ? id : newId()]: read.character });
    announce(summary);
    return leave();
  };

  return (
    <section class="card stack narrow">
      <h2>{opened ? `Edit ${opened.name}` : `A new ${ruleset.title} character`}</h2>
      <SheetEditor ruleset={ruleset} sheet={opened ?? blankSheet(ruleset)} onSave={save} onCancel={leave} />
    </section>
  );
}
