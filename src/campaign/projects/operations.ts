import * as z from "zod";
import { describeValue } from "../../engine/input/describe.ts";
import { name } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { LIMITS } from "../../engine/limits.ts";
import { didYouMean, findNamed, unusedName } from "../../engine/names.ts";
import { malformed, orThrow, pastLimit, type Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { measure, type Project } from "../../engine/sheet/character.ts";
import { clipped, quoted } from "../../engine/words.ts";
import { checkOnlyGm } from "../actions/permission.ts";
import { requestKind, submit } from "../approvals/requests.ts";
import { checkControl, findActive, onlyCharacter, ownCharacterField } from "../characters/find.ts";
import { stageCharacter } from "../characters/stage.ts";
import type { Entry, Member } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { writeEntry } from "../log/write.ts";
import { type Call, operation } from "../operation.ts";
import { conflict, notFound } from "../refusals.ts";
import { fields, idField, type ProjectState, projectKey, refOf } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { stageProgress } from "./progress.ts";

/** Reads a project with the schema that the rule set's sheets use for one. */
export function readProject(ruleset: Ruleset, typed: unknown, root: string): Project {
  return (orThrow(read(ruleset.fields.projects as z.ZodType<Project[]>, [typed], root)) as [Project])[0];
}

function checkCanShare({ state }: Store, project: Project, by: Member): void {
  const namesake = state.get(projectKey(project.name));
  if (namesake?.finished === false && (by.role === "gm" || !namesake.hidden))
    throw conflict("already-shared", `${quoted(project.name)} is already a shared project.`, "name");
  if (!namesake && state.projects().length >= CAMPAIGN_LIMITS.projects) {
    throw pastLimit(`A campaign has at most ${CAMPAIGN_LIMITS.projects} shared projects. Drop a finished one.`);
  }
}

/** Refusing a player's project would confirm the name of a hidden one, so the hidden one takes another name. */
function renameHiddenNamesake({ state }: Store, project: Project): void {
  const namesake = state.get(projectKey(project.name));
  if (!namesake?.hidden) return;
  const taken = state.projects().map((shared) => shared.project);
  const renamed = unusedName(taken, `${clipped(namesake.project.name, LIMITS.name - 20)} (hidden)`);
  state.set(projectKey(renamed), { ...namesake, project: { ...namesake.project, name: renamed } });
}

function noSuchProject(holder: string, typed: string, known: readonly Project[]): Refusal {
  return notFound("project", `${holder} has no project ${quoted(typed)}.${didYouMean(typed, known)}`, "name");
}

function findShared({ state }: Store, typed: string): ProjectState {
  const all = state.projects();
  const projects = all.map(({ project }) => project);
  const named = findNamed(projects, typed);
  const shared = all.find(({ project }) => project === named);
  if (!shared) throw noSuchProject("This campaign", typed, projects);
  return shared;
}

/** An entry about a hidden project is a secret, which players can't read until the GM reveals it. */
function writeProjectEntry(call: Call, { hidden }: ProjectState, title: string, summary: string): Entry {
  return writeEntry(call, { kind: "project", title, summary, secret: hidden || undefined });
}

function describeShared({ project, hidden, perDay }: ProjectState): string {
  const pace = perDay ? `, and gains ${perDay} each day` : "";
  return `${project.name} (${project.progress} of ${project.goal}) is ${hidden ? "hidden from players" : "open to everyone"}${pace}.`;
}

const sharedName = name.meta({ title: "Project", description: "The name of a shared project." });

const gmFields = {
  hidden: z.boolean().optional().meta({ title: "Hidden from players" }),
  perDay: measure
    .optional()
    .meta({ title: "Progress each day", description: "It advances by itself as the campaign's days pass." }),
};

export const sharing = requestKind({
  id: "sharing",
  terms: z.strictObject({ id: idField, name, ...gmFields }),
  check(call, by, { id, name: typed, hidden, perDay }) {
    const held = findActive(call, id, "character");
    const { sheet } = held;
    checkControl(by, held, "character");
    const project = findNamed(sheet.projects, typed);
    if (!project) throw noSuchProject(sheet.name, typed, sheet.projects);
    checkCanShare(call.store, project, by);
    const contributors = [{ ...refOf(held), amount: project.progress }];
    const shared = { project, contributors, finished: false, hidden, perDay };
    return {
      describe: () => ({
        kind: "project",
        title: "Shared project",
        summary:
          hidden || perDay
            ? describeShared(shared)
            : `${sheet.name} opens ${project.name} (${project.progress} of ${project.goal}) to everyone.`,
        secret: hidden || undefined,
        characters: [refOf(held)],
      }),
      requested: [`Project: ${describeValue(call.store.ruleset.fields.projects, [project])}`],
      // The GM decides whether several characters can work on a project. They cannot share a lesson, for example.
      claims: ["a project for several"],
      apply() {
        stageCharacter(call, {
          ...held,
          sheet: { ...sheet, projects: sheet.projects.filter((own) => own !== project) },
        });
        renameHiddenNamesake(call.store, project);
        call.store.state.set(projectKey(project.name), shared);
        return {};
      },
    };
  },
});

export const shareProject = operation({
  who: "member",
  route: "POST /projects",
  summary: "Share a project, so that anyone who names it adds to it",
  answer: "Its entry.",
  input: z.strictObject({
    character: ownCharacterField,
    name: name
      .optional()
      .meta({ title: "Project", description: "A project on that character's sheet.", control: "sheet:projects" }),
    project: fields
      .optional()
      .meta({ title: "New project", description: "GM only: a new project, with the fields that it has on a sheet." }),
    ...gmFields,
  }),
  example: { character: "Odile", name: "Longsword" },
  run(call, input) {
    checkOnlyGm(call.member, input, ["project", "hidden", "perDay"]);
    if ((input.name === undefined) === (input.project === undefined)) {
      throw malformed("missing-field", "Give either the name of a character's project, or a new project.", "name");
    }
    if (input.name !== undefined) {
      const { id } = input.character
        ? findActive(call, input.character, "character")
        : onlyCharacter(call, "character");
      return submit(call, sharing, { id, name: input.name, hidden: input.hidden, perDay: input.perDay });
    }
    if (input.character !== undefined) {
      throw malformed("invalid-value", "A new project belongs to no character, so leave character out.", "character");
    }
    const project = readProject(call.store.ruleset, input.project, "project");
    checkCanShare(call.store, project, call.member);
    const shared = { project, contributors: [], finished: false, hidden: input.hidden, perDay: input.perDay };
    call.store.state.set(projectKey(project.name), shared);
    return writeProjectEntry(call, shared, "Shared project", describeShared(shared));
  },
});

export const changeProject = operation({
  who: "gm",
  route: "PATCH /projects",
  summary: "Hide or show a shared project, or set its progress or its pace",
  answer: "Its entry.",
  input: z.strictObject({ name: sharedName, progress: measure.optional().meta({ title: "Progress" }), ...gmFields }),
  example: { name: "Longsword", perDay: 1 },
  run(call, { name: typed, progress, ...changes }) {
    const paced = { ...findShared(call.store, typed), ...changes };
    const key = projectKey(paced.project.name);
    call.store.state.set(key, paced);
    const finishing = progress === undefined ? [] : stageProgress(call, paced, progress);
    const shared = call.store.state.get(key) ?? paced;
    return writeProjectEntry(call, shared, "Shared project", [describeShared(shared), ...finishing].join(" "));
  },
});

export const dropProject = operation({
  who: "gm",
  route: "POST /projects/drop",
  summary: "Take a shared project off the board",
  answer: "Its entry.",
  input: z.strictObject({ name: sharedName }),
  example: { name: "Longsword" },
  run(call, input) {
    const shared = findShared(call.store, input.name);
    call.store.state.set(projectKey(shared.project.name), null);
    return writeProjectEntry(call, shared, "Project dropped", `${shared.project.name} is dropped.`);
  },
});
