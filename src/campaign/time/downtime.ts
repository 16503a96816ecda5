import { integer } from "../../engine/input/fields.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { Downtime } from "../../engine/run/allowance.ts";
import type { Change } from "../../engine/sheet/changes.ts";
import { changesBetween } from "../../engine/sheet/changes.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { capitalised, counted } from "../../engine/words.ts";
import { playWithoutDice, withEffects } from "../characters/effects.ts";
import { save } from "../characters/find.ts";
import { describeGroup } from "../characters/groups.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Call } from "../operation.ts";
import type { CharacterState } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { placeField, settlePlace } from "../travel/places.ts";
import { movedTo, ON_THE_ROAD, placeOf, whereaboutsOf } from "../travel/whereabouts.ts";
import { advanceCalendar } from "./days.ts";

export const downtimeFields = {
  days: integer(1, CAMPAIGN_LIMITS.downtimeDays).default(1).meta({ title: "Days" }),
  place: placeField
    .optional()
    .meta({ title: "Where", description: "Leave it empty, and everyone stays where they are." }),
};

export interface OpenedDowntime {
  /** A few sentences. */
  readonly summary: string;
  readonly changes: Change[];
}

/**
 * Advances the campaign's day, and returns the campaign day on which this downtime begins. If downtime is opened for
 * two groups in a row, the day advances only once. It advances again when any character gets downtime a second time.
 */
function advanceFor(store: Store, days: number, characters: readonly CharacterState[]): number {
  const calendar = store.state.get("calendar");
  const alongside = characters.length > 0 && characters.every(({ until }) => until <= calendar.start);
  const start = alongside ? calendar.start : calendar.day;
  if (start + days > calendar.day) advanceCalendar(store, start + days, start);
  return start;
}

/** What the days do to a sheet by the rules, such as healing or eating. */
function passDays(store: Store, downtime: Downtime): { sheet: Character; note?: string } {
  const { ruleset, house } = store;
  const { opening } = ruleset.allowance;
  const opened = opening
    ? (playWithoutDice(store, opening, [downtime.sheet], {}).party[0] as Character)
    : downtime.sheet;
  const passing = ruleset.allowance.passDays?.({ ...downtime, sheet: opened }, house);
  return { sheet: withEffects(ruleset, opened, passing?.effects ?? []), note: passing?.note };
}

/** Stages a downtime for a group. Without a `place`, everyone spends it where they are. */
export function stageDowntime(
  call: Call,
  group: readonly CharacterState[],
  { days, place: typed }: { days: number; place?: Fields },
): OpenedDowntime {
  const { store } = call;
  const { ruleset, house } = store;
  const place = typed && settlePlace(store, typed);
  const campaignStart = advanceFor(store, days, group);
  // A group that is wholly ahead of the campaign begins its downtime on its own day.
  const start = Math.max(campaignStart, group.length > 0 ? Math.min(...group.map(({ day = 0 }) => day)) : 0);

  const results = group.map((before) => {
    const character = place ? movedTo(before, place) : before;
    const downtime = { days, inTown: placeOf(store, character).town !== undefined, sheet: character.sheet };
    const { sheet, note } = passDays(store, downtime);
    const left = ruleset.allowance.grant({ ...downtime, sheet });
    const reached = Math.max(start, character.day ?? 0);
    save(call, {
      ...character,
      sheet,
      downtime: true,
      left,
      granted: left,
      until: campaignStart + days,
      day: Math.max(reached, start + days),
      spareDays: Math.max(0, start + days - reached),
      today: undefined,
    });
    const grant = { by: sheet.name, text: `${capitalised(ruleset.allowance.unit)}: ${left}` };
    return {
      grant,
      note,
      where: whereaboutsOf(store, character),
      changes: changesBetween(ruleset, house, before.sheet, sheet),
    };
  });

  const [first] = results;
  const sameGrant = results.every(({ grant }) => grant.text === first?.grant.text);
  const placeMatters =
    place !== undefined ||
    ruleset.allowance.perDay?.town !== ruleset.allowance.perDay?.road ||
    first?.where !== ON_THE_ROAD;
  const where = first && placeMatters && results.every((each) => each.where === first.where) ? ` ${first.where}` : "";
  const sentences = [
    `${counted(days, "day")} of downtime${where} for ${describeGroup(group)}.`,
    ...(sameGrant && first ? [`${first.grant.text}${group.length > 1 ? " each" : ""}.`] : []),
    ...results.flatMap(({ note }) => note ?? []),
  ];
  return {
    summary: sentences.join(" "),
    changes: results.flatMap(({ changes, grant }) => (sameGrant ? changes : [...changes, grant])),
  };
}
