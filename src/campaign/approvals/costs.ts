import { formatMoney } from "../../engine/sheet/money.ts";
import type { Entry } from "../contract/entries.ts";
import type { Cost } from "../contract.ts";

/**
 * Marks each cost that is higher than the one that its owner was last shown, by giving it `earlierCp`. The mark stays
 * until the owner agrees or the cost falls again. `agreeing` holds the characters whose owners agree to `shown` now.
 */
export function markRisenCosts(shown: readonly Cost[], now: readonly Cost[], agreeing: readonly string[]): Cost[] {
  return now.map((cost) => {
    const last = shown.find(({ id }) => id === cost.id) ?? cost;
    const accepted = agreeing.includes(cost.id) ? last.cp : (last.earlierCp ?? last.cp);
    return cost.cp > accepted ? { ...cost, earlierCp: accepted } : cost;
  });
}

export function hasRisen({ earlierCp }: Cost): boolean {
  return earlierCp !== undefined;
}

/** For the board and chat: "Mira pays 900 gp, up from 450 gp". */
export function describeCost({ name, cp, earlierCp }: Cost): string {
  return `${name} pays ${formatMoney(cp)}${earlierCp ? `, up from ${formatMoney(earlierCp)}` : ""}`;
}

/** Approving all leaves out chat links (of the kind "people"), which grant rights, and activities that others may still join. */
export function canApproveInBulk({ kind, waiting }: Pick<Entry, "kind" | "waiting">): boolean {
  return kind !== "people" && !waiting?.open;
}
