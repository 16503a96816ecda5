import type { ComponentChildren } from "preact";
import type { ActivityEntry, RulesetEntry } from "../../api/catalogue.ts";
import { Chips } from "../form/chips.tsx";
import { actorOf, rosterOf, withPartyToggled } from "../store/roster.ts";
import { useStored } from "../store/stored.ts";

export function Who({ ruleset, who }: { ruleset: RulesetEntry; who: ActivityEntry["who"] }): ComponentChildren {
  const cell = rosterOf(ruleset);
  const roster = useStored(cell);
  const choices = roster.characters.map(({ id, sheet }) => ({ value: id, title: sheet.name }));
  if (choices.length === 0) {
    return (
      <p class="notice">
        Nobody is at the table. <a href="#/characters">Add a character</a>.
      </p>
    );
  }
  return who === "party" ? (
    <Chips
      label="Who takes part"
      several
      choices={choices}
      picked={roster.party}
      onPick={(id) => cell.update((now) => withPartyToggled(now, id))}
    />
  ) : (
    <Chips
      label="Who"
      choices={choices}
      picked={[actorOf(roster)?.id]}
      onPick={(actor) => cell.update((now) => ({ ...now, actor }))}
    />
  );
}
