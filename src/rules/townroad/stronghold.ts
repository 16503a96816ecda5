import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { didYouMean, hasNamed } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import { type Activity, declareFor, type Plan } from "../../engine/run/activity.ts";
import type { ValuesOf } from "../../engine/run/rulings.ts";
import { clipped, quoted } from "../../engine/words.ts";
import { openProject } from "../common/projects.ts";
import { idOf, withoutProse } from "../custom/definition.ts";
import { skillOptions } from "./checks.ts";
import { type customRulings, custom as gmActivities } from "./custom.ts";
import { type House, inTown, isHere, type TownOptions, townOptions } from "./kit.ts";
import { advanced, saveProgress } from "./projects.ts";
import type { TownProject, TownRoad } from "./sheet.ts";

interface Visit extends Plan {
  readonly stronghold: string;
  readonly service: string;
  readonly custom?: Activity;
  readonly customPlan?: Plan;
  /** The periods put toward a service that takes several. */
  readonly stint?: TownProject;
}

/** A service that is a custom activity may be named by its title or its id, on the sheet and in the request. */
function visitFor(owner: TownRoad, spellings: readonly [string, ...string[]], where: TownOptions): Visit | Refusal {
  const { strongholds } = owner;
  if (strongholds.length === 0) return refuse("no-stronghold", `${owner.name} has no stronghold.`);
  const offering = strongholds.flatMap((hold) => {
    const service = hold.services.find((offered) => hasNamed(spellings, offered));
    return service === undefined ? [] : { hold, service };
  });
  const here = offering.find(({ hold }) => isHere(hold, where));
  if (here) return { stronghold: here.hold.name, service: here.service };
  const [away] = offering;
  if (away) {
    const instead = where.town === undefined ? "and no town was given" : `not in ${where.town}`;
    return refuse("wrong-town", `${away.hold.name} is${inTown(away.hold)}, ${instead}.`, "town");
  }
  const advice = didYouMean(
    spellings[0],
    strongholds.flatMap(({ services }) => services),
  );
  return refuse(
    "unknown-service",
    `No stronghold of ${owner.name}'s offers ${quoted(spellings[0])}.${advice}`,
    "service",
  );
}

export const stronghold = declareFor<TownRoad, House & ValuesOf<typeof customRulings>>()({
  id: "stronghold",
  title: "Use a stronghold",
  summary: "Use one of a stronghold's services, in its own town.",
  rules: [
    "The character must be in the stronghold's town, and uses one of the `services` that the sheet lists for it. A service named after a custom activity runs that activity, with its requirements, cost, dice and outcomes. If that activity takes several periods, it becomes a project, and each use adds one period. It is paid for and rolled in the last of them. Any other service is only noted in the log.",
  ],
  outcomes: ["used", "progress"],
  place: "town",
  spends: 1,
  options: z.strictObject({
    service: name.meta({ title: "Service", description: "One that the stronghold offers." }),
    project: name.optional().meta({
      title: "Project",
      description: "For a service that works toward a goal. Default: the service's title.",
      control: "sheet:projects",
      advanced: true,
    }),
    ...townOptions,
    ...skillOptions,
  }),
  main: "service",
  example: { service: "Library", town: "Fallow", townLevel: 3 },

  quote(scene): Visit | Refusal {
    const { actor, house, options } = scene;
    const custom = gmActivities.activities(house).find(({ id, title }) => hasNamed([id, title], options.service));
    const visit = visitFor(actor, custom ? [options.service, custom.id, custom.title] : [options.service], options);
    if (visit instanceof Refusal || !custom) return visit;
    const customPlan = custom.quote?.(scene) ?? {};
    if (customPlan instanceof Refusal) return customPlan;
    const { spends: goal = 0 } = custom;
    // A formula decides its own periods. Any other service takes one at each visit.
    const fullPlan = { ...customPlan, ...visit, custom, customPlan, spends: goal === 1 ? customPlan.spends : 1 };
    if (goal <= 1) return fullPlan;
    const called = clipped(`${custom.title} at ${visit.stronghold}`, LIMITS.name);
    const stint = openProject(actor, called, "stronghold", "service") ?? {
      name: called,
      progress: 0,
      goal,
      activity: "stronghold",
    };
    if (stint instanceof Refusal) return stint;
    return advanced(stint, 1).finished ? { ...fullPlan, stint } : { ...visit, custom, stint, secret: custom.secret };
  },

  resolve(play, { stronghold: hold, service, custom, customPlan = {}, stint }) {
    const details = { stronghold: hold, service };
    if (!custom) {
      const summary = `${play.actor.name} makes use of ${hold}${inTown(play.options)}: ${service}.`;
      return { outcome: "used", effects: [], tell: () => ({ summary, details }) };
    }
    const state = stint && advanced(stint, 1);
    const worked = stint && state ? [saveProgress(play.actor, stint, state)] : [];
    if (state && !state.finished) {
      const { progress, goal } = state;
      const summary = `At ${hold}, ${play.actor.name} works on ${service}: ${progress} of ${goal} periods.`;
      const told = { summary, details: { ...details, activity: custom.id, progress, goal } };
      return { outcome: "progress", effects: worked, tell: () => told };
    }
    const resolution = custom.resolve(play, customPlan);
    return {
      ...resolution,
      effects: [...worked, ...resolution.effects],
      tell() {
        const told = resolution.tell();
        return {
          ...told,
          summary: `At ${hold}, ${told.summary}`,
          details: { ...told.details, ...details, activity: custom.id },
        };
      },
    };
  },

  slim({ options, houseRules }, { activity }) {
    const activities = houseRules.activities?.filter((definition) => idOf(definition) === activity).map(withoutProse);
    return { options, houseRules: activities ? { ...houseRules, activities } : houseRules };
  },
});
