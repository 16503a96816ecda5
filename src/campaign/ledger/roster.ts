// The GM's spreadsheet of characters, in and out.

import * as z from "zod";
import { byName, name } from "../../engine/input/fields.ts";
import { overlaid } from "../../engine/input/overlay.ts";
import { findNamed, hasNamed, nameKey, sameName } from "../../engine/names.ts";
import { own } from "../../engine/records.ts";
import { malformed, orRefusal, orThrow, pastLimit, Refusal } from "../../engine/refusal.ts";
import { readSheet } from "../../engine/run/request.ts";
import { countersOf } from "../../engine/sheet/amounts.ts";
import { ABILITIES, type Abilities, type Character, DEAD } from "../../engine/sheet/character.ts";
import { withCounters } from "../../engine/sheet/counters.ts";
import { COPPER_IN, deposit, worth } from "../../engine/sheet/money.ts";
import { capitalised, counted, grouped, listed } from "../../engine/words.ts";
import type { Report } from "../../importers/account.ts";
import { importRoster, type RosterImport, type RosterRow } from "../../importers/roster/import.ts";
import { readGoods, withGoods } from "../characters/goods.ts";
import { companionsIn, newcomerAmong } from "../characters/newcomers.ts";
import { stageCharacter } from "../characters/stage.ts";
import type { Life, Member } from "../contract.ts";
import { newId } from "../keys.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { csvLines, csvStart } from "../log/csv.ts";
import { changesIn, stagedDifference } from "../log/difference.ts";
import { writeEntry } from "../log/write.ts";
import { type Call, type Chunk, operation } from "../operation.ts";
import { checkPartyName } from "../parties/operations.ts";
import { partyOf, partyOfEveryone, takeStashAlong } from "../parties/stash.ts";
import { changeHouseRules } from "../settings/operations.ts";
import { type CharacterState, characterKey, isActive, lifeOf, partyKey, refOf } from "../state.ts";
import { upToDate } from "../time/accrual.ts";
import { withSchedule } from "../time/schedule.ts";

/** One character of a roster, as the campaign has them afterwards. */
export interface RosterLine {
  /** The row of the spreadsheet. */
  row: number;
  name: string;
  effect: "added" | "changed" | "unchanged";
  /** For a character who was there already. */
  changes: string[];
  player?: string;
  party?: string;
  class?: string;
  level: number;
  xp: number;
  /** In copper. */
  coins: number;
  banked: number;
  counters: Record<string, number>;
  life: Life;
}

export interface RosterAnswer extends Report {
  summary: string;
  characters: RosterLine[];
  /** The names of the counters and the parties that it creates. */
  counters: string[];
  parties: string[];
  /** The id of its entry. It is absent from a preview, and if nothing changes. */
  entry?: number;
}

/** Everyone by the name under which a roster lists them. Of namesakes, only the first active one goes without their id. */
function byRosterName(call: Call): Map<string, [label: string, character: CharacterState]> {
  const everyone = call.store.state.characters().map((character) => upToDate(call, character));
  const listing = new Map<string, [string, CharacterState]>();
  for (const character of everyone.toSorted((a, b) => Number(isActive(b)) - Number(isActive(a)))) {
    const called = character.sheet.name;
    const label = listing.has(nameKey(called)) ? `${called} (${character.id})` : called;
    listing.set(nameKey(label), [label, character]);
  }
  return listing;
}

function playerNameOf(members: readonly Member[], { owner, player }: CharacterState): string | undefined {
  return members.find(({ id, role }) => id === owner && role === "player")?.name ?? player;
}

function stageCounters(call: Call, { counters: named, rows }: RosterImport): string[] {
  const known = countersOf(call.store.house);
  const fresh = named.filter((counter) => !hasNamed(known, counter));
  const declared = fresh.map((counter) => {
    const min = rows.reduce((least, row) => Math.min(least, row.counters[counter] ?? 0), 0);
    return min < 0 ? { name: counter, min } : { name: counter };
  });
  const refusal = fresh.length > 0 && orRefusal(() => changeHouseRules(call, { counters: [...known, ...declared] }));
  if (refusal instanceof Refusal)
    throw malformed("bad-roster", `A column can't become a counter. ${refusal.detail}`, "text");
  return fresh;
}

