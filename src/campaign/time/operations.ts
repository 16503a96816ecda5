import * as z from "zod";
import { freshSeed } from "../../engine/dice/sources.ts";
import { integer } from "../../engine/input/fields.ts";
import { orThrow } from "../../engine/refusal.ts";
import { findActivity } from "../../engine/run/request.ts";
import { play } from "../../engine/run/run.ts";
import type { Change } from "../../engine/sheet/changes.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { capitalised, counted } from "../../engine/words.ts";
import { save } from "../characters/find.ts";
import { everyoneField, nextGroup, recordGroup } from "../characters/groups.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Line } from "../log/ledger.ts";
import { operation } from "../operation.ts";
import type { Card } from "../storage/roster.ts";
import type { Store } from "../storage/store.ts";
import { describePlace, placeField, settlePlace } from "../travel/places.ts";

/** What the start of downtime does to a sheet, in a rule set where it does anything. */
function openingOf({ ruleset, house }: Store, changes: Change[]): (sheet: Character) => Character {
  if (!ruleset.allowance.opening) return (sheet) => sheet;
  const activity = orThrow(findActivity(ruleset, house, ruleset.allowance.opening));
  const options = activity.options.parse({});
  return (sheet) => {
    const { party, report } = orThrow(
      play({ ruleset, activity, house, options, party: [sheet] }, { seed: freshSeed() }),
    );
    changes.push(...report.changes);
    return party[0] as Character;
  };
}

/** Groups who get downtime one after another pass the same days. Time moves on when anyone gets it again. */
function passDays({ state }: Store, days: number, characters: readonly Card[]): number {
  const calendar = state.get("calendar");
  const alongside = characters.length > 0 && characters.every(({ until }) => until <= calendar.start);
  const start = alongside ? calendar.start : calendar.day;
  const day = Math.max(calendar.day, start + days);
  if (day !== calendar.day) state.set("calendar", { day, start });
  return start + days;
}

export const openDowntime = operation({
  who: "gm",
  route: "POST /downtime",
  summary: "Open downtime, replacing each character's earlier allowance",
  answer: "Its entry.",
  input: z.strictObject({
    days: integer(1, CAMPAIGN_LIMITS.downtimeDays).default(1),
    place: placeField.optional(),
    characters: everyoneField,
  }),
  example: { days: 3, place: { town: "Fallow", townLevel: 3 } },
  run(call, input) {
    const { store } = call;
    const { days } = input;
    const { allowance } = store.ruleset;
    const group = nextGroup(call, input.characters);
    const place = settlePlace(store, input.place);
    const until = call.cursor[1] ?? passDays(store, days, group.waiting);
    const changes: Change[] = [];
    const open = openingOf(store, changes);
    const grants = group.characters.map((character) => {
      const sheet = open(character.sheet);
      const left = allowance.grant({ days, inTown: place.town !== undefined, sheet });
      const journey = place.hex === undefined ? character.journey : undefined;
      const at = { hex: character.place.hex, ...place };
      save(call, {
        ...character,
        sheet,
        place: at,
        journey,
        downtime: true,
        left,
        granted: left,
        until,
        today: undefined,
      });
      return { by: sheet.name, text: `${capitalised(allowance.unit)}: ${left}` };
    });
    const [first] = grants;
    const even = grants.every(({ text }) => text === first?.text);
    const each = even && first ? ` ${first.text}${grants.length > 1 ? " each" : ""}.` : "";
    const placeMatters = allowance.perDay?.town !== allowance.perDay?.road;
    const where = input.place || placeMatters ? ` ${describePlace(place)}` : "";
    const line: Line = {
      kind: "downtime",
      title: "Downtime",
      summary: `${counted(days, "day")} of downtime${where} for ${group.names}.${each}`,
      changes: even ? changes : [...changes, ...grants],
      time: { days },
    };
    return recordGroup(call, group, line, until);
  },
});

export const endDowntime = operation({
  who: "gm",
  route: "POST /downtime/end",
  summary: "End downtime, and with it any unspent allowance",
  answer: "Its entry.",
  input: z.strictObject({ characters: everyoneField }),
  example: {},
  run(call, input) {
    const group = nextGroup(call, input.characters);
    for (const character of group.characters) save(call, { ...character, downtime: false, left: 0, granted: 0 });
    const summary = `Downtime ends for ${group.names}.`;
    return recordGroup(call, group, { kind: "downtime", title: "End of downtime", summary });
  },
});

export const move = operation({
  who: "gm",
  route: "POST /place",
  summary: "Put characters somewhere, ending any journey and leaving their allowance as it is",
  answer: "Its entry.",
  input: z.strictObject({ place: placeField, characters: everyoneField }),
  example: { place: { hex: "0305" } },
  run(call, input) {
    const group = nextGroup(call, input.characters);
    const place = settlePlace(call.store, input.place);
    for (const character of group.characters) save(call, { ...character, place, journey: undefined });
    const summary = `Now ${describePlace(place)}: ${group.names}.`;
    return recordGroup(call, group, { kind: "place", title: "Moved", summary });
  },
});
