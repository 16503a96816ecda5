/** A number that depends on everything in `salt`. It stands in for a die where a die must not be used. */
export function mixOf(salt: string, start = 0): number {
  let mix = start;
  for (let at = 0; at < salt.length; at++) mix = (mix * 31 + salt.charCodeAt(at)) % 1_000_003;
  return mix;
}

/**
 * Picks a line of story without using the rule's dice. The same `salt` gives the same line, so a link replays it.
 * Salts that differ only by one in their last number give different lines.
 */
export function colourOf(lines: readonly string[], ...salt: readonly (string | number)[]): string {
  return lines[mixOf(salt.join(" ")) % lines.length] as string;
}
