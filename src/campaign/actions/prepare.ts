import { type Hex, hexOf } from "../../engine/hex/hex.ts";
import { DEFAULT_CONDITIONS } from "../../engine/hex/map.ts";
import type { MapReader } from "../../engine/hex/reader.ts";
import { read } from "../../engine/input/input.ts";
import { LIMITS } from "../../engine/limits.ts";
import { hasNamed, keyFor } from "../../engine/names.ts";
import { malformed, orThrow, pastLimit, Refusal, refuse } from "../../engine/refusal.ts";
import type { Activity, Options, Plan } from "../../engine/run/activity.ts";
import { quote } from "../../engine/run/quote.ts";
import { type ActivityInput, checkRepeat, findActivity, readSheet } from "../../engine/run/request.ts";
import { amountsOf } from "../../engine/sheet/amounts.ts";
import type { Character, Item } from "../../engine/sheet/character.ts";
import { sumNamed } from "../../engine/sheet/goods.ts";
import { findActive, findCharacter } from "../characters/find.ts";
import type { Member } from "../contract/views.ts";
import type { Call } from "../operation.ts";
import { visibleTo } from "../overview/visible.ts";
import { type CharacterState, journeyIdOf, type ProjectState } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { allowanceOf, todayOf } from "../time/schedule.ts";
import { checkJourneyRequest, companionsOf, journeyValues, travellersWith } from "../travel/journey.ts";
import { journeyOf, placeOf } from "../travel/whereabouts.ts";
import { gmOptionsOf, rollDefaultsFor } from "./gm-options.ts";
import { checkPlaceAndTime, checkRights, checkTogether } from "./permission.ts";
import { paidFromStash, type StashPayment } from "./stash-payment.ts";
import type { ActionTerms, GmChanges } from "./terms.ts";

/** An action set against the campaign as it stands. */
export interface Prepared {
  readonly input: ActivityInput;
  readonly plan: Plan | Refusal;
  /** It is empty when the GM rolls for nobody. */
  readonly party: readonly CharacterState[];
  /** The options as they were typed. */
  readonly typed: Options;
  /** The shared project that is on loan to the actor's sheet. */
  readonly sharedProject?: ProjectState;
  /** Items that a group found, which go to its stash and not through the rule. */
  readonly loot: readonly Item[];
  readonly payment?: StashPayment;
  /** The banked allowance that an award gives to each. */
  readonly banked?: number;
  readonly free: boolean;
  /** It rests on something that players may not see. */
  readonly hidden: boolean;
  /** Some of the GM's roll defaults apply to it. */
  readonly hasRollDefaults: boolean;
}

/** Whether it runs a secret activity, by itself or as a stronghold's service. */
export function isSecret({ input, plan }: Prepared): boolean {
  return Boolean(input.activity.secret || (!(plan instanceof Refusal) && plan.secret));
}

function lend(input: ActivityInput, projects: readonly ProjectState[]): ActivityInput {
  const actor = input.party[0] as Character;
  const sheet = { ...actor, projects: [...actor.projects, ...projects.map(({ project }) => project)] };
  return { ...input, party: input.party.with(0, sheet) };
}

/** Only a quote tells which project is meant, so the first quote is made with every shared one at hand. */
function withProject(store: Store, input: ActivityInput): Pick<Prepared, "input" | "plan" | "sharedProject"> {
  const own = (input.party[0] as Character).projects;
  const open = visibleTo({ store, seesSecrets: false })
    .projects()
    .filter(({ project, finished }) => !finished && !hasNamed(own, project));
  if (open.length === 0) return { input, plan: quote(input) };

  const trial = quote(lend(input, open));
  const named = trial instanceof Refusal ? undefined : trial.project;
  const sharedProject = named === undefined ? undefined : open.find(({ project }) => hasNamed([named], project));
  const settled = sharedProject ? lend(input, [sharedProject]) : input;
  const plan = quote(settled);
  return { input: settled, plan: plan instanceof Refusal && trial instanceof Refusal ? trial : plan, sharedProject };
}

/** Those named, and whoever else the activity cannot leave out. */
function partyFor(call: Call, activity: Activity, { characters, leave = [] }: ActionTerms): CharacterState[] {
  // The GM's own activities reach the dead, because an award can lift that condition.
  const named = characters.map((id) => (activity.gm ? findCharacter : findActive)(call, id, "characters"));
  const party = activity.journey
    ? travellersWith(call, named, leave)
    : activity.together
      ? [...named, ...companionsOf(call, named)]
      : named;
  if (party.length === 0 && !activity.impersonal)
    throw refuse("nobody", `Nobody is in play to take part in ${activity.title}.`);
  if (party.length > LIMITS.party && !activity.gm)
    throw pastLimit(`At most ${LIMITS.party} characters act together.`, "characters");
  return party;
}

