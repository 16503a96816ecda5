import { metaOf, type Schema, unwrapped } from "../../engine/input/schemas.ts";
import { LIMITS } from "../../engine/limits.ts";
import { fold, nameOf, namesOnSheet, sameName } from "../../engine/names.ts";
import { type Activity, type JourneyOptions, spendsOf } from "../../engine/run/activity.ts";
import { activitiesOf } from "../../engine/run/request.ts";
import type { Rules } from "../../engine/sheet/amounts.ts";
import type { Character, Project } from "../../engine/sheet/character.ts";
import { type Copper, copper, formatMoney, type Price, worth } from "../../engine/sheet/money.ts";
import { type Listing, pricesOf } from "../../engine/sheet/prices.ts";
import { describeDistance } from "../../rules/shadowdark/overland/destinations.ts";
import { act } from "../actions/operations.ts";
import { needsDowntime } from "../actions/permission.ts";
import { findCharacter } from "../characters/find.ts";
import type { CharacterView } from "../contract/views.ts";
import type { Call } from "../operation.ts";
import { visibleTo } from "../overview/visible.ts";
import { knownPlaces } from "../travel/map-view.ts";
import type { Body, Choice, Group } from "./contract.ts";
import type { Job } from "./job.ts";
import {
  ask,
  choicesOf,
  numbersUpTo,
  oneNameOf,
  type Question,
  questionFor,
  stackChoices,
  sumChoices,
} from "./questions.ts";

/** Who does an activity. The first of them leads. */
export interface Actors {
  readonly party: readonly [CharacterView, ...CharacterView[]];
  /** What the request calls them. */
  readonly named: string[];
  /** The rest of the leader's party who are in the same place. */
  readonly companions: readonly CharacterView[];
}

const TRADES = { buy: "Buy", sell: "Sell" };

/** An option that names an entry of one of these lists must name one that the sheet has. Other lists take new names too. */
const CLOSED_LISTS = new Set(["items", "contacts", "conditions", "injuries", "proficiencies", "trainers"]);

/** Reading 3,000 prices takes longer than all the rest of a step, so the choices of each list are kept. */
const wares = new WeakMap<readonly Listing[], { price: Copper; choice: Choice }[]>();

/** For a bundle, the choice is a name such as "Arrows (20)", which buys one bundle. */
function wareOf({ name, cost, bundle }: Listing): { price: Copper; choice: Choice } {
  const [label, price] = [bundle ? `${name} (${bundle})` : name, copper(cost)];
  return { price, choice: { label, hint: formatMoney(price), value: label } };
}

export function forSale({ house }: Rules, funds: Copper): Choice[] {
  const prices = pricesOf(house);
  const all = wares.get(prices) ?? prices.map(wareOf);
  wares.set(prices, all);
  return all.filter(({ price }) => price <= funds).map(({ choice }) => choice);
}

function* projectChoices(call: Call, activity: Activity, sheet: Character): Generator<Choice> {
  yield* choicesOf(openWork(activity, sheet, () => sharedProjects(call)).map(nameOf));
  if (!("cost" in activity.options.shape)) return;
  const prices = pricesOf(call.store.house);
  for (const { name } of prices) yield { label: name, value: name };
  yield* choicesOf(sheet.items.map(nameOf).filter((name) => !prices.some((row) => row.name === name)));
}

/** The shared projects that are not finished. Hidden ones are left out, because nobody can work on them. */
export function sharedProjects({ store }: Call): Project[] {
  return visibleTo({ store, seesSecrets: false })
    .projects()
    .flatMap(({ project, finished }) => (finished ? [] : project));
}

/** The lessons or projects that an activity can go on with. Each `name` is a value for its main option. */
export function openWork(
  { id, main, options }: Activity,
  sheet: Character,
  shared: () => Project[] = () => [],
): { name: string; title: string }[] {
  const control = main && metaOf(options.shape[main]).control;
  if (control === "sheet:learning") {
    const lessons = Object.entries(Reflect.get(sheet, "learning"));
    return lessons.map(([name, dc]) => ({ name, title: `Go on learning ${name}, DC ${dc}` }));
  }
  if (control !== "sheet:projects") return [];
  return [...sheet.projects, ...shared()]
    .filter(({ activity = "craft" }) => sameName(activity, id))
    .map(({ name, progress, goal }) => ({ name, title: `Go on with ${name}, ${progress} of ${goal}` }));
}

