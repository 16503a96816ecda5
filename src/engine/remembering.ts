const MOST_REMEMBERED = 5_000;
const LONGEST = 200;

/** Saves reading the same short text twice: requests repeat a few names, prices and dice. */
export function remembering<T>(read: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      value = read(text);
      if (known.size >= MOST_REMEMBERED) known.clear();
      if (text.length <= LONGEST) known.set(text, value);
    }
    return value;
  };
}
