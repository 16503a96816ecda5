// The GM's jobs for shared projects.

import { metaOf, unwrapped } from "../../engine/input/schemas.ts";
import { activitiesOf } from "../../engine/run/request.ts";
import type { Project } from "../../engine/sheet/character.ts";
import type { Call } from "../operation.ts";
import { visibleTo } from "../overview/visible.ts";
import { changeProject, dropProject, shareProject } from "../projects/operations.ts";
import type { Choice } from "./contract.ts";
import type { Job } from "./job.ts";
import { ask, oneNameOf } from "./questions.ts";

export function projectJobs(call: Call): Job[] {
  const { ruleset, house } = call.store;
  const projects = unwrapped(ruleset.sheet.shape.projects)._zod.def;
  const project = projects.type === "array" ? unwrapped(projects.element) : undefined;
  if (project?._zod.def.type !== "object") return [];
  // A project has the fields that the rule set gives it on a sheet.
  const typed = { input: shareProject.input.extend({ project }) };
  const others = Object.keys(project._zod.def.shape).filter((key) => !["name", "goal", "activity"].includes(key));
  const workedBy = (): Choice[] =>
    activitiesOf(ruleset, house)
      .filter(({ main, options }) => main && metaOf(options.shape[main]).control === "sheet:projects")
      .map(({ id, title }) => ({ label: title, value: id }));
  const shared = (): Project[] =>
    visibleTo(call)
      .projects()
      .map((each) => each.project);
  const which = ask(changeProject, "name", oneNameOf(shared));
  const more = { group: "more", input: {}, onlyIfPossible: true } as const;
  return [
    {
      ...more,
      name: "start-project",
      title: "Start a shared project",
      operation: shareProject,
      asks: [ask(typed, "project.name"), ask(typed, "project.goal")],
      extras: () => [
        ask(typed, "project.activity", { kind: "one", choices: workedBy, first: true }),
        ...["perDay", "hidden", ...others.map((key) => `project.${key}`)].map((field) => ask(typed, field)),
      ],
    },
    {
      ...more,
      name: "change-project",
      title: "Change a shared project",
      operation: changeProject,
      asks: [which],
      extras: () => ["progress", "perDay", "hidden"].map((field) => ask(changeProject, field, { first: true })),
    },
    { ...more, name: "drop-project", title: "Drop a shared project", operation: dropProject, asks: [which] },
  ];
}
