export function isFinished(text: string): boolean {
  return /[.!?…]["'”’)]?$/.test(text.slice(-2));
}

/** A GM's text, with a full stop if it has none. */
export function sentence(text: string): string {
  return isFinished(text) ? text : `${text}.`;
}
