import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { pastLimit } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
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
import { fields, idField, refOf } from "../state.ts";
import { characterField, findActive, findCharacter, save } from "./find.ts";
import { admitSheet } from "./sheet-room.ts";

export const ofCharacter = z.strictObject({ characterId: characterField });

export function answerFor(id: string, { id: entry, status }: Entry): CharacterAnswer {
  return { id, status, entry };
}

export const newCharacter = proposal({
  id: "new-character",
  terms: z.strictObject({ id: idField, owner: idField, character: fields }),
  deed(call, by, { id, owner, character }) {
    const { store, now } = call;
    if (owner !== by.id && by.role !== "gm") stop(GM_ONLY);
    const sheet = admitSheet(store, character);
    if (store.roster.all().length >= CAMPAIGN_LIMITS.characters) {
      stop(pastLimit(`A campaign has at most ${grouped(CAMPAIGN_LIMITS.characters)} characters.`));
    }
    const holdings = `${sheet.xp} XP, ${formatMoney(worth(sheet.coins))} and ${counted(sheet.items.length, "item")}`;
    return {
      line: () => ({
        kind: "character",
        title: "New character",
        summary: `${sheet.name} joins at level ${sheet.level}, with ${holdings}.`,
        characters: [{ id, name: sheet.name }],
        proposal: sheet as unknown as Fields,
      }),
      claims: ["a new sheet"],
      enact() {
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
        return { line: {} };
      },
    };
  },
});

function ownerOf(call: Call, owner: string | undefined): string {
  return owner === undefined ? call.member.id : findMember(call.store, owner, "owner").id;
}

const ownerField = name.optional().meta({ description: "GM only: a member's id or name. Default: yourself." });

export const addCharacter = operation({
  who: "member",
  route: "POST /characters",
  summary: "Add a character",
  answer: "Its id, and whether it is done or waits for the GM.",
  input: z.strictObject({ character: fields, owner: ownerField }),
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
  deed(call, by, { id, owner }) {
    if (owner !== by.id && by.role !== "gm") stop(GM_ONLY);
    const held = findActive(call, id, "characterId");
    const taker = findMember(call.store, owner, "owner");
    if (held.owner === owner) stop(conflict("no-change", `${taker.name} already plays ${held.sheet.name}.`));
    return {
      line: () => ({
        kind: "character",
        title: "New player",
        summary: `${taker.name} takes over ${held.sheet.name}.`,
        characters: [refOf(held)],
      }),
      asks: by.role === "gm" ? undefined : ["a claim to a character"],
      enact() {
        save(call, { ...held, owner });
        return { line: {} };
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
  input: ofCharacter.extend({ retired: z.boolean().default(true) }),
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
