// The GM's spreadsheet of characters, in and out.

import * as z from "zod";
import { byName, name } from "../../engine/input/fields.ts";
import { own } from "../../engine/records.ts";
import { orThrow } from "../../engine/refusal.ts";
import { countersOf } from "../../engine/sheet/amounts.ts";
import { ABILITIES, type Abilities, type Character } from "../../engine/sheet/character.ts";
import { COPPER_IN, worth } from "../../engine/sheet/money.ts";
import { capitalised, counted, listed } from "../../engine/words.ts";
import type { Report } from "../../importers/report.ts";
import { importRoster, type RosterImport } from "../../importers/roster/import.ts";
import type { Life, Member } from "../contract.ts";
import { csvLines, csvStart } from "../log/csv.ts";
import { changesIn, stagedDifference } from "../log/difference.ts";
import { writeEntry } from "../log/write.ts";
import { type Call, type Chunk, operation } from "../operation.ts";
import { partyOf } from "../parties/stash.ts";
import { type CharacterState, characterKey, lifeOf, noteKey, refOf } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { byRosterName, type StagedRoster, type StagedRow, stageRoster } from "./stage-roster.ts";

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
  /** The GM's secret note, if it is new or has changed. It does not count for `effect`. */
  note?: string;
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

function playerNameOf(members: readonly Member[], { owner, player }: CharacterState): string | undefined {
  return members.find(({ id, role }) => id === owner && role === "player")?.name ?? player;
}

/** What a roster says of a character besides their sheet. */
function detailsOf(
  store: Store,
  members: readonly Member[],
  character: CharacterState,
): { Player?: string; Party?: string; Status: Life } {
  return {
    Player: playerNameOf(members, character),
    Party: partyOf(store, character)?.name,
    Status: lifeOf(character),
  };
}

/** `changes` says how the staged sheet differs from the written one. */
function lineFor(
  store: Store,
  members: readonly Member[],
  { row, before, after, note }: StagedRow,
  changes: string[],
): RosterLine {
  const [was, now] = [detailsOf(store, members, before ?? after), detailsOf(store, members, after)];
  const others = (["Player", "Party", "Status"] as const).flatMap((title) =>
    was[title] === now[title] ? [] : `${title}: ${was[title] ?? "none"} → ${now[title]}`,
  );
  const { sheet, schedule } = after;
  const isChanged = changes.length + others.length > 0;
  return {
    row,
    name: sheet.name,
    effect: !before ? "added" : isChanged ? "changed" : "unchanged",
    changes: [...changes, ...others],
    player: now.Player,
    party: now.Party,
    class: sheet.class,
    level: sheet.level,
    xp: sheet.xp,
    coins: worth(sheet.coins),
    banked: schedule.banked,
    counters: sheet.counters ?? {},
    life: now.Status,
    note,
  };
}

function summaryOf(lines: readonly RosterLine[], { counters, parties }: StagedRoster): string {
  const added = lines.filter(({ effect }) => effect === "added").length;
  const changed = lines.filter(({ effect }) => effect === "changed").length;
  const notes = lines.filter(({ note }) => note).length;
  const deeds = [
    added > 0 && `adds ${counted(added, "character")}`,
    changed > 0 && `changes ${counted(changed, "character")}`,
    parties.length > 0 && `makes ${counted(parties.length, "party", "parties")}`,
    notes > 0 && `saves ${counted(notes, "secret note")}`,
    counters.length > 0 && `counts ${listed(counters)}`,
  ].filter((deed) => deed !== false);
  return `The roster ${listed(deeds) || "changes nothing"}.`;
}

/** Says what a staged roster does. Its `characters` are in the order of the staged rows. */
function describeRoster(call: Call, { questions }: RosterImport, staged: StagedRoster): RosterAnswer {
  const { store } = call;
  const members = store.members.all();
  const differences = new Map(stagedDifference(call).map((row) => [row.key, [row]]));
  const characters = staged.rows.map((row) => {
    const changes = changesIn(store, differences.get(characterKey(row.after.id)) ?? [], false);
    return lineFor(
      store,
      members,
      row,
      changes.map(({ text }) => text),
    );
  });
  const { counters, parties, warnings } = staged;
  return { summary: summaryOf(characters, staged), characters, counters, parties, warnings, questions };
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
    if (preview) return store.tentatively(() => describeRoster(call, roster, stageRoster(call, roster)));

    const staged = stageRoster(call, roster);
    const answer = describeRoster(call, roster, staged);
    const affected = staged.rows.filter((_, at) => answer.characters[at]?.effect !== "unchanged");
    if (
      affected.length + staged.counters.length + staged.parties.length === 0 &&
      !staged.rows.some(({ note }) => note)
    ) {
      store.state.unstage();
      return answer;
    }
    const characters = affected.map(({ after }) => refOf(after));
    const { id } = writeEntry(call, { kind: "character", title: "Roster", summary: answer.summary, characters });
    return { ...answer, entry: id };
  },
});

export const rosterFile = operation({
  who: "member",
  route: "GET /roster.csv",
  summary: "Download the characters as a spreadsheet, which `POST /roster` reads",
  answer: "A CSV file. Only the GM's has the column of secret notes.",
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
    if (call.seesSecrets) columns.push(["GM notes", ({ id }) => store.state.get(noteKey(id))?.text]);
    const rows = [...byRosterName(call).values()].map(({ label, character }) => [
      label,
      ...columns.map(([, cell]) => cell(character)),
    ]);
    return { text: csvStart(["Character", ...columns.map(([heading]) => heading)]) + csvLines(rows) };
  },
});
