import { fold } from "../../engine/names.ts";
import { quoted } from "../../engine/words.ts";
import type { Reporter } from "../report.ts";
import type { Listing } from "./lines.ts";

interface Group {
  readonly heading: string;
  readonly listings: Listing[];
}

/** These say how good or how large something is, and leave it to the subheading to say what. */
const GRADE = /^(?:cheap|poor|plain|common|average|good|fine|luxury|small|medium|large)$/i;

function groupsOf(listings: readonly Listing[]): Group[] {
  const groups: Group[] = [];
  for (const listing of listings) {
    const group = groups.at(-1);
    if (listing.cost === "") groups.push({ heading: listing.name, listings: [] });
    else if (!group || (group.listings[0]?.indented && !listing.indented))
      groups.push({ heading: "", listings: [listing] });
    else group.listings.push(listing);
  }
  return groups;
}

/**
 * Drops the subheadings, and puts one before a name that needs it, as in "Supper, Plain".
 * A name needs its subheading if it is indented, if it is only a grade, or if it also occurs under another subheading.
 * If most names of a group occur elsewhere, all of them get the subheading.
 */
export function withSubheadings(listings: readonly Listing[], reporter: Reporter): Listing[] {
  // A name with no price is a title or a subheading only if it stands first or has prices under it.
  const first = listings.findIndex(({ cost }) => cost !== "");
  reporter
    .track(
      [...listings.entries()],
      ([, { name }]) => quoted(name),
      (names) => `These have no price, and were left out: ${names}.`,
    )
    .take(([index, { number, cost }]) => cost !== "" || number === 0 || index < first || listings[index + 1]?.cost);
  const groups = groupsOf(listings);
  const headingsOf = new Map<string, Set<string>>();
  for (const { heading, listings: members } of groups) {
    for (const { name } of members) headingsOf.set(fold(name), (headingsOf.get(fold(name)) ?? new Set()).add(heading));
  }
  const isShared = ({ name }: Listing): boolean => (headingsOf.get(fold(name))?.size ?? 0) > 1;
  return groups.flatMap(({ heading, listings: members }) => {
    if (!heading) return members;
    const majorityShared = members.filter(isShared).length * 2 > members.length;
    return members.map((listing) =>
      listing.indented || GRADE.test(listing.name) || majorityShared || isShared(listing)
        ? { ...listing, name: `${heading}, ${listing.name}` }
        : listing,
    );
  });
}
