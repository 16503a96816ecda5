import * as z from "zod";
import { DEAD } from "../../engine/sheet/character.ts";
import { drop, put } from "../../engine/sheet/effects.ts";
import type { Life } from "../contract/views.ts";
import { noteField, writeEntry } from "../log/write.ts";
import { operation } from "../operation.ts";
import { conflict } from "../refusals.ts";
import { lifeOf, refOf } from "../state.ts";
import { findCharacter, ofCharacter } from "./find.ts";
import { withEffects } from "./goods.ts";
import { stageCharacter } from "./stage.ts";

const TITLES: Record<Life, string> = { active: "Return", dead: "Death", retired: "Retirement" };

function sentenceFor(who: string, before: Life, after: Life): string {
  if (after === "active") return `${who} ${before === "dead" ? "returns from the dead" : "comes out of retirement"}.`;
  return `${who} ${after === "dead" ? "dies" : "retires"}.`;
}

export const setLife = operation({
  who: "gm",
  route: "POST /characters/{characterId}/life",
  summary: "Mark a character as dead or retired, or bring them back",
  answer: "Its entry.",
  input: ofCharacter.extend({
    life: z.enum(["active", "dead", "retired"]).meta({ title: "Life" }),
    note: noteField,
  }),
  example: { life: "dead" },
  run(call, { characterId, life, note }) {
    const character = findCharacter(call, characterId, "characterId");
    const { sheet } = character;
    const before = lifeOf(character);
    if (before === life)
      throw conflict("no-change", `${sheet.name} is already ${life === "active" ? "in play" : life}.`);

    const effect = life === "dead" ? put(sheet, "conditions", DEAD) : drop(sheet, "conditions", DEAD);
    stageCharacter(call, {
      ...character,
      sheet: withEffects(call.store.ruleset, sheet, [effect]),
      retired: life === "retired",
    });
    const summary = sentenceFor(sheet.name, before, life);
    return writeEntry(call, { kind: "life", title: TITLES[life], summary, characters: [refOf(character)], note });
  },
});
