import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { hasSameName, keyFor, lookUp } from "../../engine/names.ts";
import { refuse } from "../../engine/refusal.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { put, setAt } from "../../engine/sheet/effects.ts";
import { Checks, luckyCheckOptions } from "./checks.ts";
import { activity } from "./kit.ts";
import { dc as dcField } from "./sheet.ts";

export const FIRST_DC = 18;

export const learn = activity({
  id: "learn",
  title: "Learn a skill",
  summary: "Study a side skill, such as a language: INT at DC 18, and easier after each failure.",
  rules: [
    "A side skill opens a new action or gives advantage on some checks. It needs an able and willing instructor, and it can't be a talent that is unique to a class or ancestry. The GM decides both.",
    "An INT check at DC 18 adds the skill to `skills`. Each failure lowers the DC of the next try at that skill by one step‡, but not below 9†. The DC stays lowered even if the character tries another skill in between†.",
  ],
  outcomes: ["success", "failure"],
  place: "downtime",
  spends: 1,
  options: z.strictObject({
    skill: name.meta({ title: "Skill", description: "What is studied.", control: "sheet:learning" }),
    instructor: z
      .union([name, z.boolean()])
      .optional()
      .meta({
        title: "Instructor",
        description: "Who teaches it.",
        introducedBy: ["from", "with", "under"],
        control: "sheet:contacts",
      }),
    ...luckyCheckOptions,
  }),
  main: "skill",
  example: { skill: "Elvish" },
  rulings: {
    learnLowestDc: ruling("†", "Lowest DC that failures at learning reach", dcField, 9),
    learnDcKeeps: ruling("†", "A DC stays lowered after trying another skill", z.boolean(), true),
  },

  quote({ actor, options: { skill, instructor } }) {
    if (instructor === false) return refuse("no-instructor", `Learning ${skill} takes an instructor.`, "instructor");
    if (hasSameName(actor.skills, skill))
      return refuse("already-known", `${actor.name} already knows ${skill}.`, "skill");
    return { dc: lookUp(actor.learning, skill) ?? FIRST_DC };
  },

  resolve(play, { dc }) {
    const { actor, house } = play;
    const { skill, instructor } = play.options;
    const key = keyFor(actor.learning, skill);
    const checks = new Checks(play);
    const { success, total } = checks.make({ by: actor, ability: "int", dc });
    const lower = house.dcSteps.filter((step) => step < dc);
    const next = Math.min(dc, Math.max(house.learnLowestDc, ...lower));
    const lapsed = house.learnDcKeeps ? [] : Object.keys(actor.learning).filter((other) => other !== key);
    return {
      outcome: success ? "success" : "failure",
      finished: success,
      effects: [
        ...checks.effects,
        ...lapsed.map((other) => setAt(actor, "learning", other, undefined)),
        setAt(actor, "learning", key, success ? undefined : next),
        ...(success ? [put(actor, "skills", skill)] : []),
      ],
      tell() {
        const lesson = `${skill}${typeof instructor === "string" ? ` under ${instructor}` : ""} (${total} against DC ${dc})`;
        return success
          ? { summary: `${actor.name} learns ${lesson}.` }
          : {
              summary: `${actor.name} makes no headway in trying to learn ${lesson}. The next try is DC ${next}.`,
              details: { nextDc: next },
            };
      },
    };
  },
});
