import { findNamed } from "../../engine/names.ts";
import { takingPart } from "../../engine/run/activity.ts";
import type { Played } from "../../engine/run/run.ts";
import type { Change } from "../../engine/sheet/changes.ts";
import type { Character, Project } from "../../engine/sheet/character.ts";
import { checkActive } from "../characters/find.ts";
import { withBanked } from "../characters/goods.ts";
import { stageCharacter } from "../characters/stage.ts";
import type { Call } from "../operation.ts";
import { type CharacterState, isActive, type ProjectState, projectKey, refOf } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { afterSpending, allowanceOf, dayOf, daysEnding, fullDaysIn, todayOf, withSchedule } from "../time/schedule.ts";
import { afterLeg } from "../travel/journey.ts";
import type { Prepared } from "./prepare.ts";
import { settlePayment } from "./stash-payment.ts";

function progressMade(before: Project, after: Project | undefined): number {
  const sameStage = after !== undefined && (after.stage ?? 0) === (before.stage ?? 0);
  const made = sameStage ? after.progress - before.progress : before.goal - before.progress + (after?.progress ?? 0);
  return Math.round(made * 100) / 100;
}

/** Takes a shared project back from the actor's sheet, and credits them with the work. */
export function returnProject(store: Store, shared: ProjectState, actor: CharacterState, sheet: Character): Character {
  const { project, contributors } = shared;
  const after = findNamed(sheet.projects, project);
  const at = contributors.findIndex(({ id }) => id === actor.id);
  const credit = { ...refOf(actor), amount: (contributors[at]?.amount ?? 0) + progressMade(project, after) };
  store.state.set(projectKey(project.name), {
    ...shared,
    project: after ?? { ...project, progress: project.goal },
    contributors: at < 0 ? [...contributors, credit] : contributors.with(at, credit),
    finished: !after,
  });
  return { ...sheet, projects: sheet.projects.filter((own) => own !== after) };
}

/** A shared project is on no sheet, so its progress needs a line of its own. */
export function projectChanges(store: Store, { sharedProject, party: [actor] }: Prepared): Change[] {
  const before = sharedProject?.project;
  const after = before && store.state.get(projectKey(before.name))?.project;
  if (!before || !after || !actor || after.progress === before.progress) return [];
  return [
    { by: actor.sheet.name, text: `${after.name}: progress ${before.progress} → ${after.progress} of ${after.goal}` },
  ];
}

/** Whether the allowance just spent takes a character into another day of their downtime. */
function beginsNewDay(store: Store, character: CharacterState, spent: number): boolean {
  const left = allowanceOf(character);
  return left > spent && daysEnding(store, character, left, left - spent) > 0;
}

/** Stages all that an action did to its characters. Returns their sheets as they now are. */
export function stageAftermath(
  call: Call,
  { input: { activity }, party, sharedProject, payment, banked, free }: Prepared,
  played: Played,
): Character[] {
  const { store } = call;
  const { time, details } = played.report;
  const days = fullDaysIn(time);
  const spent = free ? 0 : played.spent;
  const takers = activity.journey
    ? afterLeg(store, party, days, details)
    : afterSpending(store, activity.gm ? [] : takingPart(activity, party), { allowance: spent, days });

  return party.map((before, index) => {
    const character = takers[index] ?? before;
    const result = played.party[index] as Character;
    const after = payment && index === 0 ? settlePayment(payment, before.sheet, result) : result;
    const sheet = sharedProject && index === 0 ? returnProject(store, sharedProject, character, after) : after;
    // An award reaches someone who is out of play only to bring them back.
    if (!isActive(before)) checkActive({ ...before, sheet });

    const day = dayOf(store, character);
    const isNewDay =
      takers[index] !== undefined && (days > 0 || day > dayOf(store, before) || beginsNewDay(store, before, spent));
    const rolls = (!isNewDay && played.today?.[index]) || {};
    const hours = activity.journey || isNewDay ? details.hoursToday : todayOf(store, before)?.hours;
    const today = hours || Object.keys(rolls).length > 0 ? { day, rolls, hours } : undefined;
    stageCharacter(call, withSchedule(withBanked(store, { ...character, sheet }, banked), { today }));
    return sheet;
  });
}
