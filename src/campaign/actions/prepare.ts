import { read } from "../../engine/input/input.ts";
import { hasNamed } from "../../engine/names.ts";
import { orThrow, Refusal } from "../../engine/refusal.ts";
import type { Fields, Plan } from "../../engine/run/activity.ts";
import { type ActivityInput, checkRepeat, findActivity } from "../../engine/run/request.ts";
import { quote } from "../../engine/run/turn.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { GmChanges } from "../approvals/proposals.ts";
import { findParty } from "../characters/find.ts";
import type { ActionRequest, Member } from "../contract.ts";
import type { Call } from "../operation.ts";
import type { CharacterState, ProjectState } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { checkPlaceAndTime, checkRights } from "./permission.ts";
import { supplied } from "./supplied.ts";

export type ActionTerms = Omit<ActionRequest, "characters"> & { characters: string[] };

/** An action set against the campaign as it stands. */
export interface Prepared {
  readonly input: ActivityInput;
  readonly plan: Plan | Refusal;
  readonly party: readonly CharacterState[];
  /** The options as they were typed. */
  readonly typed: Fields;
  /** The shared project that is on loan to the actor's sheet. */
  readonly sharedProject?: ProjectState;
  readonly free: boolean;
  /** It rests on something that players may not see. */
  readonly hidden: boolean;
}

function lend(input: ActivityInput, projects: readonly ProjectState[]): ActivityInput {
  const actor = input.party[0] as Character;
  const sheet = { ...actor, projects: [...actor.projects, ...projects.map(({ project }) => project)] };
  return { ...input, party: input.party.with(0, sheet) };
}

/** Only a quote tells which project is meant, so the first is made with every shared one at hand. */
function withProject(store: Store, input: ActivityInput): Pick<Prepared, "input" | "plan" | "sharedProject"> {
  const own = (input.party[0] as Character).projects;
  const open = store.state.projects().filter(({ project, finished }) => !finished && !hasNamed(own, project));
  if (open.length === 0) return { input, plan: quote(input) };
  const trial = quote(lend(input, open));
  const named = trial instanceof Refusal ? undefined : trial.project;
  const sharedProject = named === undefined ? undefined : open.find(({ project }) => hasNamed([named], project));
  const settled = sharedProject ? lend(input, [sharedProject]) : input;
  const plan = quote(settled);
  return { input: settled, plan: plan instanceof Refusal && trial instanceof Refusal ? trial : plan, sharedProject };
}

export function prepare(call: Call, by: Member, terms: ActionTerms, gmChanges: GmChanges = {}): Prepared {
  const { store } = call;
  const { ruleset, house } = store;
  const activity = orThrow(findActivity(ruleset, house, terms.activity));
  const party = findParty(call, terms.characters);
  checkRights(store, by, activity, party, terms);
  orThrow(checkRepeat(terms.repeat));

  const ruled = Object.keys(gmChanges.options ?? {});
  const asked = Object.entries(terms.options ?? {}).filter(([key]) => !hasNamed(ruled, key));
  const typed = { ...Object.fromEntries(asked), ...gmChanges.options };
  const free = Boolean(terms.free || gmChanges.free || activity.gm);
  if (!free) checkPlaceAndTime(store, activity, party);
  const { values, hidden } = supplied(store, activity, party[0] as CharacterState, typed);
  const { day } = store.state.get("calendar");
  const input: ActivityInput = {
    ruleset,
    activity,
    house,
    party: party.map(({ sheet }) => sheet),
    options: orThrow(read(activity.options, { ...typed, ...values }, "options")),
    repeat: terms.repeat,
    allowances: free ? undefined : party.map(({ left }) => left),
    today: party.map(({ today }) => (today?.day === day ? today.rolls : {})),
  };
  return { ...withProject(store, input), party, typed, free, hidden };
}
