interface Traveller {
  readonly character: { readonly name: string };
  readonly life: string;
  readonly party?: string;
  readonly place: { readonly hex?: string };
  readonly trueHex?: string;
}

/** One marker for each party in each hex, and one for those in that hex who are in no party. */
export function markersOf(
  characters: readonly Traveller[],
  parties: readonly { id: string; name: string }[],
): { hex: string; name: string }[] {
  const groups = new Map<string, { hex: string; party?: string; names: string[] }>();
  for (const { character, life, party, place, trueHex: hex = place.hex } of characters) {
    if (life !== "active" || hex === undefined) continue;
    const group = groups.get(`${hex} ${party}`) ?? { hex, party, names: [] };
    groups.set(`${hex} ${party}`, group);
    group.names.push(character.name);
  }
  return [...groups.values()].map(({ hex, party, names }) => ({
    hex,
    name:
      parties.find(({ id }) => id === party)?.name ?? `${names[0]}${names.length > 1 ? ` +${names.length - 1}` : ""}`,
  }));
}