function withoutLoot(
  { ruleset, house }: Store,
  activity: Activity,
  party: readonly unknown[],
  options: Options,
): { options: Options; loot: Item[] } {
  if (activity.loot === undefined || party.length < 2) return { options, loot: [] };
  const lines = options[activity.loot] as Item[];
  // A sum of money or a counter that is typed as an item is still the members' own.
  const amounts = amountsOf(ruleset, house);
  const loot = lines.filter((line) => line.quantity > 0 && !sumNamed(amounts, line));
  return { options: { ...options, [activity.loot]: lines.filter((line) => !loot.includes(line)) }, loot };
}

/** The values that hold where the party is. A town's or a hex's do not travel, so a journey takes only the road's. */
function rollDefaultSources(store: Store, activity: Activity, [leader]: readonly CharacterState[]): Options[] {
  const place = leader ? placeOf(store, leader) : {};
  const staysBehind = activity.journey !== undefined && (place.town ?? place.hex) !== undefined;
  const hex = (leader && journeyOf(store, leader)?.trueHex) ?? place.hex;
  const ofMap = hex === undefined || !store.map || activity.journey ? {} : conditionsAt(store.map, hexOf(hex));
  return [staysBehind ? {} : place, ofMap, store.state.get("standing")];
}

function hasHexValues({ state }: Store): boolean {
  return Object.keys(state.get("hexValues") ?? {}).length > 0;
}

function conditionsAt(reader: MapReader, hex: Hex): Options {
  const { land, terrain = reader.land(land).terrain, danger } = reader.entryAt(hex);
  return { land, terrain, danger };
}

export function prepare(call: Call, by: Member, terms: ActionTerms, gmChanges: GmChanges = {}): Prepared {
  const { store } = call;
  const { ruleset, house } = store;
  const activity = orThrow(findActivity(ruleset, house, terms.activity));
  const party = partyFor(call, activity, terms);
  checkRights(store, by, activity, party, terms);
  orThrow(checkRepeat(terms.repeat));
  if (terms.allowance !== undefined && (!activity.loot || terms.repeat)) {
    throw malformed("invalid-value", "Banked allowance goes only with a single award.", "allowance");
  }

  const ruled = Object.keys(gmChanges.options ?? {});
  const asked = Object.entries(terms.options ?? {}).filter(([key]) => !hasNamed(ruled, key));
  const typed = { ...Object.fromEntries(asked), ...gmChanges.options };
  const free = Boolean(terms.free || gmChanges.free || activity.gm);
  if (!free) checkPlaceAndTime(store, activity, party);
  if (!free || activity.journey) checkTogether(store, activity, party);
  if (activity.journey) checkJourneyRequest(store, activity.journey, party, typed);

  const goalKey = activity.journey?.to;
  const goal = goalKey && terms.goal && !hasNamed(ruled, goalKey) ? { [goalKey]: terms.goal } : {};
  const route = activity.journey ? journeyValues(store, activity.journey, party, { ...typed, ...goal }) : {};
  const defaults = rollDefaultsFor(activity, rollDefaultSources(store, activity, party), typed);
  const supplied = { ...defaults, ...goal, ...(route instanceof Refusal ? {} : route) };
  const given = Object.entries(typed).filter(([key]) => !hasNamed(Object.keys(supplied), key));
  const { options, loot } = withoutLoot(
    store,
    activity,
    party,
    orThrow(read(activity.options, { ...Object.fromEntries(given), ...supplied }, "options")),
  );
  const input: ActivityInput = {
    ruleset,
    activity,
    house,
    party:
      party.length > 0 ? party.map(({ sheet }) => sheet) : [orThrow(readSheet(ruleset, house, { name: "The party" }))],
    options,
    repeat: terms.repeat,
    allowances: free || party.length === 0 ? undefined : party.map(allowanceOf),
    today: party.map((character) => todayOf(store, character)?.rolls ?? {}),
    gmOptions: Object.keys(by.role === "gm" ? typed : (gmChanges.options ?? {})).map((key) =>
      keyFor(activity.options.shape, key),
    ),
  };

  const isLost = party.some(journeyIdOf);
  const readsMap =
    activity.journey !== undefined || (isLost && gmOptionsOf(activity).some(({ name }) => name in DEFAULT_CONDITIONS));
  const hidden = readsMap && (isLost || (store.map !== undefined && !store.state.get("policy").showMap));
  const paid = terms.fromStash ? paidFromStash(store, party, input) : undefined;
  return {
    ...(route instanceof Refusal ? { input, plan: route } : withProject(store, paid?.input ?? input)),
    payment: paid?.payment,
    banked: terms.allowance,
    party,
    typed,
    loot,
    free,
    hidden,
    hasRollDefaults: Object.keys(defaults).length > 0 || (activity.journey !== undefined && hasHexValues(store)),
  };
}
