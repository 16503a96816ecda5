import * as z from "zod";
import { listOf, name, price } from "../../engine/input/fields.ts";
import { findNamed, hasSameName, indexOfSameName } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Scene } from "../../engine/run/activity.ts";
import { put } from "../../engine/sheet/effects.ts";
import { type Copper, copper, formatMoney } from "../../engine/sheet/money.ts";
import { appraise } from "../../engine/sheet/prices.ts";
import { listed, namesOf } from "../../engine/words.ts";
import { openProject } from "../common/projects.ts";
import { activity, type House } from "./kit.ts";
import { TOWNROAD_LIMITS } from "./limits.ts";
import { type Advance, advanced, saveProgress } from "./projects.ts";
import { level, type TownProject, type TownRoad } from "./sheet.ts";

const ritual = z.strictObject({
  name: name.meta({ title: "Ritual" }),
  level: level.optional().meta({ title: "Level", description: "Also its pages." }),
  cost: price.optional().meta({ title: "Component cost" }),
});

/** A ritual that is to be copied, with the ink still to pay for. */
interface Copy {
  readonly project: TownProject;
  readonly ink: Copper;
  readonly claims: readonly string[];
}

function copyOf(
  { actor, house, options }: Scene<TownRoad, { inkPaid: boolean }, House>,
  line: z.output<typeof ritual>,
): Copy | Refusal {
  const open = openProject(actor, line.name, "transcribe", "rituals");
  if (open instanceof Refusal) return open;
  if (open) return { project: open, ink: 0, claims: [] };
  const listedLevel = findNamed(house.prices, line)?.level;
  const goal = line.level ?? listedLevel;
  if (goal === undefined) return refuse("no-level", `Give the level of ${line.name}.`, "rituals");
  const project = { name: line.name, progress: 0, goal, activity: "transcribe" };
  if (options.inkPaid) return { project, ink: 0, claims: goal === listedLevel ? [] : [`${line.name} (level ${goal})`] };
  const priced = appraise(house.prices, { ...line, quantity: 1 }, "rituals");
  return priced instanceof Refusal ? priced : { project, ink: copper(priced.item.cost), claims: priced.claims };
}

/** The copies that one period reaches, in order, and how far it takes each. */
function write(copies: readonly Copy[], scribe: number): (Copy & { readonly state: Advance })[] {
  const written = [];
  let effort = scribe;
  for (const copy of copies) {
    if (effort <= 0) break;
    const perPage = copy.project.goal > scribe ? 2 : 1;
    const state = advanced(copy.project, effort / perPage);
    effort = state.finished ? effort - Math.max(state.goal - copy.project.progress, 0) * perPage : 0;
    written.push({ ...copy, state });
  }
  return written;
}

export const transcribe = activity({
  id: "transcribe",
  title: "Transcribe rituals",
  summary: "Copy rituals into your book, as many pages in a period as your level.",
  rules: [
    "It copies from a scroll or a book at hand. A ritual has as many pages as its level. In a period, a character writes as many pages as their level, and goes on to the next ritual when one is finished. A ritual above their level is written at half that pace. So a character of level 5 finishes a 3rd-level ritual and two pages of the next, and one of level 2 needs three periods for a 3rd-level ritual.",
    "Ink costs the ritual's component cost, once, when its first page is written, unless the ritual was bought at market price (`inkPaid`). A character trained in Arcana appraises found ink at sight.",
  ],
  outcomes: ["progress", "finished"],
  place: "road",
  spends: 1,
  options: z.strictObject({
    rituals: listOf(ritual, TOWNROAD_LIMITS.rituals).default([]).meta({
      title: "Rituals",
      description: "In the order of copying. Default: those already begun.",
    }),
    inkPaid: z.boolean().default(false).meta({
      title: "Ink paid",
      description: "They were bought at market price, which includes the ink.",
      gm: true,
      advanced: true,
    }),
  }),
  main: "rituals",
  example: { rituals: [{ name: "Lantern of Tongues", level: 2, cost: "10 gp" }] },

  quote(scene) {
    const { actor } = scene;
    const { rituals } = scene.options;
    const lines = rituals.length > 0 ? rituals : actor.projects.filter(({ activity }) => activity === "transcribe");
    if (lines.length === 0) return refuse("nothing-to-do", "Name a ritual to copy.", "rituals");
    const copies: Copy[] = [];
    for (const [place, line] of lines.entries()) {
      if (hasSameName(actor.rituals, line) || indexOfSameName(lines, line) < place) continue;
      const copy = copyOf(scene, line);
      if (copy instanceof Refusal) return copy;
      copies.push(copy);
    }
    if (copies.length === 0) {
      return refuse("already-known", `${actor.name} already has ${namesOf(lines)}.`, "rituals");
    }
    const written = write(copies, Math.max(actor.level, 1));
    return {
      written,
      finished: written.length === copies.length && written.every(({ state }) => state.finished),
      cost: written.reduce((sum, { ink }) => sum + ink, 0),
      claims: copies.flatMap(({ claims }) => claims),
    };
  },

  resolve: ({ actor }, { written, finished, cost }) => ({
    outcome: finished ? "finished" : "progress",
    finished,
    effects: written.flatMap(({ project, state }) => [
      saveProgress(actor, project, state),
      ...(state.finished ? [put(actor, "rituals", project.name)] : []),
    ]),
    tell() {
      const states = written.map(({ state }) => state);
      const deeds = states.map(({ name, progress, goal, finished: done }) =>
        done ? `finishes ${name}` : `has ${progress} of ${goal} pages of ${name}`,
      );
      if (cost > 0) deeds.unshift(`uses ${formatMoney(cost)} of ink`);
      return { summary: `${actor.name} ${listed(deeds)}.`, details: { rituals: states, inkCp: cost } };
    },
  }),
});
