import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { hasNamed } from "../../engine/names.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { Result } from "../../engine/run/run.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { Problem, post } from "../api.ts";
import { announce } from "../hooks.ts";
import { sheetDefaultsUnder } from "../house-rules/applied.ts";
import { SheetEditor } from "../sheet/editor.tsx";
import { withEdits } from "../sheet/edits.ts";
import { readSheet } from "../sheet/import.tsx";
import { replaceSheets } from "../store/history.ts";
import { newId, rosterOf, sheetOf } from "../store/roster.ts";
import { houseRulesOf } from "../store/settings.ts";

interface Props {
  ruleset: RulesetEntry;
  /** An id that nobody has starts a new character. */
  id: string;
  /** The steps of the address to go back to. */
  back: readonly string[];
}

/** What goes with a condition, such as a bounty, also goes when the condition is edited away. The rules know what. */
async function afterLifting(
  ruleset: RulesetEntry,
  before: Character | undefined,
  sheet: Character,
): Promise<Character> {
  const lift = (before?.conditions ?? []).filter((condition) => !hasNamed(sheet.conditions, condition));
  if (lift.length === 0) return sheet;
  const character = { ...sheet, conditions: [...sheet.conditions, ...lift] };
  const result = await post<Result>(`/v1/${ruleset.id}/award`, { character, options: { lift } });
  return result instanceof Problem ? sheet : (result.character as Character);
}

export function EditCharacter({ ruleset, id, back }: Props): ComponentChildren {
  const latest = (): Character | undefined => sheetOf(rosterOf(ruleset).get(), id);
  const [opened] = useState(latest);
  const shown = { ...sheetDefaultsUnder(ruleset, houseRulesOf(ruleset.id).get()), ...opened };
  const leave = (): void => location.assign(`#/${back.join("/") || "characters"}`);

  const save = async (draft: Fields): Promise<unknown> => {
    if (opened && dequal(shown, draft)) return leave();
    const read = await readSheet({ character: withEdits(opened, draft, latest() ?? opened) }, ruleset.id);
    if (read instanceof Problem) return read;
    const summary = `${read.character.name} ${opened ? "is edited" : "joins"}.`;
    replaceSheets(ruleset, summary, { [opened ? id : newId()]: await afterLifting(ruleset, opened, read.character) });
    announce(summary);
    return leave();
  };

  return (
    <section class="card stack narrow">
      <h2>{opened ? `Edit ${opened.name}` : `A new ${ruleset.title} character`}</h2>
      <SheetEditor ruleset={ruleset} sheet={shown} draft={[ruleset.id, `sheet:${id}`]} onSave={save} onCancel={leave} />
    </section>
  );
}
