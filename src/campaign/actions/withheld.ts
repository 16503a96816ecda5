// What the outcome of a secret activity does is kept in a row of its own, and reaches the sheets when it is revealed.
import type { DiceInput } from "../../engine/dice/sources.ts";
import { findNamed, sameName, withEntry } from "../../engine/names.ts";
import { orThrow } from "../../engine/refusal.ts";
import { type Played, play } from "../../engine/run/run.ts";
import { amountHeld, amountsOf } from "../../engine/sheet/amounts.ts";
import { applyDifference } from "../../engine/sheet/apply-difference.ts";
import type { Character, Project } from "../../engine/sheet/character.ts";
import type { Difference } from "../../engine/sheet/difference.ts";
import { stageCharacter } from "../characters/stage.ts";
import { newId } from "../keys.ts";
import type { Call } from "../operation.ts";
import { type CharacterState, characterKey, projectKey, type Withheld, withheldKey } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { returnProject } from "./aftermath.ts";
import type { Prepared } from "./prepare.ts";

type Work = NonNullable<Withheld["work"]>;

/** The sheet with a project as it is given, or without it. */
function withProject(sheet: Character, name: string, project: Project | undefined): Character {
  const others = sheet.projects.filter((own) => !sameName(own, name));
  return { ...sheet, projects: project ? withEntry(sheet.projects, project) : others };
}

function isSameWork(one: Work, other: Work): boolean {
  return sameName(one, other) && (one.shared ? other.shared : !other.shared && one.character === other.character);
}

/**
 * Plays a secret activity. The sheets that come back show only its cost, and the rest is staged under the id that is
 * returned. Work on a project goes on from the latest attempt, whether or not that has been revealed.
 */
export function playInSecret(store: Store, prepared: Prepared, dice: DiceInput): { played: Played; withheld?: string } {
  const { input, party, sharedProject } = prepared;
  const [actor, shown] = [party[0], input.party[0]] as [CharacterState, Character];
  const workOn = (name: string): Work => ({
    name,
    character: actor.id,
    shared: sharedProject !== undefined && sameName(sharedProject.project, name),
  });
  const unrevealed = store.state
    .all("withheld")
    .flatMap(({ work }) => (work && isSameWork(work, workOn(work.name)) ? work : []));
  const actual = unrevealed.reduce((sheet, { name, after }) => withProject(sheet, name, after), shown);

  const played = orThrow(play({ ...input, party: input.party.with(0, actual), withholdsSecrets: true }, dice));
  const after = played.party[0] as Character;
  const name = played.withheldProject;
  const open = [...unrevealed.map((work) => work.name), ...(name === undefined ? [] : [name])].reduce(
    (sheet, hidden) => withProject(sheet, hidden, findNamed(shown.projects, hidden)),
    after,
  );
  const openly = { ...played, party: played.party.with(0, open) };
  if (played.withheld.length === 0) return { played: openly };

  const id = newId("w");
  const sheets = played.withheld.flatMap((turn) =>
    party.flatMap(({ id: character }, seat) => (turn[seat]?.length ? { character, difference: turn[seat] } : [])),
  );
  const work = name === undefined ? undefined : { ...workOn(name), after: findNamed(after.projects, name) };
  store.state.set(withheldKey(id), { id, sheets, work });
  return { played: openly, withheld: id };
}

/** A loss stops at what is held by now. */
function withLossesCapped(store: Store, sheet: Character, difference: Difference): Difference {
  const amounts = amountsOf(store.ruleset, store.house);
  return difference.map((step) => {
    const amount = step.kind === "amount" && amounts.find(({ key }) => key === step.key);
    if (!amount || step.kind !== "amount") return step;
    const most = Math.max(amountHeld(sheet, amount) - amount.min, 0);
    return step.from - step.to > most
      ? { kind: step.kind, key: step.key, from: step.from, to: step.from - most }
      : step;
  });
}

function changeSheet(call: Call, id: string, change: (character: CharacterState) => Character): void {
  const character = call.store.state.get(characterKey(id));
  if (character) stageCharacter(call, { ...character, sheet: change(character) });
}

function stageWork(call: Call, id: string, work: Work): void {
  const { store } = call;
  // This attempt went on from the earlier ones, so revealing those later must not set the project back.
  for (const earlier of store.state.all("withheld")) {
    if (earlier.id === id) break;
    if (earlier.work && isSameWork(earlier.work, work))
      store.state.set(withheldKey(earlier.id), { ...earlier, work: undefined });
  }
  const shared = work.shared && store.state.get(projectKey(work.name));
  changeSheet(call, work.character, (character) => {
    const sheet = withProject(character.sheet, work.name, work.after);
    return shared && !shared.finished ? returnProject(store, shared, character, sheet) : sheet;
  });
}

/** Stages what was withheld. A part that no longer fits the sheet, such as losing an item that is gone, is left out. */
export function stageWithheld(call: Call, id: string): void {
  const { store } = call;
  const withheld = store.state.get(withheldKey(id));
  if (!withheld) return;
  for (const { character, difference } of withheld.sheets) {
    changeSheet(
      call,
      character,
      ({ sheet }) => applyDifference(store, sheet, withLossesCapped(store, sheet, difference)).result,
    );
  }
  if (withheld.work) stageWork(call, id, withheld.work);
  store.state.set(withheldKey(id), null);
}
