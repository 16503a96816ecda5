import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Activity, Plan } from "../../engine/run/activity.ts";
import { type Ruling, ruling } from "../../engine/run/rulings.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { copper } from "../../engine/sheet/money.ts";
import { clipped } from "../../engine/words.ts";
import { Rule } from "./attempt.ts";
import { type Definition, idOf, type Kit } from "./definition.ts";
import { CUSTOM_LIMITS } from "./limits.ts";
import { unmet } from "./requirements.ts";
import { definitionsOf } from "./schema.ts";
import { type Work, workOn } from "./stages.ts";
import { paragraphsOf } from "./wording.ts";

const projectOption = {
  project: name.optional().meta({
    title: "Project",
    description: "Name it to start one, and again to go on with it. Default: the activity's title.",
    control: "sheet:projects",
  }),
};

function compile(definition: Definition, kit: Kit, options: z.ZodObject): Activity {
  const { title, summary, description, place = kit.places[0], spends = 1, stages = [] } = definition;
  const id = idOf(definition);
  const cost = copper(definition.cost ?? 0);
  // Most requests run one of a GM's many activities, so the others' rules are never worked out.
  let known: Rule | undefined;
  const rule = (): Rule => (known ??= new Rule(definition, kit));
  return {
    id,
    title,
    summary: summary ?? clipped(description ?? "An activity of the GM's own.", CUSTOM_LIMITS.summary),
    get rules(): string[] {
      return paragraphsOf(definition, kit, rule().rollsAdvance);
    },
    get outcomes(): string[] {
      return [...new Set([...rule().outcomes, ...(stages.length > 0 ? ["finished"] : [])])];
    },
    place,
    spends,
    options,
    main: stages.length > 0 ? "project" : undefined,
    example: {},

    quote({ actor, options: { project = title } }): Plan | Refusal {
      const refusal = unmet(definition, kit, actor, () => rule().rested(actor).rations);
      if (refusal || stages.length === 0) return refusal ?? { cost };
      const work = workOn(actor, project as string, id, stages);
      return work instanceof Refusal ? work : { cost, project: work.name, work };
    },
    resolve: (play, { work }) => rule().attempt(play, work as Work | undefined),
    slim: ({ options, houseRules }) => ({
      options,
      houseRules: { ...houseRules, activities: [{ ...definition, summary: undefined, description: undefined }] },
    }),
  };
}

export interface Custom {
  readonly customRulings: { readonly activities: Ruling<Definition[]> };
  extras(house: { readonly activities: readonly Definition[] }): readonly Activity[];
}

/** Gives a rule set the house rule `activities`, and the activities that it declares. */
export function customActivities<S extends Character, O, H>(own: Kit<S, O, H>): Custom {
  const kit = own as unknown as Kit;
  // Made once, at start-up: a schema costs far more to build than to use.
  const options = [{}, kit.checkOptions].map((checks) =>
    [{}, projectOption].map((project) => z.strictObject({ ...project, ...kit.options, ...checks })),
  );
  const compiled = new WeakMap<Definition, Activity>();
  const activityOf = (definition: Definition): Activity => {
    const { rolls = [], stages = [] } = definition;
    const schema = options[Number(rolls.some(({ dice }) => dice === undefined))]?.[Number(stages.length > 0)];
    const activity = compiled.get(definition) ?? compile(definition, kit, schema as z.ZodObject);
    compiled.set(definition, activity);
    return activity;
  };
  return {
    customRulings: { activities: ruling("", "Custom activities", definitionsOf(kit), []) },
    extras: ({ activities }) => activities.map(activityOf),
  };
}
