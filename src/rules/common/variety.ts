// Varies names and lines of story without a die, so that the dice which players type in are only those of the rule.

/** A number that depends on every character of `salt`. */
export function hashOf(salt: string, start = 0): number {
  let hash = start;
  for (let at = 0; at < salt.length; at++) hash = (hash * 31 + salt.charCodeAt(at)) % 1_000_003;
  return hash;
}

/**
 * Picks one of the lines. The same `salt` gives the same line, so a link replays it. Salts that differ only by one in
 * their last number give different lines.
 */
export function pickLine(lines: readonly string[], ...salt: readonly (string | number)[]): string {
  return lines[hashOf(salt.join(" ")) % lines.length] ?? "";
}
