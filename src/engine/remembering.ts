const MAX_REMEMBERED = 5_000;
const LONGEST = 200;

/** Saves reading the same number or short text twice: requests repeat a few names, prices and dice. */
export function remembering<T, Text extends string | number = string>(read: (text: Text) => T): (text: Text) => T {
  const known = new Map<Text, T>();
  return (text) => {
    const held = known.get(text);
    if (held !== undefined) return held;
    if (typeof text === "string" && text.length > LONGEST) return read(text);
    if (known.size >= MAX_REMEMBERED) known.clear();
    // A copy, as a slice of a pasted file would keep all of the file in memory.
    const own: Text = JSON.parse(JSON.stringify(text));
    const value = read(own);
    known.set(own, value);
    return value;
  };
}
