import { describeItem } from "../../engine/sheet/items.ts";
import { listed } from "../../engine/words.ts";
import type { Reader } from "../operation.ts";
import { characterHolder, grantTo, stashHolder } from "../parties/stash.ts";
import { characterKey, isActive, type ProjectState, projectKey } from "../state.ts";

/** Gives what a finished project makes to whoever started it, or else to a stash. Returns a sentence that says so. */
function handOverProduct(reader: Reader, { project, contributors: [first] }: ProjectState): string {
  const { store } = reader;
  const items = store.ruleset.productOf?.(project) ?? [];
  if (items.length === 0) return `${project.name} is finished.`;
  const starter = first && store.state.get(characterKey(first.id));
  const [onlyParty, another] = store.state.parties();
  const party = starter ? starter.party : another ? undefined : onlyParty?.id;
  const holder = starter && isActive(starter) ? characterHolder(reader, starter) : stashHolder(store, party);
  grantTo(store, holder, { sums: [], items });
  return `${project.name} is finished, and ${holder.name} gets ${listed(items.map(describeItem))}.`;
}

/**
 * Stages a shared project whose progress has changed without anyone working on it. Returns a sentence if that
 * finishes it. What a hidden project makes is left to the GM, because handing it over would tell players of it.
 */
export function stageProgress(reader: Reader, shared: ProjectState, total: number): string[] {
  const project = { ...shared.project, progress: Math.min(shared.project.goal, Math.round(total * 100) / 100) };
  const finished = project.progress >= project.goal;
  reader.store.state.set(projectKey(project.name), { ...shared, project, finished });
  return finished && !shared.finished && !shared.hidden ? [handOverProduct(reader, shared)] : [];
}

export function advanceProjects(reader: Reader, from: number, to: number): string[] {
  return reader.store.state.projects().flatMap((shared) => {
    const { project, perDay, finished } = shared;
    return perDay && !finished ? stageProgress(reader, shared, project.progress + perDay * (to - from)) : [];
  });
}