function stageParties({ store }: Call, rows: readonly RosterRow[]): string[] {
  const named = new Map(rows.flatMap(({ party }) => (party === undefined ? [] : [[nameKey(party), party] as const])));
  const fresh = [...named.values()].filter((party) => !hasNamed(store.state.parties(), party));
  if (store.state.parties().length + fresh.length > CAMPAIGN_LIMITS.parties) {
    throw pastLimit(`A campaign has at most ${CAMPAIGN_LIMITS.parties} parties.`, "text");
  }
  const taken = [...store.state.cards(), ...rows];
  for (const party of fresh) {
    checkPartyName(party, taken);
    const id = newId("p");
    store.state.set(partyKey(id), { id, name: party });
  }
  return fresh;
}

function sheetFrom({ store: { ruleset, house } }: Call, row: RosterRow, held: Character | undefined): Character {
  const {
    row: number,
    name: called,
    player: _player,
    party: _party,
    allowance: _allowance,
    status,
    coins,
    hp,
    ...rest
  } = row;
  const counters = Object.entries(row.counters).map(([counter, value]) => [
    findNamed(countersOf(house), counter)?.name,
    value,
  ]);
  const alive = held?.conditions.filter((condition) => !sameName(condition, DEAD)) ?? [];
  const isDead = alive.length !== (held?.conditions.length ?? 0);
  const stated = {
    ...Object.fromEntries(Object.entries(rest).filter(([field]) => field in ruleset.fields)),
    counters: counters.length > 0 ? Object.fromEntries(counters) : undefined,
    hp: hp && { current: hp.current ?? held?.hp.current, max: hp.max ?? Math.max(hp.current ?? 0, held?.hp.max ?? 0) },
    coins:
      coins === undefined || (held && coins === worth(held.coins))
        ? undefined
        : deposit({ gp: 0, sp: 0, cp: 0 }, coins),
    conditions: status === undefined || (status === "dead") === isDead ? undefined : isDead ? alive : [...alive, DEAD],
  };
  const sheet = readSheet(ruleset, house, overlaid(held ?? { name: called }, JSON.parse(JSON.stringify(stated))));
  if (sheet instanceof Refusal) throw malformed("bad-roster", `In row ${number}: ${sheet.detail}`, `row ${number}`);
  for (const { name: counter, min = 0, max = Number.POSITIVE_INFINITY } of countersOf(house)) {
    const value = sheet.counters?.[counter] ?? min;
    if (value === held?.counters?.[counter] || (value >= min && value <= max)) continue;
    throw malformed(
      "bad-roster",
      `In row ${number}, column ${counter}, ${value} is outside the counter's limits.`,
      `row ${number}`,
    );
  }
  if (held || !row.gear) return withCounters(sheet, house);
  const [rules, items] = [{ ruleset, house }, row.gear.map((item) => ({ quantity: 1, ...item }))];
  const equipped = orRefusal(() => withGoods(rules, withCounters(sheet, house), readGoods(rules, { items })));
  if (equipped instanceof Refusal)
    throw malformed("bad-roster", `In row ${number}: ${equipped.detail}`, `row ${number}`);
  return equipped;
}

