import { findNamed } from "../../engine/names.ts";
import { takingPart } from "../../engine/run/activity.ts";
import type { Played } from "../../engine/run/run.ts";
import type { Character, Project } from "../../engine/sheet/character.ts";
import { checkActive, save } from "../characters/find.ts";
import type { Call } from "../operation.ts";
import { type CharacterState, isActive, type ProjectState, projectKey, refOf } from "../state.ts";
import { afterDays, dayOf, fullDaysIn, todayOf } from "../time/days.ts";
import { afterJourney } from "../travel/journey.ts";
import { placeOf } from "../travel/whereabouts.ts";
import type { Prepared } from "./prepare.ts";

function progressMade(before: Project, after: Project | undefined): number {
  const sameStage = after !== undefined && (after.stage ?? 0) === (before.stage ?? 0);
  const made = sameStage ? after.progress - before.progress : before.goal - before.progress + (after?.progress ?? 0);
  return Math.round(made * 100) / 100;
}

/** Takes a shared project back from the actor's sheet, and credits them with the work. */
function returnProject({ store }: Call, shared: ProjectState, actor: CharacterState, sheet: Character): Character {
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

/** Whether the time just spent takes a character into another day of their downtime. */
function dayEnds({ store }: Call, character: CharacterState, spent: number): boolean {
  const { left } = character;
  const perDay = store.ruleset.allowance.perDay?.[placeOf(store, character).town === undefined ? "road" : "town"];
  if (perDay === undefined || left <= spent) return false;
  return Math.ceil(left / perDay) !== Math.ceil((left - spent) / perDay);
}

/** Stages all that an action did to its characters. Returns their sheets as they now are. */
export function stageAftermath(
  call: Call,
  { input, party, sharedProject, free }: Prepared,
  played: Played,
): Character[] {
  const { store } = call;
  const { activity } = input;
  const { time, details } = played.report;
  const days = fullDaysIn(time);
  const takers = activity.gm ? [] : afterDays(store, takingPart(activity, party), days);
  const travelled = activity.journey && afterJourney(store, party, details);

  return party.map((before, index) => {
    const character = takers[index] ?? before;
    const after = played.party[index] as Character;
    const sheet = sharedProject && index === 0 ? returnProject(call, sharedProject, character, after) : after;
    // An award reaches someone who is out of play only to bring them back.
    if (!isActive(before)) checkActive({ ...before, sheet });

    const spent = free || !takers[index] ? 0 : played.spent;
    const day = dayOf(store, character);
    const isNewDay =
      takers[index] !== undefined && (days > 0 || day > dayOf(store, before) || dayEnds(call, before, spent));
    const rolls = (!isNewDay && played.today?.[index]) || {};
    const hours = travelled || isNewDay ? details.hoursToday : todayOf(store, before)?.hours;
    const today = hours || Object.keys(rolls).length > 0 ? { day, rolls, hours } : undefined;
    const next = { ...character, sheet, left: character.left - spent, today };
    save(call, travelled ? travelled(next) : next);
    return sheet;
  });
}
