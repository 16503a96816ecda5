import * as z from "zod";
import { integer, modifier, name } from "../../engine/input/fields.ts";
import { didYouMean, hasNamed, hasSameName, keyFor } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { addAt, type Effect, put } from "../../engine/sheet/effects.ts";
import { quoted } from "../../engine/words.ts";
import { openProject } from "../common/projects.ts";
import { countsAsSeveral, tradeRulings } from "./competencies.ts";
import { findContact, recordHelp } from "./contacts.ts";
import { activity, inTown, isHere, type TownOptions, townOptions } from "./kit.ts";
import { advanced, saveProgress } from "./projects.ts";
import { type TownRoad, TRAININGS } from "./sheet.ts";

const periods = integer(1, 100_000);

interface Lesson extends TownOptions {
  readonly name: string;
  readonly trainer?: string;
}

interface Teacher {
  readonly name: string;
  readonly effects: readonly Effect[];
}

function teacherOf(pupil: TownRoad, lesson: Lesson): Teacher | Refusal {
  const { trainer: named } = lesson;
  const wanted = named ?? lesson.name;
  const fitting = pupil.trainers.filter((one) => hasNamed([one, one.subject ?? one], wanted));
  // Whether a subject spans the lesson is the GM's call, so any trainer in town will do.
  const candidates = named === undefined ? [...fitting, ...pupil.trainers] : fitting;
  const trainer = candidates.find((one) => isHere(one, lesson));
  if (trainer) return { name: trainer.name, effects: [] };
  const contact = named !== undefined && hasNamed(pupil.contacts, named) && findContact(pupil, named, "trainer");
  if (contact instanceof Refusal) return contact;
  if (contact) return { name: contact.name, effects: recordHelp(pupil, contact) };

  const [away] = candidates;
  const lack = away
    ? `${away.name} teaches${inTown(away)}, ${lesson.town ? `not in ${lesson.town}` : "and no town was given"}.`
    : named === undefined
      ? "Find a trainer first, or name a contact."
      : `There is no trainer or contact ${quoted(named)}.${didYouMean(named, [...pupil.trainers, ...pupil.contacts])}`;
  return refuse("no-trainer", `${pupil.name} needs a trainer in this town. ${lack}`, "trainer");
}

export const train = activity({
  id: "train",
  title: "Train",
  summary: "Work toward a competency, a weapon or a skill, over many periods.",
  rules: [
    "The first period needs a trainer in this town, or a contact named as `trainer`. Later periods need neither†. The GM decides whether a trainer's subject covers the lesson.",
    "A competency takes 50 periods, not necessarily in a row. A weapon takes 50†, and is also added to `competencies`. A skill takes 100†, and then becomes trained and gains +5†.",
  ],
  outcomes: ["progress", "finished"],
  place: "town",
  spends: 1,
  options: z.strictObject({
    name: name.meta({
      title: "Lesson",
      description: "What is learned, or the project to go on with.",
      control: "sheet:projects",
    }),
    kind: z
      .enum(TRAININGS)
      .default("competency")
      .meta({ title: "Kind", description: "It can't be changed after the first period." }),
    trainer: name.optional().meta({
      title: "Trainer",
      description: "A trainer, their subject, or a contact. Default: a trainer in this town.",
      control: "sheet:trainers",
      introducedBy: ["from", "with", "under"],
    }),
    ...townOptions,
  }),
  main: "name",
  example: { name: "Gambling", town: "Fallow", townLevel: 3 },
  rulings: {
    trainWeaponPeriods: ruling("†", "Periods to train with a weapon", periods, 50),
    trainSkillPeriods: ruling("†", "Periods to train a skill", periods, 100),
    trainSkillBonus: ruling("†", "What training adds to a skill", modifier, 5),
    trainAlone: ruling("†", "Going on with training needs no trainer", z.boolean(), true),
    ...tradeRulings,
  },

  quote({ actor, house, options }) {
    const open = openProject(actor, options.name, "train", "name");
    if (open instanceof Refusal) return open;
    const kind = open?.kind ?? options.kind;
    if (!open && hasSameName(kind === "skill" ? actor.trained : actor.competencies, options.name)) {
      return refuse("already-known", `${actor.name} is already trained in ${options.name}.`, "name");
    }
    const teacher = open && house.trainAlone ? undefined : teacherOf(actor, options);
    if (teacher instanceof Refusal) return teacher;
    if (open) return { course: open, kind, teacher };
    const goal = kind === "skill" ? house.trainSkillPeriods : kind === "weapon" ? house.trainWeaponPeriods : 50;
    const several = kind !== "skill" && countsAsSeveral(options.name, house.workTrades);
    const claims = several ? [`${options.name} as one competency, though it counts as several`] : [];
    return { course: { name: options.name, progress: 0, goal, activity: "train", kind }, kind, teacher, claims };
  },

  resolve({ actor, house }, { course, kind, teacher }) {
    const state = advanced(course, 1);
    const { finished, progress, goal } = state;
    const effects = [...(teacher?.effects ?? []), saveProgress(actor, course, state)];
    if (finished && kind !== "skill") effects.push(put(actor, "competencies", course.name));
    if (finished && kind === "skill" && !hasSameName(actor.trained, course)) {
      effects.push(
        put(actor, "trained", course.name),
        addAt(actor, "skills", keyFor(actor.skills, course.name), house.trainSkillBonus),
      );
    }
    return {
      outcome: finished ? "finished" : "progress",
      finished,
      effects,
      tell: () => ({
        summary: finished
          ? `${actor.name} completes the training in ${course.name}.`
          : `${actor.name} trains in ${course.name}${teacher ? ` under ${teacher.name}` : ""}: ${progress} of ${goal} periods.`,
        details: { progress, goal },
      }),
    };
  },
});