/** Where the choices of an option come from, if not from its type. */
function choicesForOption(call: Call, activity: Activity, actors: Actors, key: string): Partial<Question> {
  const [{ character: sheet, allowance }] = actors.party;
  const { control, suggestedBy } = metaOf(activity.options.shape[key]);
  const tiers = suggestedBy && (call.store.house[suggestedBy] as { cost: Price }[]);
  if (tiers) return { choices: () => sumChoices(tiers.map(({ cost }) => copper(cost))) };
  if (key === call.store.ruleset.allowance.unit && allowance.left > 0 && needsDowntime(activity, call.store.house))
    return { choices: () => numbersUpTo(allowance.left) };
  if (control === "for-sale") return { choices: () => forSale(call.store, worth(sheet.coins)) };
  if (control === "member") return oneNameOf(() => actors.party.map(({ character }) => character));
  if (control === "sheet:projects") return { choices: () => projectChoices(call, activity, sheet) };
  if (!control?.startsWith("sheet:")) return {};
  const list = control.slice("sheet:".length);
  const choices = (): Choice[] => choicesOf(namesOnSheet(sheet, control));
  return CLOSED_LISTS.has(list) ? { kind: "one", choices, ifNone: `${sheet.name} has no ${list}.` } : { choices };
}

/** The questions for one option. For a list of items, they ask for one item: first its name, and then its other fields. */
function optionQuestions(call: Call, activity: Activity, actors: Actors, key: string): Question[] {
  const schema: Schema = activity.options.shape[key];
  const { title = key, description, control } = metaOf(schema);
  const [{ character: sheet }] = actors.party;
  const base = { field: `options.${key}`, title, later: true } as const;
  const source = choicesForOption(call, activity, actors, key);
  const { def } = unwrapped(schema)._zod;
  if (def.type !== "array") {
    const shape = questionFor(schema);
    return shape ? [{ ...base, description, ...shape, ...source }] : [];
  }
  const line = unwrapped(def.element)._zod.def;
  if (line.type !== "object") {
    const choices = source.choices ?? questionFor(def.element)?.choices;
    const [hasChoices] = choices?.() ?? [];
    return [
      hasChoices || source.kind === "one"
        ? { ...base, description, ...source, kind: "several", choices }
        : { ...base, field: `${base.field}.0`, kind: "text" },
    ];
  }
  return Object.entries(line.shape).flatMap(([part, inner]) => {
    const shape = !metaOf(inner).ignored && questionFor(inner);
    if (!shape) return [];
    const field = `${base.field}.0.${part}`;
    if (part === "name" && control === "sheet:items")
      return { ...base, ...source, field: `${base.field}.0`, kind: "one", choices: () => stackChoices(sheet.items) };
    return part === "name"
      ? { ...base, field, ...shape, ...source }
      : { ...base, field, title: metaOf(inner).title ?? part, ...shape };
  });
}

function groupOf({ store }: Call, activity: Activity): Group {
  if (activity.gm) return "table";
  if (activity.journey) return "travel";
  if (activity.id === "level-up") return "work";
  return needsDowntime(activity, store.house) ? "downtime" : "more";
}

/** A main option that has no list of its own, such as a number of days or a topic, is always worth asking for. */
function isAsked(activity: Activity, key: string): boolean {
  const schema = activity.options.shape[key];
  if (!schema._zod.optin) return true;
  if (key !== activity.main) return false;
  const { control, suggestions, gm } = metaOf(schema);
  return !gm && !suggestions && (!control || control === "money");
}

/** The options that this member may give, apart from those that the campaign supplies or that have a job of their own. */
function optionalKeys(call: Call, activity: Activity): string[] {
  const supplied = Object.values(activity.journey ?? {});
  return Object.keys(activity.options.shape).filter((key) => {
    const { gm, control = "" } = metaOf(activity.options.shape[key]);
    const isSupplied = supplied.includes(key) || ["town", "town-level", "shares"].includes(control);
    return (!gm || call.member.role === "gm") && !isSupplied && !(activity.shop && key in TRADES);
  });
}

/** `asked` are the options to ask for, and `options` those that are known. */
function jobFor(call: Call, activity: Activity, actors: Actors, asked: readonly string[], options: Body = {}): Job {
  const questionsOf = (key: string): Question[] => optionQuestions(call, activity, actors, key);
  const needed = asked.map(questionsOf);
  const mayBeJoined = isShared(activity) && !activity.journey && call.member.role === "player";
  return {
    name: `do-${activity.id}`,
    title: activity.title,
    activityTitle: activity.title,
    description: activity.summary,
    group: groupOf(call, activity),
    activity: activity.id,
    operation: act,
    input: { activity: activity.id, characters: actors.named, options },
    asks: needed.flatMap((questions) => questions.slice(0, 1)),
    extras: () => [
      ...needed.flatMap((questions) => questions.slice(1)),
      ...optionalKeys(call, activity)
        .filter((key) => !asked.includes(key) && !(key in options))
        .flatMap(questionsOf),
      ...(mayBeJoined ? [ask(act, "open")] : []),
      ask(act, "note"),
    ],
  };
}