/** Stages a roster. Every character is worked out before any is staged, because a lookup reads all that is staged. */
function stageRoster(call: Call, roster: RosterImport): Omit<RosterAnswer, "entry"> {
  const { store } = call;
  const { state } = store;
  const counters = stageCounters(call, roster);
  const parties = stageParties(call, roster.rows);
  const [known, members, warnings] = [byRosterName(call), store.members.all(), [...roster.warnings]];
  for (const field of ["class", "ancestry"] as const) {
    const isLeftOut = !(field in store.ruleset.fields) && roster.rows.some((row) => row[field] !== undefined);
    if (isLeftOut)
      warnings.push(`The column for ${field} is left out. In ${store.ruleset.title}, set that on each sheet.`);
  }
  const membersByName = new Map(members.map((member) => [nameKey(member), member]));
  const partyIds = new Map(state.parties().map((party) => [nameKey(party), party.id]));
  const companions = new Map([undefined, ...partyIds.values()].map((party) => [party, companionsIn(call, party)]));

  const ofNewcomers = roster.rows.some((row) => row.party !== undefined) ? undefined : partyOfEveryone(store);
  const results = roster.rows.map((row) => {
    const [, held] = known.get(nameKey(row)) ?? [];
    const sheet = sheetFrom(call, row, held?.sheet);
    const usual = held ? held.party : ofNewcomers;
    const party = row.party === undefined ? usual : partyIds.get(nameKey(row.party));
    const retired =
      row.status === undefined || row.status === "dead" ? (held?.retired ?? false) : row.status === "retired";
    const fresh = { id: newId("c"), owner: call.member.id, sheet, retired, party };
    let character = held ? { ...held, sheet, party, retired } : newcomerAmong(call, companions.get(party) ?? [], fresh);

    const member = row.player === undefined ? undefined : membersByName.get(nameKey(row.player));
    const owner = members.find(({ id, role }) => id === held?.owner && role === "player");
    if (member) character = { ...character, owner: member.id, player: undefined };
    else if (row.player && owner)
      warnings.push(`${sheet.name} stays with ${owner.name}, because no member is called ${row.player}.`);
    else if (row.player) character = { ...character, player: row.player };
    return {
      row: row.row,
      held,
      character: withSchedule(character, { banked: row.allowance ?? character.schedule.banked }),
    };
  });

  if (roster.rows.some((row) => row.gear && known.has(nameKey(row))))
    warnings.push("Gear is read only for new characters, because the others' packs change in play.");
  if (results.some(({ held, character }) => character.player && character.player !== held?.player))
    warnings.push("Players who have not joined yet pick their characters when they do, and you approve that.");
  const added = results.filter(({ held }) => !held);
  if (known.size + added.length > CAMPAIGN_LIMITS.characters) {
    throw pastLimit(`A campaign has at most ${grouped(CAMPAIGN_LIMITS.characters)} characters.`, "text");
  }
  if (state.size() + JSON.stringify(added).length > CAMPAIGN_LIMITS.state) {
    throw pastLimit(`A campaign's sheets come to at most ${CAMPAIGN_LIMITS.state / 1024 ** 2} MB.`, "text");
  }
  for (const { character } of results) stageCharacter(call, character);
  if (results.some(({ held, character }) => held && held.party !== character.party)) takeStashAlong(store);

  const differences = new Map(stagedDifference(call).map((row) => [row.key, row]));
  const characters = results.map(({ row, held, character }): RosterLine => {
    const difference = differences.get(characterKey(character.id));
    const describe = (one: CharacterState): Record<string, string | undefined> => ({
      Player: playerNameOf(members, one),
      Party: partyOf(store, one)?.name,
      Status: lifeOf(one),
    });
    const [before, after] = [describe(held ?? character), describe(character)];
    const changes = [
      ...changesIn(store, difference ? [difference] : [], false).map(({ text }) => text),
      ...Object.keys(after).flatMap((title) =>
        before[title] === after[title] ? [] : `${title}: ${before[title] ?? "none"} → ${after[title]}`,
      ),
    ];
    const { name: called, class: calling, level, xp, coins, counters: counts = {} } = character.sheet;
    const effect = !held ? "added" : changes.length > 0 ? "changed" : "unchanged";
    const holdings = { level, xp, coins: worth(coins), banked: character.schedule.banked, counters: counts };
    return {
      row,
      name: called,
      effect,
      changes,
      player: after.Player,
      party: after.Party,
      class: calling,
      ...holdings,
      life: lifeOf(character),
    };
  });

  const changed = characters.filter(({ effect }) => effect === "changed").length;
  const deeds = [
    added.length > 0 && `adds ${counted(added.length, "character")}`,
    changed > 0 && `changes ${counted(changed, "character")}`,
    parties.length > 0 && `makes ${counted(parties.length, "party", "parties")}`,
    counters.length > 0 && `counts ${listed(counters)}`,
  ].filter((deed) => deed !== false);
  const summary = `The roster ${listed(deeds) || "changes nothing"}.`;
  return { summary, characters, counters, parties, warnings, questions: roster.questions };
}

