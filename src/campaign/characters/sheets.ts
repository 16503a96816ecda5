import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { overlaid } from "../../engine/input/overlay.ts";
import { hasNamed } from "../../engine/names.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { drop } from "../../engine/sheet/effects.ts";
import { listed } from "../../engine/words.ts";
import type { LastImport } from "../../importers/characters/gains.ts";
import { asStated, mergeImport } from "../../importers/index.ts";
import { proposal, submit } from "../approvals/proposals.ts";
import type { CharacterAnswer } from "../contract/entries.ts";
import { type Call, operation } from "../operation.ts";
import { conflict } from "../refusals.ts";
import { type CharacterState, fields, idField, lastImportField } from "../state.ts";
import { merged } from "../storage/patch.ts";
import type { Store } from "../storage/store.ts";
import { differencesBetween } from "./differences.ts";
import { withEffects } from "./effects.ts";
import { checkControl, findCharacter, ofCharacter, save } from "./find.ts";
import { gainsNothing } from "./losses.ts";
import { answerFor, sheetField } from "./operations.ts";
import { admitSheet } from "./sheet-room.ts";

function fieldsOf(sheet: Character): Fields {
  return JSON.parse(JSON.stringify(sheet));
}

/** The terms hold only the fields that change, so changes to other fields while the edit waits are kept. */
export const edit = proposal({
  id: "edit",
  terms: z.strictObject({ id: idField, from: fields, to: fields, lastImport: lastImportField.optional() }),
  check(call, by, { id, from, to, lastImport }) {
    const { store } = call;
    const held = findCharacter(call, id, "characterId");
    checkControl(by, held, "characterId");
    const now = fieldsOf(held.sheet);
    const keys = Object.keys(to);
    const moved = keys.find((key) => !isDeepStrictEqual(now[key] ?? null, from[key] ?? null));
    if (moved) {
      throw conflict(
        "stale-edit",
        `${held.sheet.name}'s ${moved} changed after this edit was asked for. Decline it, and make the edit again.`,
      );
    }
    const sheet = admitSheet(store, merged(now, to), held.sheet);
    const edited = { ...held.sheet, ...Object.fromEntries(keys.map((key) => [key, Reflect.get(sheet, key)])) };
    const harmless = gainsNothing(store.ruleset, held.sheet, edited);
    const what = listed(keys.map((key) => store.ruleset.titles[key] ?? key)) || "nothing changes";
    return {
      describe: () => ({
        kind: "character",
        title: "Sheet edited",
        summary: `${by.name} edits ${held.sheet.name}: ${what}.`,
        characters: [{ id, name: sheet.name }],
        changes: differencesBetween(store, held.sheet, edited),
        proposal: to,
      }),
      claims: harmless ? [] : ["an edited sheet"],
      harmless,
      apply() {
        if (keys.length > 0 || lastImport)
          save(call, { ...held, sheet: edited, lastImport: lastImport ?? held.lastImport });
        return {};
      },
    };
  },
});

/** What goes with a condition, such as a bounty, also goes when the condition is edited away. */
function afterLiftedConditions({ ruleset }: Store, before: Character, after: Character): Character {
  const lifted = before.conditions.filter((condition) => !hasNamed(after.conditions, condition));
  return withEffects(
    ruleset,
    after,
    lifted.flatMap((condition) => ruleset.follow?.(drop(after, "conditions", condition)) ?? []),
  );
}

function editTo(call: Call, { id, sheet }: CharacterState, typed: unknown, lastImport?: LastImport): CharacterAnswer {
  const [before, after] = [
    fieldsOf(sheet),
    fieldsOf(afterLiftedConditions(call.store, sheet, admitSheet(call.store, typed, sheet))),
  ];
  const keys = Object.keys({ ...before, ...after }).filter((key) => !isDeepStrictEqual(before[key], after[key]));
  const pick = (all: Fields): Fields => Object.fromEntries(keys.map((key) => [key, all[key] ?? null]));
  return answerFor(id, submit(call, edit, { id, from: pick(before), to: pick(after), lastImport }));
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
  }),
  example: { character: { name: "Mira", level: 4 } },
  run(call, { characterId, character, overwrite }) {
    const held = findOwn(call, characterId);
    const filed = asStated(call.store.ruleset, admitSheet(call.store, character, held.sheet), character);
    const merge = mergeImport(call.store.ruleset, held.sheet, filed, { lastImport: held.lastImport, overwrite });
    return { ...editTo(call, held, merge.character, merge.lastImport), warnings: merge.warnings };
  },
});