/** Whether a character can do it alone or bring others. */
function isShared({ who, together, gm }: Activity): boolean {
  return who === "party" && !together && !gm;
}

/** The places that this reader knows, or a distance if the campaign has no map. */
function goalQuestions(call: Call, activity: Activity, keys: JourneyOptions, actors: Actors): Question[] {
  if (!call.store.map) return optionQuestions(call, activity, actors, keys.count);
  // Finding them searches the map, so it is done only when they are asked for, and only once.
  let places: Choice[] | undefined;
  const choices = (): Choice[] =>
    (places ??= knownPlaces(call, findCharacter(call, actors.party[0].id, "character"))
      .filter(({ days }) => days !== undefined)
      .map((goal) => ({ label: goal.name, hint: describeDistance(goal), value: goal.hex })));
  return [
    {
      field: `options.${keys.to}`,
      title: "Where to",
      description: "A place or a hex.",
      kind: "text",
      choices,
      get standIn() {
        return choices()[0]?.value;
      },
    },
  ];
}

function journeyJobs(call: Call, activity: Activity, keys: JourneyOptions, actors: Actors): Job[] {
  const [leader] = actors.party;
  const named = leader.travelling ? actors.named : [...actors.named, ...actors.companions.map(({ id }) => id)];
  const job = jobFor(call, activity, { ...actors, named }, []);
  if (leader.travelling) return [{ ...job, title: "Go on with the journey", group: "work" }];
  const oneHex = { name: "next-hex", title: "Travel one hex", neverFirst: true, onlyIfPossible: true };
  return [
    { ...job, title: "Travel", asks: goalQuestions(call, activity, keys, actors) },
    ...(call.store.map ? [{ ...job, ...oneHex, asks: optionQuestions(call, activity, actors, keys.direction) }] : []),
  ];
}

function workJobs(call: Call, activity: Activity, actors: Actors): Job[] {
  const open = openWork(activity, actors.party[0].character, () => sharedProjects(call));
  return open.slice(0, LIMITS.party).map(({ name, title }) => ({
    ...jobFor(call, activity, actors, [], { [`${activity.main}`]: name }),
    name: `go-on-${activity.id}-${fold(name)}`,
    title,
    group: "work",
  }));
}

function jobsOf(call: Call, activity: Activity, actors: Actors): Job[] {
  const { shape } = activity.options;
  if (activity.journey) return journeyJobs(call, activity, activity.journey, actors);
  if (activity.shop) {
    return Object.entries(TRADES).map(([key, title]) => ({
      ...jobFor(call, activity, actors, [key]),
      name: `do-${key}`,
      title,
      group: "goods",
    }));
  }
  const asked = Object.keys(shape).filter((key) => isAsked(activity, key));
  const alone = jobFor(call, activity, actors, asked);
  const { party } = actors;
  // One companion who has no time left must not keep the others from going together.
  const takesTime = isShared(activity) && spendsOf(activity, call.store.house) > 0;
  const companions = actors.companions.filter(({ allowance }) => !takesTime || allowance.left > 0);
  const takesCompany = isShared(activity) || activity.who === "actor-for-others";
  if (!takesCompany || companions.length === 0) return [...workJobs(call, activity, actors), alone];

  const named = [...actors.named, ...companions.map(({ id }) => id)];
  const together = jobFor(call, activity, { party: [...party, ...companions], named, companions: [] }, asked);
  if (activity.who === "actor-for-others") return [together];
  const title = `${activity.title} with the party`;
  return [
    ...workJobs(call, activity, actors),
    alone,
    { ...together, name: `together-${activity.id}`, title, onlyIfPossible: true, followsPrevious: true },
  ];
}

/** The jobs of every activity that this member may ask for and that `isWanted`. */
export function activityJobs(
  call: Call,
  actors: Actors,
  isWanted: (activity: Activity) => boolean = () => true,
): Job[] {
  const { ruleset, house } = call.store;
  return activitiesOf(ruleset, house)
    .filter((activity) => activity.id !== ruleset.allowance.opening && (!activity.gm || call.member.role === "gm"))
    .filter(isWanted)
    .flatMap((activity) => jobsOf(call, activity, actors));
}
