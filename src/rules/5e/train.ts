import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { hasNamed, lookUp } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import { put } from "../../engine/sheet/effects.ts";
import { COPPER_IN } from "../../engine/sheet/money.ts";
import { openProject } from "../common/projects.ts";
import { TOOLS } from "./equipment.ts";
import { activity, daysAtMost } from "./kit.ts";
import { isProficient, SKILLS, saveNamed } from "./proficiencies.ts";
import type { FifthEdition } from "./sheet.ts";
import { resolveShift, shiftOn } from "./work.ts";

const DAYS = 250;

function kindOf(subject: string): "language" | "tool" {
  return hasNamed(TOOLS, subject) || /\b(?:tools?|kit|supplies|utensils|set|vehicles)\b/i.test(subject)
    ? "tool"
    : "language";
}

function checkSubject(who: FifthEdition, subject: string): Refusal | undefined {
  if (hasNamed(who.languages, subject) || isProficient(who, subject)) {
    return refuse("already-known", `${who.name} already knows ${subject}.`, "name");
  }
  if (lookUp(SKILLS, subject) === undefined && saveNamed(subject) === undefined) return undefined;
  return refuse("cannot-train", `Training teaches a language or a tool, and ${subject} is neither.`, "name");
}

export const train = activity({
  id: "train",
  title: "Train",
  summary: "Learn a language or a tool in 250 days, at 1 gp a day.",
  rules: [
    "It takes 250 days, which need not be in a row, and costs 1 gp a day besides the lifestyle. The GM decides whether there is a willing instructor. A tool is added to `proficiencies`, and a language to `languages`.",
  ],
  outcomes: ["finished", "progress"],
  place: "downtime",
  spends: 1,
  options: z.strictObject({
    name: name.meta({
      title: "Language or tool",
      description: "What is learned, or the project to continue.",
      control: "sheet:projects",
    }),
    days: daysAtMost,
    kind: z
      .enum(["language", "tool"])
      .optional()
      .meta({ title: "Kind", description: "Default: worked out from the name.", advanced: true }),
  }),
  main: "name",
  example: { name: "Elvish", days: 10 },

  quote(scene) {
    const { actor } = scene;
    const { name: subject, kind = kindOf(subject) } = scene.options;
    const open = checkSubject(actor, subject) ?? openProject(actor, subject, "train", "name");
    if (open instanceof Refusal) return open;
    const shift = shiftOn(scene, open ?? { name: subject, progress: 0, goal: DAYS, activity: "train", kind });
    const isUnknownTool = !open && kind === "tool" && !hasNamed(TOOLS, subject);
    return { ...shift, cost: shift.spends * COPPER_IN.gp, claims: isUnknownTool ? [`${subject} as a tool`] : [] };
  },

  resolve({ actor }, shift) {
    const { name: subject, kind = kindOf(subject) } = shift.work;
    return resolveShift({ actor }, shift, {
      effects: [put(actor, kind === "tool" ? "proficiencies" : "languages", subject)],
      result: `learns ${subject}`,
      paid: ["The lessons", shift.cost],
    });
  },
});
