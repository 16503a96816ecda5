/** The lines of a result's story that its summary has not told already. */
export function untoldStory({
  summary,
  story = [],
}: {
  readonly summary: string;
  readonly story?: readonly string[];
}): string[] {
  return story.filter((line) => !summary.includes(line));
}
