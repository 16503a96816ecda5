import type { Veiled } from "../../engine/run/activity.ts";
import { namesOf } from "../../engine/words.ts";
import type { Entry } from "../contract.ts";
import type { Reader } from "../operation.ts";
import type { Filed } from "../storage/entries.ts";
import { entryLink } from "./link.ts";

function plainVeil({ title, characters, by }: Entry): Veiled {
  const who = namesOf(characters) || by.name;
  return { outcome: "secret", summary: `${who}: ${title}. Only the GM knows the result.` };
}

/** The one place that decides what of an entry a reader gets. */
export function entryFor({ store, origin, seesSecrets }: Reader, { entry, code }: Filed): Entry {
  const { veiled, request: _, ...rest } = entry;
  const shown: Entry = Object.assign(rest, { link: entryLink(origin, store.tokenStart, code, entry.id) });
  if (seesSecrets) return shown;

  shown.gmOptions = undefined;
  if (entry.secret && !entry.revealed) {
    const { outcome, summary, story, details = {} } = veiled ?? plainVeil(shown);
    const rolls = entry.rolls.filter((roll) => !roll.secret);
    Object.assign(shown, { outcome, summary, story, details, rolls, seed: undefined, note: undefined });
  }
  if (shown.details?.resume !== undefined) shown.details = { ...shown.details, resume: undefined };
  if (shown.details?.chart && !store.state.get("policy").showMap) {
    // The way that the party went does not give away the land around it.
    const { lower, trail } = shown.details.chart;
    shown.details = { ...shown.details, chart: { lower, trail } };
  }
  return shown;
}
