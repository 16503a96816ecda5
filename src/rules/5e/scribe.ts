import * as z from "zod";
import { integer, name } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import { COPPER_IN, formatMoney } from "../../engine/sheet/money.ts";
import { clipped, grouped, listed } from "../../engine/words.ts";
import { openProject } from "../common/projects.ts";
import { activity, daysAtMost } from "./kit.ts";
import { isProficient } from "./proficiencies.ts";
import { resolveMaking, shiftOn } from "./work.ts";

/** By spell level, from cantrips up. */
const SCROLLS = [
  { days: 1, gp: 15 },
  { days: 1, gp: 25 },
  { days: 3, gp: 100 },
  { days: 5, gp: 150 },
  { days: 10, gp: 1_000 },
  { days: 25, gp: 1_500 },
  { days: 40, gp: 10_000 },
  { days: 50, gp: 12_500 },
  { days: 60, gp: 15_000 },
  { days: 120, gp: 50_000 },
];

const SKILLS_OF_A_SCRIBE = ["Arcana", "Calligrapher's Supplies"];

/** The scroll's name, from its spell or from the name of a scroll already begun. */
function scrollName(spell: string): string {
  return /^spell scroll \(/i.test(spell) ? spell : clipped(`Spell Scroll (${spell})`, LIMITS.name);
}

export const scribe = activity({
  id: "scribe",
  title: "Scribe a scroll",
  summary: "Write a Spell Scroll. The spell's level sets the days and the cost.",
  rules: [
    "It needs proficiency in Arcana or with Calligrapher's Supplies. The GM decides whether the spell is prepared and its material components are at hand. The days need not be in a row, and the cost is paid at the start. The scroll is worth twice that cost.",
    `From a cantrip (level 0) to level 9, it takes ${listed(SCROLLS.map(({ days }) => `${days}`))} days, and costs ${listed(SCROLLS.map(({ gp }) => grouped(gp)))} gp.`,
  ],
  outcomes: ["finished", "progress"],
  place: "downtime",
  spends: 1,
  options: z.strictObject({
    spell: name.meta({
      title: "Spell",
      description: "The spell to write down, or the scroll to continue.",
      control: "sheet:projects",
    }),
    level: integer(0, 9)
      .optional()
      .meta({ title: "Spell level", description: "0 for a cantrip. Needed to start a scroll." }),
    days: daysAtMost,
  }),
  main: "spell",
  example: { spell: "Web", level: 2 },

  quote(scene) {
    const { actor } = scene;
    const { spell, level } = scene.options;
    if (!SKILLS_OF_A_SCRIBE.some((skill) => isProficient(actor, skill))) {
      return refuse(
        "not-proficient",
        `This needs proficiency with ${listed(SKILLS_OF_A_SCRIBE, "or")}, which ${actor.name} lacks.`,
      );
    }
    const open = openProject(actor, scrollName(spell), "scribe", "spell");
    if (open) return open instanceof Refusal ? open : shiftOn(scene, open);
    const scroll = level === undefined ? undefined : SCROLLS[level];
    if (!scroll) return refuse("no-level", `Give the level of ${spell}, or 0 if it is a cantrip.`, "level");
    const materials = scroll.gp * COPPER_IN.gp;
    const item = { name: scrollName(spell), kind: "magic", level, cost: formatMoney(materials * 2) } as const;
    const shift = shiftOn(scene, { ...item, progress: 0, goal: scroll.days, activity: "scribe" });
    return { ...shift, materials, cost: materials, claims: [`${spell} as a prepared spell of level ${level}`] };
  },

  resolve: ({ actor }, plan) => resolveMaking({ actor }, plan),
});
