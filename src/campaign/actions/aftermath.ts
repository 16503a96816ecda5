import { findNamed } from "../../engine/names.ts";
import { takingPart } from "../../engine/run/activity.ts";
import type { Played } from "../../engine/run/run.ts";
import type { Character, Project } from "../../engine/sheet/character.ts";
import { save } from "../characters/find.ts";
import type { Call } from "../operation.ts";
import { type CharacterState, type ProjectState, projectKey, refOf } from "../state.ts";
import type { Prepared } from "./prepare.ts";

function progressMade(before: Project, after: Project | undefined): number {
  const sameStage = after !== undefined && (after.stage ?? 0) === (before.stage ?? 0);
  const made = sameStage ? after.progress - before.progress : before.goal - before.progress + (after?.progress ?? 0);
  return Math.round(made * 100) / 100;
}

/** Takes a shared project back from the actor's sheet, and credits them with the work. */
function returnProject(
  { store }: Call,
  { project, contributors }: ProjectState,
  actor: CharacterState,
  sheet: Character,
): Character {
  const after = findNamed(sheet.projects, project);
  const at = contributors.findIndex(({ id }) => id === actor.id);
  const credit = { ...refOf(actor), amount: (contributors[at]?.amount ?? 0) + progressMade(project, after) };
  store.state.set(projectKey(project.name), {
    project: after ?? { ...project, progress: project.goal },
    contributors: at < 0 ? [...contributors, credit] : contributors.with(at, credit),
    finished: !after,
  });
  return { ...sheet, projects: sheet.projects.filter((own) => own !== after) };
}

/** Whether the time just spent takes a character into another day of their downtime. */
function dayEnds({ store }: Call, { place, left }: CharacterState, spent: number): boolean {
  const perDay = store.ruleset.allowance.perDay?.[place.town === undefined ? "road" : "town"];
  if (perDay === undefined || left <= spent) return false;
  return Math.ceil(left / perDay) !== Math.ceil((left - spent) / perDay);
}

function afterTravel(character: CharacterState, { report: { details } }: Played): Partial<CharacterState> {
  const { town: _town, townLevel: _level, ...place } = character.place;
  if (details.resume === undefined && details.at !== undefined) place.hex = details.at;
  return { place, journey: details.resume };
}

/** Stages all that an action did to the campaign. Gives the sheets as they now are. */
export function stageAftermath(
  call: Call,
  { input, party, sharedProject, free }: Prepared,
  played: Played,
): Character[] {
  const { activity } = input;
  const { time } = played.report;
  const { day } = call.store.state.get("calendar");
  const takers = takingPart(activity, party).length;
  return party.map((character, index) => {
    const after = played.party[index] as Character;
    const sheet = sharedProject && index === 0 ? returnProject(call, sharedProject, character, after) : after;
    const spent = free || index >= takers ? 0 : played.spent;
    const rolls = played.today?.[index] ?? {};
    const newDay = index < takers && ((time.days ?? 0) >= 1 || dayEnds(call, character, spent));
    save(call, {
      ...character,
      sheet,
      left: character.left - spent,
      today: newDay || Object.keys(rolls).length === 0 ? undefined : { day, rolls },
      ...(activity.journey && afterTravel(character, played)),
    });
    return sheet;
  });
}
