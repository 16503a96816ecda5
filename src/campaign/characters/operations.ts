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
import { lastImportOf } from "../../importers/characters/gains.ts";
import { GM_ONLY } from "../access.ts";
import { proposal, submit } from "../approvals/proposals.ts";
import type { CharacterAnswer } from "../contract/entries.ts";
import type { Entry } from "../contract.ts";
import { newId } from "../keys.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { findMember } from "../members/membership.ts";
import { type Call, operation } from "../operation.ts";
import { characterFor } from "../overview/view.ts";
import { conflict } from "../refusals.ts";
import type { CharacterState } from "../state.ts";
import { fields, idField, isActive, partyKey, refOf } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { dayOf } from "../time/days.ts";
import { inOnePlace } from "../travel/whereabouts.ts";
import { differencesBetween } from "./differences.ts";
import { findActive, findCharacter, ofCharacter, save } from "./find.ts";
import { activeCharacters, findParty, groupFields } from "./groups.ts";
import { admitSheet } from "./sheet-room.ts";

export const sheetField = fields.meta({ title: "Sheet", description: "Fields of a sheet of the campaign's rule set." });

export function answerFor(id: string, { id: entry, status }: Entry): CharacterAnswer {
  return { id, status, entry };
}

function holdingsOf({ xp, coins, items }: Character): string {
  return `${xp} XP, ${formatMoney(worth(coins))} and ${counted(items.length, "item")}`;
}

/** Two players may each have a character of one name, but not copies of one sheet. One player may not have two. */
function checkNotAddedTwice({ state }: Store, owner: string, sheet: Character): void {
  for (const namesake of state.characters().filter((other) => sameName(other.sheet, sheet) && isActive(other))) {
    if (namesake.owner === owner || isDeepStrictEqual(namesake.sheet, sheet)) {
      const advice = "Edit or import over that sheet, or give this one another name.";
      throw conflict("name-taken", `The campaign already has ${namesake.sheet.name}. ${advice}`, "character.name");
    }
  }
}

/** A newcomer starts where their group is, if all of it is in one place. */
function startingPoint(call: Call, party: string | undefined): Pick<CharacterState, "place" | "day"> {
  const [first, ...others] = activeCharacters(call, (character) => character.party === party);
  if (!first || first.journey !== undefined || !others.every((other) => inOnePlace(call.store, first, other)))
    return { place: {} };
  return { place: first.place, day: Math.min(...[first, ...others].map((character) => dayOf(call.store, character))) };
}

export const newCharacter = proposal({
  id: "new-character",
  terms: z.strictObject({ id: idField, owner: idField, character: fields, party: idField.optional() }),
  // Each request gets a new id.
  identity: ({ owner, character }) => [owner, character],
  check(call, by, { id, owner, character, party }) {
    const { store, now } = call;
    if (owner !== by.id && by.role !== "gm") throw GM_ONLY;
    const sheet = admitSheet(store, character);
    if (store.state.characters().length >= CAMPAIGN_LIMITS.characters) {
      throw pastLimit(`A campaign has at most ${grouped(CAMPAIGN_LIMITS.characters)} characters.`);
    }
    checkNotAddedTwice(store, owner, sheet);
    const joined = party === undefined ? undefined : findParty(store, party, "party");
    const blank = orThrow(readSheet(store.ruleset, store.house, { name: sheet.name }));
    return {
      describe: () => ({
        kind: "character",
        title: "New character",
        summary: `${sheet.name} joins${joined ? ` ${joined.name}` : ""} at level ${sheet.level}, with ${holdingsOf(sheet)}.`,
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
          lastImport: lastImportOf(sheet),
          party,
          ...startingPoint(call, party),
          downtime: false,
          left: 0,
          granted: 0,
          until: 0,
          accruedAt: now,
          retired: false,
        });
        if (joined) store.state.set(partyKey(joined.id), joined);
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
  input: z.strictObject({
    character: sheetField,
    owner: ownerField,
    party: groupFields.party.meta({ description: "The party that they join." }),
  }),
  example: { character: { name: "Mira", coins: { gp: 120 } } },
  run(call, { character, owner, party: named }) {
    const party = named === undefined ? undefined : findParty(call.store, named, "party").id;
    const id = newId("c");
    return answerFor(id, submit(call, newCharacter, { id, owner: ownerOf(call, owner), character, party }));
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
    if (owner !== by.id && by.role !== "gm") throw GM_ONLY;
    const held = findActive(call, id, "characterId");
    const taker = findMember(call.store, owner, "owner");
    const giver = call.store.members.get(held.owner);
    if (held.owner === owner) throw conflict("no-change", `${taker.name} already plays ${held.sheet.name}.`);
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
