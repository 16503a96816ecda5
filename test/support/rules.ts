import { RefusalError } from "../../src/index.ts";

export const cp = ({ coins }) => coins.gp * 100 + coins.sp * 10 + coins.cp;

/** The refusal that `attempt` ends in. */
export function refusalOf(attempt) {
  try {
    attempt();
  } catch (error) {
    if (error instanceof RefusalError) return { ...error };
    throw error;
  }
  throw new Error("It was not refused.");
}
