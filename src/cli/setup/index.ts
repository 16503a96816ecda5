/** Connects a chat platform, and gives the exit code. */
export async function setup(args: string[]): Promise<number> {
  console.error(`Not built yet: ${args.join(" ")}`);
  return 1;
}
