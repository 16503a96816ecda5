import "./characters.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { ResetSamples, Who } from "../roll/who.tsx";
import { type Imported, SheetImport } from "../sheet/import.tsx";
import type { ViewProps } from "../shell/view.ts";
import { isSample, rosterOf } from "../store/roster.ts";
import { chosenRuleset } from "../store/settings.ts";
import { useStored } from "../store/stored.ts";
import { type Arrival, ArrivalNote, arrive } from "./arrival.tsx";
import { CharacterCard } from "./card.tsx";
import { EditCharacter } from "./edit.tsx";
import { History } from "./history.tsx";

export function CharactersView({ catalogue, ruleset, path: [id] }: ViewProps): ComponentChildren {
  const { characters } = useStored(rosterOf(ruleset));
  const [arrivals, setArrivals] = useState<Arrival[]>([]);
  if (id) return <EditCharacter key={ruleset.id + id} ruleset={ruleset} id={id} />;

  const receive = (imported: Imported): void => {
    const arrival = arrive(catalogue.find((each) => each.id === imported.ruleset) ?? ruleset, imported);
    chosenRuleset.update(() => imported.ruleset);
    setArrivals((earlier) => [...earlier, arrival]);
  };
  const settle = (old: Arrival, next?: Arrival): void =>
    setArrivals(arrivals.flatMap((each) => (each === old ? (next ?? []) : each)));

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
          {arrivals.map((arrival) => (
            <ArrivalNote key={arrival.id} arrival={arrival} onChange={(next) => settle(arrival, next)} />
          ))}
          {characters.length > 1 && <Who ruleset={ruleset} who="party" label="The party" />}
        </section>
        <div class="characters">
          {characters
            .toSorted((a, b) => Number(isSample(a)) - Number(isSample(b)))
            .map((kept) => (
              <CharacterCard key={kept.id} ruleset={ruleset} kept={kept} />
            ))}
        </div>
      </div>
      <div class="stack">
        <History ruleset={ruleset} />
        <p class="hint">Sheets are kept in this browser only. Download one to keep a copy or move it to another.</p>
        <ResetSamples ruleset={ruleset} />
      </div>
    </div>
  );
}
