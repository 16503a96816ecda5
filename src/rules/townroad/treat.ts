import * as z from "zod";
import { integer, name } from "../../engine/input/fields.ts";
import { didYouMean, findNamed, hasNamed, sameName } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { drop } from "../../engine/sheet/effects.ts";
import { capitalised, listed, quoted } from "../../engine/words.ts";
import { findMember } from "../common/members.ts";
import { openProject } from "../common/projects.ts";
import { describeGrade, gradedCheck, skillOptions } from "./checks.ts";
import { EXHAUSTED, isAilment, treatmentOf } from "./conditions.ts";
import { byDegree } from "./degrees.ts";
import { activity } from "./kit.ts";
import { advanced, saveProgress } from "./projects.ts";
import { careSkill, type TownRoad } from "./sheet.ts";

function ailmentOf(patient: TownRoad, named: string | undefined): string | Refusal {
  const ailments = patient.conditions.filter(isAilment);
  if (named !== undefined) {
    const detail = `${patient.name} has no ailment ${quoted(named)}.`;
    return findNamed(ailments, named) ?? refuse("not-held", detail + didYouMean(named, ailments), "condition");
  }
  const [first, second] = ailments;
  if (first === undefined) return refuse("not-held", `${patient.name} has nothing to treat.`, "condition");
  if (second === undefined) return first;
  return refuse("which-condition", `Say which to treat: ${listed(ailments.slice(0, 10), "or")}.`, "condition");
}

export const treat = activity({
  id: "treat",
  title: "Treat",
  summary: "Tend an ally's disease or injury, or mend a device, until the condition ends.",
  rules: [
    "Medicine treats an ally's disease or injury, and Repair a device or a construct. Only the healer, who is the party's first member, spends the period. A weak, moderate or strong success adds 1, 2 or 3† progress, and the condition ends at 3†.",
    "Progress is a project on the patient's sheet, so several healers can add to it. For a device, or anyone else without a sheet, it is on the healer's. `exhausted` can always be treated. For any other condition, the GM decides.",
  ],
  outcomes: ["failure", "progress", "cured"],
  who: "actor-for-others",
  place: "road",
  spends: 1,
  options: z.strictObject({
    patient: name.optional().meta({
      title: "Patient",
      description: "Who or what is treated. Default: the party's second member, else the healer.",
      control: "member",
    }),
    condition: name
      .optional()
      .meta({ title: "Condition", introducedBy: ["for"], description: "Default: the patient's only one." }),
    skill: careSkill.optional().meta({ title: "Skill", description: "Medicine, the default, or Repair for a device." }),
    ...skillOptions,
  }),
  main: "patient",
  example: { patient: "Torvald", condition: "Marsh fever" },
  rulings: {
    treatProgress: ruling("†", "Progress of a treatment, by degree", byDegree(integer(0, 1_000)), {
      failure: 0,
      weak: 1,
      moderate: 2,
      strong: 3,
    }),
    treatGoal: ruling("†", "Progress that ends a condition", integer(1, 1_000), 3),
  },

  quote({ actor, party, house, options }) {
    const member = options.patient === undefined ? (party[1] ?? actor) : findMember(party, options.patient, "patient");
    const patient = member instanceof Refusal ? undefined : member;
    const condition = patient ? ailmentOf(patient, options.condition) : (options.condition ?? "harm");
    if (condition instanceof Refusal) return condition;
    const title = treatmentOf(patient ? condition : `${options.patient}: ${condition}`);
    // Among companions, a name that fits none of them is more likely a typo than a stranger.
    const isTypo = party.length > 1 && options.skill !== "repair" && !hasNamed(actor.projects, title);
    if (member instanceof Refusal && isTypo) return member;
    const open = openProject(patient ?? actor, title, "treat", "condition");
    if (open instanceof Refusal) return open;
    const skill = options.skill ?? open?.skill ?? "medicine";
    const course = open ?? { name: title, progress: 0, goal: house.treatGoal, activity: "treat", skill };
    // Only the GM knows whether a condition that no rule gave can be treated. An open project shows that they agreed.
    const isDoubtful = patient !== undefined && !open && !sameName(condition, EXHAUSTED);
    return { patient, condition, course, skill, claims: isDoubtful ? [`that treatment can end ${condition}`] : [] };
  },

  resolve(play, { patient, condition, course, skill }) {
    const { actor, house, options } = play;
    const grade = gradedCheck(play, { skill: capitalised(skill) });
    const gain = house.treatProgress[grade.degree];
    const state = advanced(course, gain);
    const { finished, progress, goal } = state;
    const effects = finished || gain > 0 ? [saveProgress(patient ?? actor, course, state)] : [];
    if (finished && patient) effects.push(drop(patient, "conditions", condition));
    return {
      outcome: finished ? "cured" : gain > 0 ? "progress" : "failure",
      finished,
      effects,
      measures: { progress: progress - course.progress },
      tell() {
        const care = `${actor.name} treats ${patient?.name ?? options.patient} for ${condition} (${describeGrade(grade)})`;
        return {
          summary: `${care}: ${finished ? "it is over" : `${progress} of ${goal}`}.`,
          details: { degree: grade.degree, progress, goal },
        };
      },
    };
  },
});
