import * as z from "zod";
import { overlaid } from "../../engine/input/overlay.ts";
import { hasNamed } from "../../engine/names.ts";
import { own } from "../../engine/records.ts";
import { applyDifference } from "../../engine/sheet/apply-difference.ts";
import type { Character } from "../../engine/sheet/character.ts";
import {
  type Difference,
  difference,
  differenceBetween,
  gainsNothing,
  type Step,
} from "../../engine/sheet/difference.ts";
import { drop } from "../../engine/sheet/effects.ts";
import { listed } from "../../engine/words.ts";
import type { LastImport } from "../../importers/characters/gains.ts";
import { lastImportField, takeField } from "../../importers/characters/merge.ts";
import { asStated, mergeImport } from "../../importers/index.ts";
import { requestKind, submit } from "../approvals/requests.ts";
import type { CharacterAnswer } from "../contract/entries.ts";
import { type Call, operation } from "../operation.ts";
import { conflict } from "../refusals.ts";
import { type CharacterState, idField } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { checkControl, findCharacter, ofCharacter } from "./find.ts";
import { withEffects } from "./goods.ts";
import { answerFor, sheetField } from "./operations.ts";
import { admitSheet } from "./room.ts";
import { stageCharacter } from "./stage.ts";

function fieldsIn(steps: Difference): string[] {
  const fieldOf = (step: Step): string => (step.kind === "items" ? "items" : "field" in step ? step.field : step.key);
  return [...new Set(steps.flatMap((step) => fieldOf(step).split(".", 1)))];
}

/** The terms are a difference, so whatever else changes on the sheet while the edit waits is kept. */
export const edit = requestKind({
  id: "edit",
  terms: z.strictObject({ id: idField, difference, lastImport: lastImportField.optional() }),
  check(call, by, { id, difference: steps, lastImport }) {
    const { store } = call;
    const held = findCharacter(call, id, "characterId");
    checkControl(by, held, "characterId");
    const { result, conflicts } = applyDifference(store, held.sheet, steps);
    if (conflicts[0]) {
      const advice = "Decline this edit, and make it again.";
      throw conflict("stale-edit", `${held.sheet.name} ${conflicts[0].text}. ${advice}`);
    }
    const sheet = admitSheet(store, result, held.sheet);
    const harmless = gainsNothing(store, steps);
    const changed = fieldsIn(steps);
    const what = listed(changed.map((field) => store.ruleset.titles[field] ?? field)) || "nothing changes";
    return {
      describe: () => ({
        kind: "character",
        title: "Sheet edited",
        summary: `${by.name} edits ${held.sheet.name}: ${what}.`,
        characters: [{ id, name: sheet.name }],
        proposal: Object.fromEntries(changed.map((field) => [field, own(sheet, field) ?? null])),
      }),
      claims: harmless ? [] : ["an edited sheet"],
      harmless,
      apply() {
        stageCharacter(call, { ...held, sheet, lastImport: lastImport ?? held.lastImport });
        return {};
      },
    };
  },
});

/** When an edit removes a condition, this removes what belongs to it too, such as a bounty. */
function afterLiftedConditions({ ruleset }: Store, before: Character, after: Character): Character {
  const lifted = before.conditions.filter((condition) => !hasNamed(after.conditions, condition));
  return withEffects(
    ruleset,
    after,
    lifted.flatMap((condition) => ruleset.follow?.(drop(after, "conditions", condition)) ?? []),
  );
}

function editTo(call: Call, { id, sheet }: CharacterState, typed: unknown, lastImport?: LastImport): CharacterAnswer {
  const edited = afterLiftedConditions(call.store, sheet, admitSheet(call.store, typed, sheet));
  return answerFor(
    id,
    submit(call, edit, { id, difference: differenceBetween(call.store, sheet, edited), lastImport }),
  );
}

function findOwn(call: Call, typed: string): CharacterState {
  const held = findCharacter(call, typed, "characterId");
  checkControl(call.member, held, "characterId");
  return held;
}

const withSheet = ofCharacter.extend({ character: sheetField });
const ANSWER = "Whether it is done or waits for the GM, and its entry's id.";

export const editCharacter = operation({
  who: "member",
  route: "PATCH /characters/{characterId}",
  summary: "Change some fields of a sheet",
  answer: ANSWER,
  input: withSheet,
  example: { character: { hp: { current: 9 } } },
  run(call, { characterId, character }) {
    const held = findOwn(call, characterId);
    return editTo(call, held, overlaid(held.sheet, character));
  },
});

export const replaceCharacter = operation({
  who: "member",
  route: "PUT /characters/{characterId}",
  summary: "Replace a sheet",
  answer: ANSWER,
  input: withSheet,
  example: { character: { name: "Mira", level: 4 } },
  run: (call, { characterId, character }) => editTo(call, findOwn(call, characterId), character),
});

export const importCharacter = operation({
  who: "member",
  route: "POST /characters/{characterId}/import",
  summary: "Bring a sheet up to date from a newer import, keeping what the campaign has added",
  answer: `${ANSWER} Warnings say what was kept.`,
  input: withSheet.extend({
    overwrite: z.boolean().optional().meta({
      title: "Use the file's XP and items",
      description: "Default: keep what play has changed since the last import.",
    }),
    take: takeField.optional(),
  }),
  example: { character: { name: "Mira", level: 4 } },
  run(call, { characterId, character, ...choices }) {
    const held = findOwn(call, characterId);
    const filed = asStated(call.store.ruleset, admitSheet(call.store, character, held.sheet), character);
    const merge = mergeImport(call.store.ruleset, held.sheet, filed, { lastImport: held.lastImport, ...choices });
    return { ...editTo(call, held, merge.character, merge.lastImport), warnings: merge.warnings };
  },
});
