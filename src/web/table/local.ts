import { dequal } from "dequal/lite";
import { hasNamed, sameName } from "../../engine/names.ts";
import type { SheetInput } from "../../engine/run/ruleset.ts";
import type { Result } from "../../engine/run/run.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { Problem, post } from "../api.ts";
import type { Schema } from "../form/schema.ts";
import { announce, useAnswer } from "../hooks.ts";
import { activitiesUnder } from "../house-rules/applied.ts";
import { checkHouseRules } from "../house-rules/context.ts";
import { changeSheets, type HistoryEntry, replaceSheets } from "../store/history.ts";
import { currentLegs, saveLeg } from "../store/journey.ts";
import { newId, rosterOf, sheetOf, shownRoster } from "../store/roster.ts";
import { houseRulesOf } from "../store/settings.ts";
import { type Attempt, REPEAT, type Table, type TableCharacter } from "./table.ts";

const SEED: Schema = { type: "string", title: "Seed", description: "The same seed rolls the same dice." };

export interface LocalTable extends Table {
  /** The rule set's activities, and those that the house rules add. */
  activities: ActivityEntry[];
  /** Rolls an activity, changes the sheets and adds it to the history. */
  act(party: readonly TableCharacter[], attempt: Attempt): Promise<HistoryEntry>;
}

/** A condition can bring more with it, such as a bounty. The rules remove that when the condition is edited away. */
async function afterLifting(ruleset: RulesetEntry, before: Character, sheet: Character): Promise<Character> {
  const lift = before.conditions.filter((condition) => !hasNamed(sheet.conditions, condition));
  if (lift.length === 0) return sheet;
  const character = { ...sheet, conditions: [...sheet.conditions, ...lift] };
  const result = await post<{ character: Character }>(`/v1/${ruleset.id}/award`, { character, options: { lift } });
  return result.character;
}

async function saveLocalSheet(ruleset: RulesetEntry, id: string | undefined, typed: SheetInput): Promise<void> {
  const path = `/v1/characters/import?ruleset=${ruleset.id}`;
  const read = await post<{ character: Character }>(path, { character: typed });
  const { name } = read.character;
  const before = id === undefined ? undefined : sheetOf(rosterOf(ruleset).get(), id);
  // Adding a character hides the samples, so a new character may take a sample's name.
  const others = shownRoster(ruleset, { hideSamples: !before }).characters.filter((other) => other.id !== id);
  if (name !== before?.name && others.some(({ sheet }) => sameName(sheet, name))) {
    throw new Problem(`You already have a character named ${name}. Choose another name.`, "character.name");
  }
  const sheet = before ? await afterLifting(ruleset, before, read.character) : read.character;
  const summary = `${name} ${before ? "is edited" : "joins"}.`;
  replaceSheets(ruleset, summary, { [id ?? newId()]: sheet });
  announce(summary);
}

/** The characters and house rules that this browser keeps. `custom` holds the activities that those rules add. */
export function localTable(ruleset: RulesetEntry, custom: readonly ActivityEntry[] = []): LocalTable {
  const houseRules = houseRulesOf(ruleset.id).get();
  const activities = activitiesUnder(ruleset, houseRules, custom);

  function send<T>(party: readonly TableCharacter[], { activity, ...rest }: Attempt, tail = ""): Promise<T> {
    const body = {
      party: party.map(({ sheet }) => sheet),
      ...rest,
      ...(Object.keys(houseRules).length > 0 && { houseRules }),
    };
    return post<T>(`/v1/${ruleset.id}/${encodeURIComponent(activity)}${tail}`, body);
  }

  async function act(party: readonly TableCharacter[], attempt: Attempt): Promise<HistoryEntry> {
    const answer = await send<Result & { link: string | null }>(party, attempt);
    const activity = activities.find(({ id }) => id === attempt.activity);
    const resume = activity?.journey && attempt.options[activity.journey.resume];
    if (resume && !dequal(resume, currentLegs(ruleset.id).at(-1)?.result.details.resume)) {
      throw new Problem("This journey has gone on in another tab, so nothing was applied here.");
    }
    const { party: sheets, link, ...result } = answer;
    const steps = party.map(({ id, sheet }, index) => ({ id, before: sheet, after: sheets?.[index] }));
    const entry = changeSheets(ruleset, { summary: result.summary, link, steps, result });
    if (!entry) throw new Problem("A sheet changed while the dice were rolling, so nothing was applied. Roll again.");
    if (activity) saveLeg(activity, attempt.options, answer, entry);
    return entry;
  }

  return {
    id: ruleset.id,
    ruleset,
    houseRules,
    activities,
    characters: shownRoster(ruleset).characters,
    takesDice: true,
    takesOption: () => true,
    settingsFor: () => ({ repeat: REPEAT, seed: SEED }),
    odds: (party, attempt) => send(party, attempt, "/odds"),
    act,
    saveSheet: (id, sheet) => saveLocalSheet(ruleset, id, sheet),
    editAddress: (id, field = "") => `#/characters/${id}/${field}`,
  };
}

/** `table` is undefined until the custom activities have loaded. */
export function useLocalTable(ruleset: RulesetEntry): { table?: LocalTable; problem?: Problem } {
  const houseRules = houseRulesOf(ruleset.id).get();
  const hasCustom = ruleset.customRule !== undefined && ruleset.customRule in houseRules;
  const { answer, problem } = useAnswer(hasCustom ? JSON.stringify(houseRules) : undefined, () =>
    checkHouseRules(ruleset, houseRules),
  );
  return { table: hasCustom && !answer ? undefined : localTable(ruleset, answer?.activities), problem };
}
