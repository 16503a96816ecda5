import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Activity, Options, Scene } from "../../engine/run/activity.ts";
import type { House, HouseRules } from "../../engine/run/ruleset.ts";
import { type Ruling, ruling } from "../../engine/run/rulings.ts";
import { countersOf } from "../../engine/sheet/amounts.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { type Counter, countersField } from "../../engine/sheet/counters.ts";
import { type Copper, split } from "../../engine/sheet/money.ts";
import { clipped } from "../../engine/words.ts";
import type { Adapter } from "./adapter.ts";
import { type AttemptPlan, resolveAttempt } from "./attempt.ts";
import { type Definition, idOf, withoutProse } from "./definition.ts";
import { diceIn, expressionOf, namesIn } from "./expression.ts";
import { type Fault, firstFault } from "./faults/fault.ts";
import { namesTaken, unknownName } from "./faults/names.ts";
import { exampleFor, keyOf, optionsFor } from "./inputs.ts";
import { CUSTOM_LIMITS } from "./limits.ts";
import { unmet } from "./requirements.ts";
import { Rule } from "./rule.ts";
import { definitionsOf } from "./schema.ts";
import { isScoreName, Scope } from "./scope.ts";
import { workOn } from "./stages.ts";
import { openParagraphsOf, outcomeOf, paragraphsOf } from "./wording.ts";

const projectOption = {
  project: name.optional().meta({
    title: "Project",
    description: "The name of a new project, or of one to continue. Default: the activity's title.",
    control: "sheet:projects",
  }),
};

function optionsOf({ rolls = [], stages = [], inputs = [] }: Definition, adapter: Adapter): z.ZodObject {
  return z.strictObject({
    ...(stages.length > 0 && projectOption),
    ...optionsFor(inputs),
    ...adapter.options,
    ...(rolls.some(({ dice }) => dice === undefined) && adapter.checkOptions),
  });
}

function quoteAttempt(rule: Rule, scene: Scene): AttemptPlan | Refusal {
  const { definition, adapter } = rule;
  const { title, group, secret, cost = 0, spends = 1, stages = [], inputs = [] } = definition;
  const { actor, house, options } = scene;
  const party = group ? scene.party : [actor];
  if (party.length > CUSTOM_LIMITS.members) {
    return refuse("party-too-large", `At most ${CUSTOM_LIMITS.members} can take part in ${title}.`);
  }
  const scope = new Scope(rule, scene);
  // When a stronghold's service runs the activity, no inputs are asked for.
  const absent = inputs.find((input) => scope.given(input) === undefined);
  if (absent) return refuse("missing-input", `${title} needs its ${absent.name}, so do it as an activity of its own.`);
  for (const who of group === "each" ? party : [actor]) {
    const refusal = unmet(rule, who, house);
    if (refusal) return refusal;
  }

  const costFor = (who: Character): Copper => Math.max(new Scope(rule, { ...scene, actor: who }).money(cost).sum, 0);
  const plan = {
    secret,
    cost: group === "each" ? party.map(costFor) : split(costFor(actor), party.length),
    spends: typeof spends === "number" ? spends : Math.min(Math.max(scope.count("Time", spends), 1), adapter.maxSpent),
  };
  if (stages.length === 0) return plan;
  const work = workOn(actor, String(options.project ?? title), idOf(definition), stages, scope);
  return work instanceof Refusal ? work : { ...plan, project: work.name, work };
}

/** If `time.days` is known before the rolls and the activity has no `spends`, those days become its `spends`. */
function withDaysSpent(definition: Definition, adapter: Adapter): Definition {
  const { spends, time: { days, ...shorter } = {} } = definition;
  if (spends !== undefined || days === undefined) return definition;
  const expression = expressionOf(days);
  if (diceIn(expression) > 0 || namesIn(expression).some(isScoreName)) return definition;
  return {
    ...definition,
    spends: expression.formula ? days : Math.min(expression.factor, adapter.maxSpent),
    time: shorter,
  };
}

/** A request runs one of a GM's many activities, so each one's rule and options are worked out only when asked for. */
function activityOf(written: Definition, adapter: Adapter, house: House): Activity {
  const definition = adapter.days?.areSpent(house) ? withDaysSpent(written, adapter) : written;
  const { title, summary, description, place = adapter.places[0], spends = 1, stages = [], inputs = [] } = definition;
  let [knownRule, knownOptions]: [Rule?, z.ZodObject?] = [];
  const rule = (): Rule => (knownRule ??= new Rule(definition, adapter));
  const firstInput = inputs.find(({ gm }) => !gm);
  return {
    id: idOf(definition),
    title,
    summary: summary ?? clipped(description ?? "An activity of the GM's own.", CUSTOM_LIMITS.summary),
    get rules(): string[] {
      return paragraphsOf(rule());
    },
    get openRules(): string[] {
      return openParagraphsOf(rule());
    },
    get outcomes(): string[] {
      const ofRows = rule().rows.map((row) => outcomeOf(rule(), row));
      return [...new Set([...ofRows, ...(stages.length > 0 ? ["finished"] : [])])];
    },
    get options(): z.ZodObject {
      knownOptions ??= optionsOf(definition, adapter);
      return knownOptions;
    },
    get example(): Options {
      return exampleFor(inputs);
    },
    who: definition.group ? "party" : undefined,
    place,
    secret: definition.secret,
    spends: typeof spends === "number" ? spends : 1,
    main: stages.length > 0 ? "project" : firstInput && keyOf(firstInput),

    quote: (scene) => quoteAttempt(rule(), scene),
    resolve: (play, plan: AttemptPlan) => resolveAttempt(rule(), play, plan),
    slim: ({ options, houseRules }) => ({
      options,
      houseRules: { ...houseRules, activities: [withoutProse(written)] },
    }),
  };
}

interface CustomRules extends HouseRules {
  readonly activities: readonly Definition[];
}

export interface Custom {
  readonly customRulings: { readonly counters: Ruling<Counter[]>; readonly activities: Ruling<Definition[]> };
  readonly custom: {
    readonly houseRule: "activities";
    activities(house: CustomRules): readonly Activity[];
    unknownName(house: CustomRules): Fault | undefined;
  };
}

/** Gives a rule set the house rules `counters` and `activities`, and the activities that the GM declares there. */
export function customActivities<S extends Character, O extends Options, H extends House>(
  typed: Adapter<S, O, H>,
): Custom {
  const adapter: Adapter = typed;
  return {
    customRulings: {
      counters: ruling("", "Counters, such as Renown or Stress", countersField(namesTaken(adapter)), []),
      activities: ruling("", "Custom activities", definitionsOf(adapter), []),
    },
    custom: {
      houseRule: "activities",
      activities: (house) => house.activities.map((definition) => activityOf(definition, adapter, house)),
      unknownName: (house) => firstFault(house.activities, [], (each) => unknownName(each, adapter, countersOf(house))),
    },
  };
}
