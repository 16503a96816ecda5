import { Refusal, refuse } from "../../engine/refusal.ts";
import { type Copper, formatMoney, worth } from "../../engine/sheet/money.ts";
import { findMember } from "../common/members.ts";
import type { Shadowdark } from "./sheet.ts";

/** Shares given by name, in party order. Whoever is left out pays nothing. */
function inOrder(shares: Readonly<Record<string, Copper>>, party: readonly Shadowdark[]): Copper[] | Refusal {
  const paid = new Map<Shadowdark, Copper>();
  for (const [payer, share] of Object.entries(shares)) {
    const member = findMember(party, payer, "shares");
    if (member instanceof Refusal) return member;
    paid.set(member, (paid.get(member) ?? 0) + share);
  }
  return party.map((who) => paid.get(who) ?? 0);
}

export function checkShares(
  given: Copper[] | Record<string, Copper>,
  party: readonly Shadowdark[],
  spend: Copper,
): readonly Copper[] | Refusal {
  const shares = Array.isArray(given) ? given : inOrder(given, party);
  if (shares instanceof Refusal) return shares;
  const members = party.length;
  if (shares.length !== members) {
    return refuse("bad-shares", `Give a share for each of the ${members} members, not ${shares.length}.`, "shares");
  }
  const sum = shares.reduce((total, share) => total + share, 0);
  if (sum === spend) return shares;
  return refuse(
    "bad-shares",
    `The shares come to ${formatMoney(sum)}, and the cost is ${formatMoney(spend)}.`,
    "shares",
  );
}

export function fundsOf(party: readonly Shadowdark[]): Copper {
  return party.reduce((sum, who) => sum + worth(who.coins), 0);
}

/** Shares that are as even as the purses allow: the poorest pay what they have, and the rest split what is left. */
export function coveredShares(party: readonly Shadowdark[], spend: Copper): Record<string, string> {
  const shares: Record<string, string> = {};
  let left = spend;
  for (const [index, who] of party.toSorted((a, b) => worth(a.coins) - worth(b.coins)).entries()) {
    const share = Math.min(worth(who.coins), Math.ceil(left / (party.length - index)));
    shares[who.name] = formatMoney(share);
    left -= share;
  }
  return shares;
}
