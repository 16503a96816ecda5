/** Runs one chat-style command, and gives the exit code. */
export async function command(args: string[]): Promise<number> {
  console.error(`Not built yet: ${args.join(" ")}`);
  return 1;
}
