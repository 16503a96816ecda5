import * as z from "zod";
import { listOf, name } from "../../engine/input/fields.ts";
import { hasNamed, type Named } from "../../engine/names.ts";
import { pastLimit } from "../../engine/refusal.ts";
import { namesOf, quoted, verbFor } from "../../engine/words.ts";
import { requestKind, submit } from "../approvals/requests.ts";
import { characterField, findActive, findCharacter } from "../characters/find.ts";
import { describeGroup, EVERYONE, findNamedCharacters, findParty } from "../characters/groups.ts";
import { stageCharacter } from "../characters/stage.ts";
import { newId } from "../keys.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { writeEntry } from "../log/write.ts";
import { type Call, operation } from "../operation.ts";
import { conflict } from "../refusals.ts";
import { idField, PURSE, partyKey, refOf } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { mergeStash, partyOf, STASH, takeStashAlong } from "./stash.ts";

const RESERVED = [EVERYONE, STASH, PURSE];

const partyName = name.meta({ title: "Name" });
const members = listOf(characterField, CAMPAIGN_LIMITS.characters).default([]);
const ofParty = z.strictObject({ partyId: name.meta({ title: "Party", description: "A party's id or name." }) });

/** A party's name stands for its members wherever characters are named, so it must not be anything else's. */
export function checkPartyName(wanted: string, taken: readonly Named[]): void {
  if (hasNamed([...taken, ...RESERVED], wanted))
    throw conflict(
      "name-taken",
      `${quoted(wanted)} is the name of a character or another party, or is a reserved word. Choose another name.`,
      "name",
    );
}

export function checkRoomForParties({ state }: Store, count: number): void {
  if (state.parties().length + count > CAMPAIGN_LIMITS.parties) {
    throw pastLimit(`A campaign has at most ${CAMPAIGN_LIMITS.parties} parties.`);
  }
}

export const partyChange = requestKind({
  id: "party",
  terms: z.strictObject({
    id: idField,
    name: name.optional(),
    isNew: z.boolean(),
    add: z.array(idField),
    remove: z.array(idField),
  }),
  duplicateKey: ({ id: _, ...rest }) => rest,
  check(call, _by, { id, name: newName, isNew, add, remove }) {
    const { store } = call;
    const { state } = store;
    const before = isNew ? undefined : findParty(store, id, "partyId");
    const wanted = newName ?? before?.name ?? "";
    if (before?.name !== wanted)
      checkPartyName(wanted, [...state.parties().filter((party) => party.id !== id), ...state.cards()]);
    if (isNew) checkRoomForParties(store, 1);
    const joiners = add.map((each) => findActive(call, each, "characters")).filter(({ party }) => party !== id);
    const leavers = remove.map((each) => findCharacter(call, each, "remove")).filter(({ party }) => party === id);
    const former = [...new Set(joiners.flatMap((character) => partyOf(store, character) ?? []))];

    const sentences = [
      isNew && `A party forms: ${wanted}.`,
      before && before.name !== wanted && `${before.name} is now called ${wanted}.`,
      joiners.length > 0 &&
        `${describeGroup(joiners)} ${verbFor(joiners, "join")} ${wanted}${former.length > 0 ? `, leaving ${namesOf(former)}` : ""}.`,
      leavers.length > 0 && `${describeGroup(leavers)} ${verbFor(leavers, "leave")} ${wanted}.`,
    ].filter(Boolean);
    if (sentences.length === 0) throw conflict("no-change", `That changes nothing about ${wanted}.`);

    return {
      describe: () => ({
        kind: "party",
        title: "Party",
        summary: sentences.join(" "),
        characters: [...joiners, ...leavers].map(refOf),
      }),
      claims: ["a change of parties"],
      restsOn: () => former.map((party) => party.id),
      apply() {
        state.set(partyKey(id), { ...before, id, name: wanted });
        for (const character of joiners) stageCharacter(call, { ...character, party: id });
        for (const character of leavers) stageCharacter(call, { ...character, party: undefined });
        if (joiners.length > 0) takeStashAlong(store);
        return {};
      },
    };
  },
});

function idsOf(call: Call, typed: readonly string[]): string[] {
  return findNamedCharacters(call, typed).map(({ id }) => id);
}

export const createParty = operation({
  who: "member",
  route: "POST /parties",
  summary: "Make a party. Its members leave any other",
  answer: "The party's id and name, whether it is done or waits for the GM, and its entry's id.",
  input: z.strictObject({ name: partyName, characters: members.meta({ title: "Members" }) }),
  example: { name: "Wolves", characters: ["Mira"] },
  run(call, input) {
    const id = newId("p");
    const made = submit(call, partyChange, {
      id,
      name: input.name,
      isNew: true,
      add: idsOf(call, input.characters),
      remove: [],
    });
    return { id, name: input.name, status: made.status, entry: made.id };
  },
});

export const changeParty = operation({
  who: "member",
  route: "PATCH /parties/{partyId}",
  summary: "Rename a party, or change who is in it",
  answer: "Its entry. A player's waits for the GM.",
  input: ofParty.extend({
    name: partyName.optional(),
    add: members.meta({ title: "Join" }),
    remove: members.meta({ title: "Leave" }),
  }),
  example: { add: ["Torvald"] },
  run(call, input) {
    const party = findParty(call.store, input.partyId, "partyId");
    const remove = input.remove.map((typed) => findCharacter(call, typed, "remove").id);
    return submit(call, partyChange, {
      id: party.id,
      name: input.name,
      isNew: false,
      add: idsOf(call, input.add),
      remove,
    });
  },
});

export const disbandParty = operation({
  who: "gm",
  route: "DELETE /parties/{partyId}",
  summary: "Disband a party. Its stash goes to the campaign's",
  answer: "Its entry.",
  input: ofParty,
  run(call, { partyId }) {
    const { store } = call;
    const party = findParty(store, partyId, "partyId");
    if (party.owes) {
      throw conflict("in-debt", `${party.name} has a debt. Pay it or forgive it first.`);
    }
    const former = store.state.characters({ party: party.id });
    for (const character of former) stageCharacter(call, { ...character, party: undefined });
    mergeStash(store, party.id, undefined);
    store.state.set(partyKey(party.id), null);
    return writeEntry(call, {
      kind: "party",
      title: "Party",
      summary: `${party.name} disbands.`,
      characters: former.map(refOf),
    });
  },
});
