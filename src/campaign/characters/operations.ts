import { dequal } from "dequal";
import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { sameName } from "../../engine/names.ts";
import { malformed, orThrow } from "../../engine/refusal.ts";
import { readSheet } from "../../engine/run/request.ts";
import { changesOf } from "../../engine/sheet/changes.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { differenceBetween } from "../../engine/sheet/difference.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import { counted, listed } from "../../engine/words.ts";
import { lastImportOf } from "../../importers/characters/gains.ts";
import { GM_ONLY } from "../access.ts";
import { requestKind, submit } from "../approvals/requests.ts";
import type { CharacterAnswer } from "../contract/entries.ts";
import type { CharacterView } from "../contract/views.ts";
import type { Entry } from "../contract.ts";
import { newId } from "../keys.ts";
import { findMember } from "../members/membership.ts";
import { type Call, operation } from "../operation.ts";
import { characterFor } from "../overview/view.ts";
import { partyOfEveryone } from "../parties/stash.ts";
import { conflict } from "../refusals.ts";
import { fields, foldedName, idField, refOf } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { findActive, findCharacter, ofCharacter } from "./find.ts";
import { findParty } from "./groups.ts";
import { companionsIn, newcomerAmong } from "./newcomers.ts";
import { admitSheet, checkRoomForCharacters } from "./room.ts";
import { stageCharacter } from "./stage.ts";

export const sheetField = fields.meta({ title: "Sheet", description: "Fields of a sheet of the campaign's rule set." });

export function answerFor(id: string, { id: entry, status }: Entry): CharacterAnswer {
  return { id, status, entry };
}

function holdingsOf({ xp, coins, items }: Character): string {
  return `${xp} XP, ${formatMoney(worth(coins))} and ${counted(items.length, "item")}`;
}

/** Two players may each have a character of one name, but not copies of one sheet. One player may not have two. */
function checkNotAddedTwice({ state }: Store, owner: string, sheet: Character): void {
  for (const namesake of state.characters({ folded: foldedName(sheet.name), active: 1 })) {
    if (sameName(namesake.sheet, sheet) && (namesake.owner === owner || dequal(namesake.sheet, sheet))) {
      const advice = "Edit or import over that sheet, or give this one another name.";
      throw conflict("name-taken", `The campaign already has ${namesake.sheet.name}. ${advice}`, "character.name");
    }
  }
}

/** With one party that everyone is in, a newcomer joins it. With several, the request has to choose. */
function partyToJoin(store: Store): string | undefined {
  const parties = store.state.parties();
  if (parties.length < 2) return partyOfEveryone(store);
  const names = listed(
    parties.slice(0, 10).map((party) => party.name),
    "or",
  );
  throw malformed("say-party", `Say which party the character joins: ${names}. For none, give null.`, "party");
}

export const newCharacter = requestKind({
  id: "new-character",
  terms: z.strictObject({ id: idField, owner: idField, character: fields, party: idField.optional() }),
  // The id is left out, because each request gets a new one.
  duplicateKey: ({ owner, character }) => [owner, character],
  check(call, by, { id, owner, character, party }) {
    const { store } = call;
    if (owner !== by.id && by.role !== "gm") throw GM_ONLY;
    const sheet = admitSheet(store, character);
    checkRoomForCharacters(store, 1);
    checkNotAddedTwice(store, owner, sheet);
    const joined = party === undefined ? undefined : findParty(store, party, "party");
    const blank = orThrow(readSheet(store.ruleset, store.house, { name: sheet.name }));
    return {
      describe: () => ({
        kind: "character",
        title: "New character",
        summary: `${sheet.name} joins${joined ? ` ${joined.name}` : ""} at level ${sheet.level}, with ${holdingsOf(sheet)}.`,
        characters: [{ id, name: sheet.name }],
        changes: changesOf(store, sheet.name, differenceBetween(store, blank, sheet), { inFull: true }),
        proposal: { ...sheet },
      }),
      claims: ["a new sheet"],
      apply() {
        const given = { id, owner, sheet, lastImport: lastImportOf(sheet), retired: false, party };
        stageCharacter(call, newcomerAmong(call, companionsIn(call, party), given));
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
    party: name.nullable().optional().meta({
      title: "Party",
      description: "The party that they join, or null for none. It must be given if the campaign has several.",
    }),
  }),
  example: { character: { name: "Mira", coins: { gp: 120 } } },
  run(call, { character, owner, party: named }) {
    const chosen = named ? findParty(call.store, named, "party").id : undefined;
    const party = named === undefined ? partyToJoin(call.store) : chosen;
    const id = newId("c");
    return answerFor(id, submit(call, newCharacter, { id, owner: ownerOf(call, owner), character, party }));
  },
});

export const character = operation({
  who: "member",
  route: "GET /characters/{characterId}",
  summary: "Read one character",
  answer: "The sheet, place and allowance, and as `lastImport` what their file last stated.",
  input: ofCharacter,
  reads: true,
  run(call, { characterId }): CharacterView {
    const held = findCharacter(call, characterId, "characterId");
    return { ...characterFor(call, held), lastImport: held.lastImport };
  },
});

export const handOver = requestKind({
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
        summary:
          giver?.role === "player"
            ? `${taker.name} takes over ${held.sheet.name} from ${giver.name}.`
            : `${taker.name} plays ${held.sheet.name}.`,
        characters: [refOf(held)],
      }),
      requested: [
        `${held.sheet.name} is level ${held.sheet.level}, with ${holdingsOf(held.sheet)}`,
        ...(held.player ? [`The roster names ${held.player} as the player`] : []),
      ],
      gmReasons: by.role === "gm" ? undefined : ["a claim to a character"],
      apply() {
        stageCharacter(call, { ...held, owner, player: undefined });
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
