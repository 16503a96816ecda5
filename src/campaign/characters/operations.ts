import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { sameName } from "../../engine/names.ts";
import { orThrow, pastLimit } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { readSheet } from "../../engine/run/request.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import { counted, grouped } from "../../engine/words.ts";
import { GM_ONLY } from "../access.ts";
import { proposal, submit } from "../approvals/proposals.ts";
import type { CharacterAnswer, Entry } from "../contract.ts";
import { newId } from "../keys.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { record } from "../log/ledger.ts";
import { findMember } from "../members/membership.ts";
import { type Call, operation } from "../operation.ts";
import { characterFor } from "../overview/view.ts";
import { conflict, stop } from "../refusals.ts";
import { characterKey, fields, idField, refOf } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { differencesBetween } from "./differences.ts";
import { characterField, findActive, findCharacter, save } from "./find.ts";
import { admitSheet } from "./sheet-room.ts";

export const sheetField = fields.meta({ title: "Sheet", description: "Fields of a sheet of the campaign's rule set." });
export const ofCharacter = z.strictObject({ characterId: characterField });

export function answerFor(id: string, { id: entry, status }: Entry): CharacterAnswer {
  return { id, status, entry };
}

function holdingsOf({ xp, coins, items }: Character): string {
  return `${xp} XP, ${formatMoney(worth(coins))} and ${counted(items.length, "item")}`;
}

/** Two players may each have a character of one name, but not copies of one sheet. One player may not have two. */
function checkNotAddedTwice({ roster, state }: Store, owner: string, sheet: Character): void {
  for (const namesake of roster.inPlay().filter((listed) => sameName(listed, sheet))) {
    if (namesake.owner === owner || isDeepStrictEqual(state.get(characterKey(namesake.id))?.sheet, sheet)) {
      const advice = "Edit or import over that sheet, or give this one another name.";
      stop(conflict("name-taken", `The campaign already has ${namesake.name}. ${advice}`, "character.name"));
    }
  }
}

export const newCharacter = proposal({
  id: "new-character",
  terms: z.strictObject({ id: idField, owner: idField, character: fields }),
  // Each request gets a new id.
  identity: ({ owner, character }) => [owner, character],
  check(call, by, { id, owner, character }) {
    const { store, now } = call;
    if (owner !== by.id && by.role !== "gm") stop(GM_ONLY);
    const sheet = admitSheet(store, character);
    if (store.roster.all().length >= CAMPAIGN_LIMITS.characters) {
      stop(pastLimit(`A campaign has at most ${grouped(CAMPAIGN_LIMITS.characters)} characters.`));
    }
    checkNotAddedTwice(store, owner, sheet);
    const blank = orThrow(readSheet(store.ruleset, store.house, { name: sheet.name }));
    return {
      describe: () => ({
        kind: "character",
        title: "New character",
        summary: `${sheet.name} joins at level ${sheet.level}, with ${holdingsOf(sheet)}.`,
        characters: [{ id, name: sheet.name }],
        changes: differencesBetween(store, blank, sheet),
        proposal: sheet as unknown as Fields,
      }),
      claims: ["a new sheet"],
      apply() {
        save(call, {
          id,
          owner,
          sheet,
          place: {},
          downtime: false,
          left: 0,
          granted: 0,
          until: 0,
          accruedAt: now,
          retired: false,
        });
        return {};
      },
    };
  },
});

function ownerOf(call: Call, owner: string | undefined): string {
  return owner === undefined ? call.member.id : findMember(call.store, owner, "owner").id;
}

const ownerField = name
  .optional()
  .meta({ title: "Player", description: "GM only: a member's id or name. Default: yourself." });

export const addCharacter = operation({
  who: "member",
  route: "POST /characters",
  summary: "Add a character",
  answer: "Its id, and whether it is done or waits for the GM.",
  input: z.strictObject({ character: sheetField, owner: ownerField }),
  example: { character: { name: "Mira", coins: { gp: 120 } } },
  run(call, { character, owner }) {
    const id = newId("c");
    return answerFor(id, submit(call, newCharacter, { id, owner: ownerOf(call, owner), character }));
  },
});

export const character = operation({
  who: "member",
  route: "GET /characters/{characterId}",
  summary: "Read one character",
  answer: "The sheet, place and allowance.",
  input: ofCharacter,
  reads: true,
  run: (call, { characterId }) => characterFor(call, findCharacter(call, characterId, "characterId")),
});

export const handOver = proposal({
  id: "hand-over",
  terms: z.strictObject({ id: idField, owner: idField }),
  check(call, by, { id, owner }) {
    if (owner !== by.id && by.role !== "gm") stop(GM_ONLY);
    const held = findActive(call, id, "characterId");
    const taker = findMember(call.store, owner, "owner");
    const giver = call.store.members.get(held.owner);
    if (held.owner === owner) stop(conflict("no-change", `${taker.name} already plays ${held.sheet.name}.`));
    return {
      describe: () => ({
        kind: "character",
        title: "New player",
        summary: `${taker.name} takes over ${held.sheet.name}${giver ? ` from ${giver.name}` : ""}.`,
        characters: [refOf(held)],
      }),
      requested: [`${held.sheet.name} is level ${held.sheet.level}, with ${holdingsOf(held.sheet)}`],
      gmReasons: by.role === "gm" ? undefined : ["a claim to a character"],
      apply() {
        save(call, { ...held, owner });
        return {};
      },
    };
  },
});

export const assignCharacter = operation({
  who: "member",
  route: "POST /characters/{characterId}/owner",
  summary: "Hand a character to a member, or ask the GM for one",
  answer: "Its entry.",
  input: ofCharacter.extend({ owner: ownerField }),
  example: {},
  run: (call, { characterId, owner }) =>
    submit(call, handOver, { id: findActive(call, characterId, "characterId").id, owner: ownerOf(call, owner) }),
});

export const retireCharacter = operation({
  who: "gm",
  route: "POST /characters/{characterId}/retire",
  summary: "Retire a character, or bring one back",
  answer: "Its entry.",
  input: ofCharacter.extend({
    retired: z
      .boolean()
      .default(true)
      .meta({ title: "Retired", description: "Send false to bring the character back." }),
  }),
  example: {},
  run(call, { characterId, retired }) {
    const held = findCharacter(call, characterId, "characterId");
    const who = held.sheet.name;
    if (held.retired === retired) stop(conflict("no-change", `${who} is already ${retired ? "retired" : "in play"}.`));
    save(call, { ...held, retired, accruedAt: call.now });
    const [title, summary] = retired
      ? ["Retirement", `${who} retires.`]
      : ["Return", `${who} comes out of retirement.`];
    return record(call, { kind: "character", title, summary, characters: [refOf(held)] });
  },
});
