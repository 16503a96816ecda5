import type * as z from "zod";
import { pastLimit } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { ActionAnswer, ApproveRequest, Entry, Member, Ref, Waiting } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { type Line, record, revise, settledBy } from "../log/ledger.ts";
import { countFaces } from "../log/tally.ts";
import type { Call } from "../operation.ts";
import { stop } from "../refusals.ts";
import type { Filed, StoredEntry } from "../storage/entries.ts";

/** What the GM may add on approving. */
export type Ruling = Omit<ApproveRequest, "entry">;

export interface Done {
  readonly line: Partial<StoredEntry>;
  readonly sheets?: readonly Character[];
}

/** Something checked against the campaign as it stands, and not yet done. */
export interface Deed {
  /** How it reads while it waits. */
  line(): Line;
  /** What a player asserts by it. */
  readonly claims?: readonly string[];
  /** Why it waits for the GM, whatever the campaign's setting. */
  readonly asks?: readonly string[];
  /** Nobody else has a stake in it. */
  readonly harmless?: boolean;
  readonly consent?: readonly Ref[];
  readonly open?: boolean;
  /** Rolls, and stages the changes. Its line holds whatever now reads differently. */
  enact(): Done;
}

/** A kind of request that may have to wait. Its terms are stored, and become a deed afresh on approval. */
export interface Proposal<Terms extends Fields = Fields> {
  readonly id: string;
  readonly terms: z.ZodType<Terms>;
  deed(call: Call, by: Member, terms: Terms, ruling?: Ruling): Deed;
}

export function proposal<Terms extends Fields>(declaration: Proposal<Terms>): Proposal<Terms> {
  return declaration;
}

export function waitingFor(call: Call, by: Member, deed: Deed, agreed: readonly string[]): Waiting | undefined {
  const { approval } = call.store.state.get("policy");
  const player = by.role === "player";
  const gm = [...(deed.asks ?? []), ...(player && approval !== "none" ? (deed.claims ?? []) : [])];
  if (player && approval === "all" && !deed.harmless && gm.length === 0) gm.push("the GM approves everything");
  const consent = player ? (deed.consent ?? []).filter(({ id }) => !agreed.includes(id)) : [];
  const open = deed.open ?? false;
  return gm.length > 0 || consent.length > 0 || open ? { gm, consent, open } : undefined;
}

function withSheets(entry: Entry, { sheets }: Done): ActionAnswer {
  if (!sheets) return entry;
  return Object.assign(entry, sheets.length === 1 ? { character: sheets[0] } : { party: [...sheets] });
}

/** Does it now, or records that it waits. */
export function submit<Terms extends Fields>(call: Call, kind: Proposal<Terms>, terms: Terms): ActionAnswer {
  const { member, store } = call;
  const deed = kind.deed(call, member, terms);
  const waiting = waitingFor(call, member, deed, []);
  if (!waiting) {
    const done = deed.enact();
    return withSheets(record(call, { ...deed.line(), proposal: undefined, ...done.line }), done);
  }
  if (store.entries.pendingOf(member.id).length >= CAMPAIGN_LIMITS.pendingPerMember) {
    stop(
      pastLimit(`You already have ${CAMPAIGN_LIMITS.pendingPerMember} requests waiting. Decline one of them first.`),
    );
  }
  return record(call, {
    ...deed.line(),
    status: "pending",
    waiting,
    request: { proposal: kind.id, terms, agreed: [] },
  });
}

/** Does what a pending entry waited for. */
export function carryOut(call: Call, filed: Filed, deed: Deed): ActionAnswer {
  const done = deed.enact();
  const entry = revise(call, filed, {
    ...deed.line(),
    ...done.line,
    status: "done",
    day: call.store.state.get("calendar").day,
    settled: settledBy(call),
    waiting: undefined,
    request: undefined,
    proposal: undefined,
  });
  countFaces(call.store, { id: entry.id, rolls: [], ...done.line });
  return withSheets(entry, done);
}
