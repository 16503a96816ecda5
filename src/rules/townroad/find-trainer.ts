import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { sameName } from "../../engine/names.ts";
import { refuse } from "../../engine/refusal.ts";
import { put } from "../../engine/sheet/effects.ts";
import { madeUpName } from "../common/new-contacts.ts";
import { activity, inTown, isHere, townOptions } from "./kit.ts";

export const findTrainer = activity({
  id: "find-trainer",
  title: "Find a trainer",
  summary: "Find someone in this town who teaches a subject.",
  rules: [
    "The character finds a trainer of a subject, which may cover several competencies. The trainer stays in that town, and never has to be found again.",
  ],
  outcomes: ["found"],
  place: "town",
  spends: 1,
  options: z.strictObject({
    subject: name.meta({ title: "Subject", description: "A broad field, such as languages or blades." }),
    ...townOptions,
  }),
  main: "subject",
  example: { subject: "Languages", town: "Fallow", townLevel: 3 },

  quote({ actor, options }) {
    const known = actor.trainers.find(
      (trainer) => sameName(trainer.subject ?? trainer, options.subject) && isHere(trainer, options),
    );
    if (!known) return {};
    const detail = `${actor.name} already knows ${known.name}, who teaches ${options.subject}${inTown(known)}.`;
    return refuse("already-known", detail, "subject");
  },

  resolve({ actor, options }) {
    const { subject, town } = options;
    const trainer = { name: madeUpName(actor.trainers, `${subject}${town}`), subject, ...(town && { town }) };
    return {
      outcome: "found",
      finished: true,
      effects: [put(actor, "trainers", trainer)],
      tell: () => ({
        summary: `${actor.name} finds ${trainer.name}, who teaches ${subject}${inTown(options)}.`,
        details: { trainer },
      }),
    };
  },
});
