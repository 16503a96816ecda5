import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Fields } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { listed } from "../../engine/words.ts";
import { asStated, mergeImport } from "../../importers/index.ts";
import { proposal, submit } from "../approvals/proposals.ts";
import type { CharacterAnswer } from "../contract.ts";
import { type Call, operation } from "../operation.ts";
import { conflict, stop } from "../refusals.ts";
import { type CharacterState, fields, idField } from "../state.ts";
import { differencesBetween } from "./differences.ts";
import { checkControl, findCharacter, save } from "./find.ts";
import { answerFor, ofCharacter, sheetField } from "./operations.ts";
import { overlaid } from "./overlaid.ts";
import { admitSheet } from "./sheet-room.ts";

function fieldsOf(sheet: Character): Fields {
  return JSON.parse(JSON.stringify(sheet));
}

/** The terms hold only the fields that change, so changes to other fields while the edit waits are kept. */
export const edit = proposal({
  id: "edit",
  terms: z.strictObject({ id: idField, from: fields, to: fields }),
  check(call, by, { id, from, to }) {
    const { store } = call;
    const held = findCharacter(call, id, "characterId");
    checkControl(by, held, "characterId");
    const now = fieldsOf(held.sheet);
    const keys = Object.keys(to);
    const moved = keys.find((key) => !isDeepStrictEqual(now[key], from[key]));
    if (moved) {
      stop(
        conflict(
          "stale-edit",
          `${held.sheet.name}'s ${moved} changed after this edit was asked for. Decline it, and make the edit again.`,
        ),
      );
    }
    const sheet = admitSheet(store, { ...now, ...to }, held.sheet);
    const edited = {
      ...held.sheet,
      ...Object.fromEntries(Object.entries(sheet).filter(([key]) => keys.includes(key))),
    };
    const harmless = keys.every((key) => key === "notes");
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
        if (keys.length > 0) save(call, { ...held, sheet: edited });
        return {};
      },
    };
  },
});

function editTo(call: Call, { id, sheet }: CharacterState, typed: unknown): CharacterAnswer {
  const [before, after] = [fieldsOf(sheet), fieldsOf(admitSheet(call.store, typed, sheet))];
  const keys = Object.keys(after).filter((key) => !isDeepStrictEqual(before[key], after[key]));
  const pick = (all: Fields): Fields => Object.fromEntries(keys.map((key) => [key, all[key]]));
  return answerFor(id, submit(call, edit, { id, from: pick(before), to: pick(after) }));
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
  input: withSheet,
  example: { character: { name: "Mira", level: 4 } },
  run(call, { characterId, character }) {
    const held = findOwn(call, characterId);
    const filed = asStated(call.store.ruleset, admitSheet(call.store, character, held.sheet), character);
    const { character: updated, warnings } = mergeImport(call.store.ruleset, held.sheet, filed);
    return { ...editTo(call, held, updated), warnings };
  },
});
