import { dateOf } from "../../present/date.ts";
import type { Entry } from "../contract/entries.ts";
import type { CampaignView, CharacterView, Member, Overview } from "../contract/views.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { bytesOf } from "../log/entry-size.ts";
import { entryFor } from "../log/entry-view.ts";
import type { Reader } from "../operation.ts";
import { stashOf } from "../parties/stash.ts";
import { type CharacterState, journeyIdOf, lifeOf, SETTINGS_KEYS } from "../state.ts";
import { Refills, upToDate } from "../time/accrual.ts";
import { allowanceOf, dayOf, isInDowntime } from "../time/schedule.ts";
import { whereaboutsOf } from "../travel/whereabouts.ts";
import { visibleTo } from "./visible.ts";

export function characterFor(reader: Reader, written: CharacterState): CharacterView {
  const { store } = reader;
  const visible = visibleTo(reader);
  const character = upToDate(reader, written);
  const { id, owner, player, owes, sheet, party, retired, schedule } = character;
  const journeyId = journeyIdOf(character);
  const life = lifeOf(character);
  return {
    id,
    owner,
    player,
    character: sheet,
    owes,
    life,
    retired,
    party,
    day: dayOf(store, character),
    place: visible.placeOf(character),
    whereabouts: whereaboutsOf(store, character),
    allowance: {
      open: life === "active" && isInDowntime(store, character),
      left: allowanceOf(character),
      granted: (schedule.downtime?.open?.granted ?? 0) + schedule.banked,
      banked: schedule.banked,
    },
    travelling: journeyId !== undefined,
    journeyId,
    ...visible.journeyOf(character),
  };
}

export function charactersFor(reader: Reader, characters = reader.store.state.characters()): CharacterView[] {
  return characters.map((character) => characterFor(reader, character));
}

export function overviewFor(reader: Reader): Overview {
  const { store, now } = reader;
  const visible = visibleTo(reader);
  const { state, ruleset } = store;
  const { name, approval, timeZone, accrual, calendar = null } = state.get("policy");
  const { day } = state.get("clock");
  const characters = state.cards();
  const stash = stashOf(store, undefined);
  return {
    id: store.id,
    name,
    ruleset: ruleset.id,
    unit: ruleset.allowance.unit,
    approval,
    day,
    date: dateOf(day, calendar),
    calendar,
    timeZone,
    accrual: accrual && { ...accrual, next: new Date(new Refills(accrual, timeZone).next(now)).toISOString() },
    purse: stash.coins,
    stash,
    parties: state.parties().map((party) => ({
      ...party,
      stash: stashOf(store, party.id),
      characters: characters.filter((one) => one.party === party.id).map(({ id }) => id),
    })),
    towns: visible.towns(),
    projects: visible.projects().map(({ project, ...rest }) => ({ ...project, ...rest })),
    reminders: visible.notes().filter((note) => note.day !== undefined && note.day <= day),
    members: store.members.all(),
    settingsEntry: Math.max(...SETTINGS_KEYS.map((key) => state.lastEntryOf(key))),
  };
}

function pendingFor(reader: Reader): Entry[] {
  const pending: Entry[] = [];
  let room = CAMPAIGN_LIMITS.pendingShown;
  for (const stored of reader.store.entries.pending()) {
    const entry = entryFor(reader, stored);
    room -= bytesOf(entry);
    if (room < 0) break;
    pending.push(entry);
  }
  return pending;
}

export function campaignFor(reader: Reader, you: Member): CampaignView {
  const { entries } = reader.store;
  return {
    ...overviewFor(reader),
    you,
    pending: pendingFor(reader),
    pendingTotal: entries.countPending(),
    head: entries.head,
    characters: charactersFor(reader),
  };
}
