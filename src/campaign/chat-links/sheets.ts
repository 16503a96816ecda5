import * as z from "zod";
import { charactersNamed, controls, findCharacter, onlyCharacter, ownCharacterField } from "../characters/find.ts";
import { addCharacter, sheetField } from "../characters/operations.ts";
import { importCharacter } from "../characters/sheets.ts";
import type { CharacterAnswer } from "../contract/entries.ts";
import type { Call } from "../operation.ts";
import { operation } from "../operation.ts";
import { characterFor } from "../overview/view.ts";
import { conflict } from "../refusals.ts";
import type { CharacterState } from "../state.ts";
import { isActive } from "../state.ts";

export function namedOrOwn(call: Call, typed: string | undefined): CharacterState {
  return typed === undefined ? onlyCharacter(call, "character") : findCharacter(call, typed, "character");
}

export const sheetOf = operation({
  who: "member",
  summary: "Read a character: by default, the caller's own",
  input: z.strictObject({ character: ownCharacterField }),
  reads: true,
  run: (call, input) => characterFor(call, namedOrOwn(call, input.character)),
});

export const saveSheet = operation({
  who: "member",
  summary: "Make a character or, from a newer file, update the caller's character of that name",
  input: z.strictObject({ character: sheetField, isFile: z.boolean() }),
  run(call, { character, isFile }): CharacterAnswer {
    const namesake = charactersNamed(call, `${character.name}`).find(isActive);
    if (!namesake) return call.perform(addCharacter, { character });
    if (isFile && controls(call.member, namesake))
      return call.perform(importCharacter, { characterId: namesake.id, character });
    // Chat goes by names, so a second of one name could not be told from the first.
    throw conflict(
      "name-taken",
      `The campaign already has ${namesake.sheet.name}. Use "claim" or "edit", or another name.`,
    );
  },
});
