import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { orThrow, Refusal, refuse } from "../../engine/refusal.ts";
import type { Activity, Options, Scene } from "../../engine/run/activity.ts";
import type { House, HouseRules } from "../../engine/run/ruleset.ts";
import type { Ruling } from "../../engine/run/rulings.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { countersOf } from "../../engine/sheet/amounts.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { type Counter, countersField } from "../../engine/sheet/counters.ts";
import type { Copper } from "../../engine/sheet/money.ts";
import { split } from "../../engine/sheet/money.ts";
import { clipped } from "../../engine/words.ts";
import { amountIn, diceIn, namesIn, readCoins } from "./amounts.ts";
import { type AttemptPlan, Rule } from "./attempt.ts";
import type { Definition, Kit } from "./definition.ts";
import { idOf } from "./definition.ts";
import type { Fault } from "./faults/fault.ts";
import { namesTaken, unknownName } from "./faults/formulas.ts";
import { exampleFor, keyOf, optionsFor } from "./inputs.ts";
import { CUSTOM_LIMITS } from "./limits.ts";
import { unmet } from "./requirements.ts";
import { definitionsOf } from "./schema.ts";
import { SCORE_NAMES, Scope } from "./scope.ts";
import { workOn } from "./stages.ts";
import { openParagraphsOf, paragraphsOf } from "./wording.ts";

const projectOption = {
  project: name.optional().meta({
    title: "Project",
    description: "Name it to start one, and again to go on with it. Default: the activity's title.",
    control: "sheet:projects",
  }),
};

function optionsOf({ rolls = [], stages = [], inputs = [] }: Definition, kit: Kit): z.ZodObject {
  return z.strictObject({
    ...(stages.length > 0 && projectOption),
    ...optionsFor(inputs),
    ...kit.options,
    ...(rolls.some(({ dice }) => dice === undefined) && kit.checkOptions),
  });
}

function quoteFor(rule: Rule, scene: Scene): AttemptPlan | Refusal {
  const { definition, kit } = rule;
  const { title, group, spends = 1, stages = [], inputs = [] } = definition;
  const party = group ? scene.party : [scene.actor];
  if (party.length > CUSTOM_LIMITS.members)
    return refuse("party-too-large", `At most ${CUSTOM_LIMITS.members} can take part in ${title}.`);
  const scope = new Scope(rule, scene);
  // A stronghold's service has no options of its own.
  const absent = inputs.find((input) => scope.given(input.name) === undefined);
  if (absent) return refuse("missing-input", `${title} needs its ${absent.name}, so do it as an activity of its own.`);
  for (const who of group === "each" ? party : [scene.actor]) {
    const refusal = unmet(definition, kit, { ...scene, actor: who }, () => rule.rested(who));
    if (refusal) return refusal;
  }

  const price = orThrow(readCoins(definition.cost ?? 0));
  const costFor = (actor: Character): Copper =>
    Math.max(new Scope(rule, { ...scene, actor }).sizeOf("Cost", price, true), 0);
  const plan = {
    secret: definition.secret,
    cost: group === "each" ? party.map(costFor) : split(costFor(scene.actor), party.length),
    spends: typeof spends === "number" ? spends : Math.min(Math.max(scope.amountOf("Time", spends), 1), kit.maxSpent),
  };
  if (stages.length === 0) return plan;
  const work = workOn(
    scene.actor,
    (scene.options.project as string | undefined) ?? title,
    idOf(definition),
    stages,
    scope,
  );
  return work instanceof Refusal ? work : { ...plan, project: work.name, work };
}

/** Days that are known before the rolls are the activity's `spends`, unless it gives that too. */
function withDaysSpent(definition: Definition, kit: Kit): Definition {
  const { spends, time: { days, ...shorter } = {} } = definition;
  if (spends !== undefined || days === undefined) return definition;
  const amount = amountIn(days);
  if (diceIn(amount) > 0 || namesIn(amount).some((name) => SCORE_NAMES.includes(name))) return definition;
  return { ...definition, spends: amount.formula ? days : Math.min(amount.factor, kit.maxSpent), time: shorter };
}

/** A request runs one of a GM's many activities, so each one's rule and options are worked out only when asked for. */
function compile(written: Definition, kit: Kit, house: House): Activity {
  const definition = kit.days?.areSpent(house) ? withDaysSpent(written, kit) : written;
  const { title, summary, description, place = kit.places[0], spends = 1, stages = [], inputs = [] } = definition;
  let [knownRule, knownOptions]: [Rule?, z.ZodObject?] = [];
  const rule = (): Rule => (knownRule ??= new Rule(definition, kit));
  const firstInput = inputs.find(({ gm }) => !gm);
  return {
    id: idOf(definition),
    title,
    summary: summary ?? clipped(description ?? "An activity of the GM's own.", CUSTOM_LIMITS.summary),
    get rules(): string[] {
      return paragraphsOf(definition, kit, rule().rollsAdvance);
    },
    get openRules(): string[] {
      return openParagraphsOf(definition, kit);
    },
    get outcomes(): string[] {
      return [...new Set([...rule().outcomes, ...(stages.length > 0 ? ["finished"] : [])])];
    },
    get options(): z.ZodObject {
      knownOptions ??= optionsOf(definition, kit);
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

    quote: (scene) => quoteFor(rule(), scene),
    resolve: (play, plan) => rule().attempt(play, plan as AttemptPlan),
    slim: ({ options, houseRules }) => ({
      options,
      houseRules: { ...houseRules, activities: [{ ...written, summary: undefined, description: undefined }] },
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
export function customActivities<S extends Character, O, H>(own: Kit<S, O, H>): Custom {
  const kit = own as unknown as Kit;
  return {
    customRulings: {
      counters: ruling("", "Counters, such as Renown or Stress", countersField(namesTaken(kit)), []),
      activities: ruling("", "Custom activities", definitionsOf(kit), []),
    },
    custom: {
      houseRule: "activities",
      activities: (house) => house.activities.map((definition) => compile(definition, kit, house)),
      unknownName: (house) => unknownName(house.activities, kit, countersOf(house)),
    },
  };
}