export const applyRoster = operation({
  who: "gm",
  route: "POST /roster",
  summary: "Import the GM's spreadsheet of characters. A name that the campaign has is updated, and any other is added",
  answer:
    "What it does to each character, the counters and parties that it makes, and its entry. One undo takes it all back.",
  input: z.strictObject({
    text: z
      .string()
      .meta({ title: "Roster", description: "One character to a row, under a row of headings.", control: "long-text" }),
    words: byName(name).optional().meta({ description: "Answers to the `questions` of a preview." }),
    preview: z.boolean().default(false).meta({ description: "Changes nothing, and says what would happen." }),
  }),
  example: { text: "Character,Player,Level,Gold\nOda Fenn,Sam,3,120" },
  run(call, { text, words, preview }): RosterAnswer {
    const { store } = call;
    const counters = countersOf(store.house).map((counter) => counter.name);
    const roster = orThrow(importRoster(text, { ruleset: store.ruleset, counters, words }));
    if (preview) return store.tentatively(() => stageRoster(call, roster));

    const answer = stageRoster(call, roster);
    const affected = new Set(answer.characters.filter(({ effect }) => effect !== "unchanged").map((line) => line.name));
    if (affected.size + answer.counters.length + answer.parties.length === 0) {
      store.state.unstage();
      return answer;
    }
    const characters = store.state.characters().filter(({ sheet }) => affected.has(sheet.name));
    const { id } = writeEntry(call, {
      kind: "character",
      title: "Roster",
      summary: answer.summary,
      characters: characters.map(refOf),
    });
    return { ...answer, entry: id };
  },
});

export const rosterFile = operation({
  who: "member",
  route: "GET /roster.csv",
  summary: "Download the characters as a spreadsheet, which `POST /roster` reads",
  answer: "A CSV file.",
  input: z.strictObject({}),
  reads: true,
  download: { type: "text/csv; charset=utf-8", fileName: "roster.csv" },
  run(call): Chunk {
    const { store } = call;
    const members = store.members.all();
    const abilitiesOf = (sheet: Character): Abilities => (own(sheet, "stats") ?? own(sheet, "modifiers")) as Abilities;
    const columns: [heading: string, cell: (character: CharacterState) => string | number | undefined][] = [
      ["Player", (character) => playerNameOf(members, character)],
      ["Party", (character) => partyOf(store, character)?.name],
      ["Class", ({ sheet }) => sheet.class],
      ["Ancestry", ({ sheet }) => sheet.ancestry],
      ["Level", ({ sheet }) => sheet.level],
      ["XP", ({ sheet }) => sheet.xp],
      ["Gold", ({ sheet }) => worth(sheet.coins) / COPPER_IN.gp],
      ["HP", ({ sheet }) => sheet.hp.current],
      ["Max HP", ({ sheet }) => sheet.hp.max],
      ["Rations", ({ sheet }) => sheet.rations],
      [`Banked ${store.ruleset.allowance.unit}`, ({ schedule }) => schedule.banked],
      ["Status", (character) => capitalised(lifeOf(character))],
    ];
    for (const ability of ABILITIES) columns.push([ability.toUpperCase(), ({ sheet }) => abilitiesOf(sheet)[ability]]);
    for (const counter of countersOf(store.house))
      columns.push([counter.name, ({ sheet }) => sheet.counters?.[counter.name]]);
    const rows = [...byRosterName(call).values()].map(([label, character]) => [
      label,
      ...columns.map(([, cell]) => cell(character)),
    ]);
    return { text: csvStart(["Character", ...columns.map(([heading]) => heading)]) + csvLines(rows) };
  },
});
