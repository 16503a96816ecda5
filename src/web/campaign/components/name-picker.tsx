import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterView, Ref } from "../../../campaign/contract.ts";
import { fold } from "../../../engine/names.ts";
import { Chips } from "../../form/chips.tsx";
import { SearchBox } from "../../form/widgets.tsx";

const MAX_SHOWN = 12;

export const EVERYONE: Ref = { id: "", name: "Everyone" };

export function refsOf(characters: readonly CharacterView[]): Ref[] {
  return characters.map(({ id, character }) => ({ id, name: character.name }));
}

/** Shows only the start of a long list of names, with a box to search the rest. A short list gets no box. */
export function useSearch<T extends Ref>(all: readonly T[], most = MAX_SHOWN): [shown: T[], box: ComponentChildren] {
  const [typed, setTyped] = useState("");
  if (all.length <= most) return [[...all], null];
  const found = all.filter(({ name }) => fold(name).includes(fold(typed)));
  return [
    found.slice(0, most),
    <SearchBox key="search" label={`Search all ${all.length} by name`} value={typed} onChange={setTyped} />,
  ];
}

interface Props {
  label: string;
  among: readonly Ref[];
  /** In the order that they were picked. */
  picked: readonly string[];
  onPicked(ids: string[]): void;
  several?: boolean;
}

export function NamePicker({ label, among, picked, onPicked, several }: Props): ComponentChildren {
  const [found, box] = useSearch(among);
  const shown = among.filter((one) => found.includes(one) || picked.includes(one.id));
  const pick = (id: string): void =>
    onPicked(!several ? [id] : picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id]);
  return (
    <Chips
      label={label}
      several={several}
      choices={shown.map(({ id, name }) => ({ value: id, title: name }))}
      picked={picked}
      onPick={pick}
    >
      {box}
    </Chips>
  );
}
