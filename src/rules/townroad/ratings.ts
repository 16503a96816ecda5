export const LOYALTY = [
  "is strictly business",
  "is friendly while it costs nothing",
  "will put up with some bother",
  "will take a real risk",
  "will stand by you in danger",
  "would do anything",
];

export const CONNECTION = [
  "knows nobody",
  "knows the neighbours",
  "is known along the street",
  "has the ear of a trade",
  "is a name in the district",
  "has pull across the town",
  "is heard by those who run the town",
  "has friends in several towns",
  "is a power in the province",
  "is received at court",
  "counsels a crown",
  "sways realms",
];

export function numbered(lines: readonly string[]): string {
  return lines.map((line, place) => `${place + 1} ${line}`).join("; ");
}
