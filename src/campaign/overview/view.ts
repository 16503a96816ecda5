import type { CampaignView, CharacterView, Member, Overview } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { entryFor } from "../log/entry-view.ts";
import type { Reader } from "../operation.ts";
import { type CharacterState, SETTINGS_KEYS } from "../state.ts";
import { STEP } from "../steps.ts";
import { accrued, nextRefill } from "../time/accrual.ts";
import { placeOf } from "../travel/places.ts";

export function characterFor({ store, seesSecrets, now }: Reader, character: CharacterState): CharacterView {
  const policy = store.state.get("policy");
  const { id, owner, sheet, downtime, left, granted, journey, retired } = accrued(character, policy, now);
  const place = placeOf(store, character);
  return {
    id,
    owner,
    character: sheet,
    place: seesSecrets ? place : { town: place.town, townLevel: place.townLevel, hex: place.hex },
    allowance: { open: downtime || policy.accrual !== null, left, granted },
    travelling: journey !== undefined,
    journey: seesSecrets ? journey : undefined,
    retired,
  };
}

export function overviewFor({ store, now }: Reader): Overview {
  const { state, ruleset } = store;
  const { name, approval, timeZone, accrual } = state.get("policy");
  return {
    id: store.id,
    name,
    ruleset: ruleset.id,
    unit: ruleset.allowance.unit,
    approval,
    day: state.get("calendar").day,
    timeZone,
    accrual: accrual && { ...accrual, next: new Date(nextRefill(accrual, timeZone, now)).toISOString() },
    purse: state.get("purse"),
    towns: state.get("towns"),
    projects: state.projects().map(({ project, ...rest }) => ({ ...project, ...rest })),
    members: store.members.all(),
    settingsEntry: Math.max(...SETTINGS_KEYS.map((key) => state.lastEntryOf(key))),
  };
}

export interface Listing {
  readonly characters: CharacterView[];
  /** The seat that the next step starts at. */
  readonly next: number | undefined;
}

/** A step's worth of the characters, from a seat on. */
export function charactersFor(reader: Reader, first = 0): Listing {
  const { roster, state } = reader.store;
  const cards = roster.all().filter(({ seat }) => seat >= first);
  const characters = state.leading(cards, STEP.reading).map((character) => characterFor(reader, character));
  return { characters, next: cards[characters.length]?.seat };
}

/** Its last field is `characters`, so that later steps can add to it. */
export function campaignFor(reader: Reader, you: Member, characters: CharacterView[]): CampaignView {
  const { entries } = reader.store;
  const { filed } = entries.page({ status: "pending", limit: CAMPAIGN_LIMITS.logPage });
  const pending = filed.map((one) => entryFor(reader, one));
  return { ...overviewFor(reader), you, pending, head: entries.head, characters };
}
