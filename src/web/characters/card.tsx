import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { downloadSheet } from "../download.ts";
import { announce } from "../hooks.ts";
import { SheetView } from "../sheet/view.tsx";
import { historyOf, replaceSheets } from "../store/history.ts";
import { isSample, type SavedCharacter } from "../store/roster.ts";

const JUST_SAVED_MS = 2_000;

export function CharacterCard({ ruleset, kept }: { ruleset: RulesetEntry; kept: SavedCharacter }): ComponentChildren {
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
      <SheetView ruleset={ruleset} sheet={sheet} />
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
