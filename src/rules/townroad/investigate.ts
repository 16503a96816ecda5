import * as z from "zod";
import { name, text } from "../../engine/input/fields.ts";
import { hasNamed } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import { drop } from "../../engine/sheet/effects.ts";
import { capitalised } from "../../engine/words.ts";
import { skillOptions } from "./checks.ts";
import { availability, contactOption, findContact, isAvailable, recordHelp } from "./contacts.ts";
import { DEGREES } from "./degrees.ts";
import { inquire } from "./findings.ts";
import { activity, townOptions } from "./kit.ts";
import type { TownContact } from "./sheet.ts";

/** How a restricted source is reached. */
type WayIn = { readonly through?: TownContact; readonly access?: string };

export const investigate = activity({
  id: "investigate",
  title: "Investigate",
  summary: "Ask around or search the records for three findings, not all of them true.",
  rules: [
    "This works as `research` does, with Research for written sources or Socialize for people. A `restricted` source needs `access` to it, or an available contact. If that contact turns out not to be available, the period is lost.",
  ],
  outcomes: [...DEGREES, "unavailable"],
  place: "town",
  spends: 1,
  findings: true,
  options: z.strictObject({
    topic: text.optional().meta({ title: "Topic", description: "What is looked into." }),
    source: name.optional().meta({ title: "Source", description: "Where, or from whom.", control: "sheet:access" }),
    skill: z.enum(["research", "socialize"]).default("research").meta({
      title: "Skill",
      description: "Research suits written sources, Socialize people.",
    }),
    restricted: z.boolean().default(false).meta({
      title: "Restricted",
      description: "The source needs access, or a contact.",
      gm: true,
      advanced: true,
    }),
    contact: contactOption("Who can open a restricted source.").optional().meta({ advanced: true }),
    availability,
    ...townOptions,
    ...skillOptions,
  }),
  main: "topic",
  example: { topic: "the missing tax collector", source: "The town archive", town: "Fallow", townLevel: 3 },

  quote({ actor, options }): WayIn | Refusal {
    const { source, restricted } = options;
    const through = options.contact === undefined ? undefined : findContact(actor, options.contact);
    if (through instanceof Refusal) return through;
    if (!restricted) return {};
    if (source !== undefined && hasNamed(actor.access, source)) return { access: source };
    if (through && options.availability !== "no") return { through };
    const lack = `${actor.name} has no access to it and ${through ? `${through.name} is not available` : "names no contact"}`;
    return refuse("no-access", `${source ?? "The source"} is restricted, and ${lack}.`, "contact");
  },

  resolve(play, { through, access }) {
    const { actor, house } = play;
    const { topic = "a matter", source, skill } = play.options;
    if (through && !isAvailable(play, through)) {
      const summary = `${actor.name} cannot reach ${through.name}, so ${source ?? "the source"} stays closed.`;
      return { outcome: "unavailable", effects: [], tell: () => ({ summary }) };
    }
    const effects = through ? recordHelp(actor, through) : [];
    if (access && !house.accessLasts) effects.push(drop(actor, "access", access));
    return inquire(play, capitalised(skill), `investigates ${topic}${source ? ` (${source})` : ""}`, effects);
  },
});
