import { read } from "../../engine/input/input.ts";
import { hasNamed } from "../../engine/names.ts";
import { orThrow, Refusal } from "../../engine/refusal.ts";
import type { Fields, Plan } from "../../engine/run/activity.ts";
import { type ActivityInput, checkRepeat, findActivity } from "../../engine/run/request.ts";
import { quote } from "../../engine/run/turn.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { Ruling } from "../approvals/proposals.ts";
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
  readonly job: ActivityInput;
  readonly plan: Plan | Refusal;
  readonly party: readonly CharacterState[];
  /** The options as they were typed. */
  readonly typed: Fields;
  /** The shared project that is on loan to the actor's sheet. */
  readonly lent?: ProjectState;
  readonly free: boolean;
  /** It rests on something that players may not see. */
  readonly hidden: boolean;
}

function lend(job: ActivityInput, projects: readonly ProjectState[]): ActivityInput {
  const actor = job.party[0] as Character;
  const sheet = { ...actor, projects: [...actor.projects, ...projects.map(({ project }) => project)] };
  return { ...job, party: job.party.with(0, sheet) };
}

/** Only a quote tells which project is meant, so the first is made with every shared one at hand. */
function withProject(store: Store, job: ActivityInput): Pick<Prepared, "job" | "plan" | "lent"> {
  const own = (job.party[0] as Character).projects;
  const open = store.state.projects().filter(({ project, finished }) => !finished && !hasNamed(own, project));
  if (open.length === 0) return { job, plan: quote(job) };
  const trial = quote(lend(job, open));
  const named = trial instanceof Refusal ? undefined : trial.project;
  const lent = named === undefined ? undefined : open.find(({ project }) => hasNamed([named], project));
  const settled = lent ? lend(job, [lent]) : job;
  const plan = quote(settled);
  return { job: settled, plan: plan instanceof Refusal && trial instanceof Refusal ? trial : plan, lent };
}

export function prepare(call: Call, by: Member, terms: ActionTerms, ruling: Ruling = {}): Prepared {
  const { store } = call;
  const { ruleset, house } = store;
  const activity = orThrow(findActivity(ruleset, house, terms.activity));
  const party = findParty(call, terms.characters);
  checkRights(store, by, activity, party, terms);
  orThrow(checkRepeat(terms.repeat));

  const ruled = Object.keys(ruling.options ?? {});
  const asked = Object.entries(terms.options ?? {}).filter(([key]) => !hasNamed(ruled, key));
  const typed = { ...Object.fromEntries(asked), ...ruling.options };
  const free = Boolean(terms.free || ruling.free || activity.gm);
  if (!free) checkPlaceAndTime(store, activity, party);
  const { values, hidden } = supplied(store, activity, party[0] as CharacterState, typed);
  const { day } = store.state.get("calendar");
  const job: ActivityInput = {
    ruleset,
    activity,
    house,
    party: party.map(({ sheet }) => sheet),
    options: orThrow(read(activity.options, { ...typed, ...values }, "options")),
    repeat: terms.repeat,
    allowances: free ? undefined : party.map(({ left }) => left),
    today: party.map(({ today }) => (today?.day === day ? today.rolls : {})),
  };
  return { ...withProject(store, job), party, typed, free, hidden };
}
