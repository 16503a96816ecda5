import * as z from "zod";
import { ruling } from "../../engine/run/rulings.ts";
import { gainRations } from "../../engine/sheet/effects.ts";
import { counted } from "../../engine/words.ts";
import { describeGrade, gradedCheck, skillOptions } from "./checks.ts";
import { DEGREES } from "./degrees.ts";
import { activity } from "./kit.ts";
import { level } from "./sheet.ts";

const RATIONS = { failure: 0, weak: 0.5, moderate: 1, strong: 2 };

const terrainLevels = z.strictObject({
  lush: level.meta({ title: "Lush" }),
  ordinary: level.meta({ title: "Ordinary" }),
  sparse: level.meta({ title: "Sparse" }),
  barren: level.meta({ title: "Barren" }),
});

export const forage = activity({
  id: "forage",
  title: "Forage",
  summary: "Look for food with Survival: up to two rations.",
  rules: [
    "A Survival check finds 2 rations on a strong success, 1 on a moderate one and half a ration on a weak one. The terrain sets the level of the DCs†: `lush` 1, `ordinary` 4, `sparse` 8 and `barren` 14.",
  ],
  outcomes: DEGREES,
  place: "road",
  spends: 1,
  options: z.strictObject({
    terrain: terrainLevels.keyof().optional().meta({
      title: "Terrain",
      description: "How much the land offers. Without it, the character's level sets the DCs.",
      gm: true,
    }),
    ...skillOptions,
  }),
  main: "terrain",
  example: { terrain: "ordinary" },
  rulings: {
    forageLevels: ruling("†", "Level of each terrain for foraging", terrainLevels, {
      lush: 1,
      ordinary: 4,
      sparse: 8,
      barren: 14,
    }),
  },

  resolve(play) {
    const { actor, house, options } = play;
    const grade = gradedCheck(play, {
      skill: "Survival",
      level: options.terrain && house.forageLevels[options.terrain],
    });
    const rations = RATIONS[grade.degree];
    return {
      outcome: grade.degree,
      effects: rations > 0 ? [gainRations(actor, rations)] : [],
      measures: { rations },
      tell() {
        const found = rations >= 1 ? counted(rations, "ration") : rations > 0 ? "half a ration" : "nothing";
        return { summary: `${actor.name} forages and finds ${found} (${describeGrade(grade)}).`, details: { rations } };
      },
    };
  },
});
