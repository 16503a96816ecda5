import * as z from "zod";
import { hasNamed } from "../../engine/names.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { addAt, type Effect, gainRations, put } from "../../engine/sheet/effects.ts";
import { counted, listed } from "../../engine/words.ts";
import { describeGrade, gradedCheck, noteMissing, skillOptions } from "./checks.ts";
import { EXHAUSTED, HUNKERED } from "./conditions.ts";
import { byDegree } from "./degrees.ts";
import { activity } from "./kit.ts";
import type { TownRoad } from "./sheet.ts";

const toll = z.enum(["nothing", "ration", "surge", "exhaustion"]);
type Toll = z.output<typeof toll>;

const TOLLS: Record<Toll, { readonly words: string; effects(who: TownRoad): Effect[] }> = {
  nothing: { words: "keeps up", effects: () => [] },
  ration: { words: "eats an extra ration", effects: (who) => [gainRations(who, -1)] },
  surge: {
    words: "loses a surge",
    effects: (who) => [addAt(who, "surges", who.surges.temporary > 0 ? "temporary" : "current", -1)],
  },
  exhaustion: { words: "is exhausted", effects: (who) => [put(who, "conditions", EXHAUSTED)] },
};

/** Whoever cannot pay one toll pays the next. */
function payable(who: TownRoad, due: Toll): Toll {
  if (due === "ration" && who.rations < 1) return payable(who, "surge");
  return due === "surge" && who.surges.current + who.surges.temporary === 0 ? "exhaustion" : due;
}

export const forcedMarch = activity({
  id: "forced-march",
  title: "Forced march",
  summary: "The whole party covers half as much again, and each checks Endurance.",
  rules: [
    "The whole party must march together, and the day's distance grows by half. Each member checks Endurance†. A moderate or strong success costs nothing. A weak success costs an extra ration, or a surge if the character has no whole ration. A failure costs a surge. A character who must lose a surge and has none is `exhausted`.",
    "In foul `weather`, those who hunkered down in their last period have advantage.",
  ],
  outcomes: ["marched"],
  who: "party",
  together: true,
  place: "road",
  spends: 1,
  options: z.strictObject({
    miles: z.number().positive().max(10_000).optional().meta({
      title: "Miles",
      description: "The day's distance at the usual pace.",
    }),
    weather: z.boolean().default(false).meta({
      title: "Foul weather",
      description: "The checks are against the weather too, so having hunkered down helps.",
      gm: true,
      advanced: true,
    }),
    ...skillOptions,
  }),
  main: "miles",
  example: { miles: 24 },
  rulings: {
    marchTolls: ruling("†", "What a forced march costs, by degree", byDegree(toll), {
      failure: "surge",
      weak: "ration",
      moderate: "nothing",
      strong: "nothing",
    }),
  },

  resolve(play) {
    const { actor, party, house, options } = play;
    const marchers = party.map((who) => {
      const edge = options.weather && hasNamed(who.conditions, HUNKERED) ? "advantage" : "normal";
      const grade = gradedCheck(play, { by: who, skill: "Endurance", edge, aside: who !== actor, several: true });
      return { who, grade, paid: payable(who, house.marchTolls[grade.degree]) };
    });
    const own = marchers[0]?.paid;
    return {
      outcome: "marched",
      effects: marchers.flatMap(({ who, paid }) => TOLLS[paid].effects(who)),
      measures: {
        rations: own === "ration" ? -1 : 0,
        surges: own === "surge" ? -1 : 0,
        exhausted: own === "exhaustion" ? 1 : 0,
      },
      tell() {
        noteMissing(
          play,
          party.map((by) => ({ by, skill: "Endurance" })),
        );
        const miles = options.miles && Math.round(options.miles * 150) / 100;
        const distance = miles ? `${counted(miles, "mile")} instead of ${options.miles}` : "half as far again";
        const tolls = listed(marchers.map(({ who, paid }) => `${who.name} ${TOLLS[paid].words}`));
        return {
          summary: `A forced march goes ${distance}. ${tolls}.`,
          story: marchers.map(({ who, grade }) => `${who.name}: ${describeGrade(grade)}.`),
          details: {
            ...(miles !== undefined && { miles }),
            results: marchers.map(({ who, grade, paid }) => ({ by: who.name, degree: grade.degree, cost: paid })),
          },
        };
      },
    };
  },
});
