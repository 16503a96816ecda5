import { authorize } from "./access.ts";
import type { CloseCode, LiveMessage, Member } from "./contract.ts";
import { checkImported } from "./dispatch.ts";
import { CAMPAIGN_LIMITS } from "./limits.ts";
import { entryFor } from "./log/entry-view.ts";
import type { Reader } from "./operation.ts";
import { campaignFor, charactersFor, overviewFor } from "./overview/view.ts";
import { idIn, isKeyOf } from "./state.ts";
import type { EntryWithCode } from "./storage/entries.ts";
import type { Notice, Store } from "./storage/store.ts";

/** What the Worker sends along with an upgrade, as JSON in this header. */
export const LISTENER_HEADER = "x-interlude-listener";

export interface Listener {
  readonly key: string;
  readonly origin: string;
  readonly since?: number;
  /** The subprotocol to agree to. */
  readonly protocol?: string;
}

/** What a socket remembers through hibernation. */
interface Attachment extends Pick<Reader, "origin" | "seesSecrets"> {
  readonly opened: number;
}

const CLOSE = { wrongKey: 4401, deleted: 4404, roleChanged: 4409, crowded: 4429 } as const;

/** Said in a message too, as workerd can take ten seconds to finish closing a socket that has been silent. */
function dismiss(sockets: readonly WebSocket[], code: CloseCode): void {
  for (const socket of sockets) {
    socket.send(JSON.stringify({ type: "bye", code } satisfies LiveMessage));
    socket.close(code);
  }
}

/** Entries made or changed since one was the newest. If they are too many, only the newest of them. */
function missedSince({ entries }: Store, since: number): { missed: EntryWithCode[]; gap: boolean } {
  const fresh = entries.madeSince(since, CAMPAIGN_LIMITS.catchUp);
  const revised = since + fresh.length === entries.head && entries.revisedSince(since, CAMPAIGN_LIMITS.catchUp);
  return { missed: [...(revised || []).flatMap((id) => entries.get(id) ?? []), ...fresh], gap: !revised };
}

function hello(reader: Reader, member: Member, since: number | undefined): LiveMessage {
  const { missed, gap } = since === undefined ? { missed: [], gap: false } : missedSince(reader.store, since);
  const campaign = campaignFor(reader, member);
  const entries = missed.map((stored) => entryFor(reader, stored));
  return { type: "hello", head: campaign.head, campaign, entries, gap };
}

function openSockets(ctx: DurableObjectState, memberId?: string): WebSocket[] {
  return ctx.getWebSockets(memberId).filter((socket) => socket.readyState === WebSocket.OPEN);
}

function attachmentOf(socket: WebSocket): Attachment {
  return socket.deserializeAttachment();
}

export function listen(ctx: DurableObjectState, store: Store, request: Request): Response {
  const { key, origin, since, protocol }: Listener = JSON.parse(request.headers.get(LISTENER_HEADER) as string);
  const member = authorize(store, { key }, "member") as Member;
  // This may be the first use of a new key, which ends the feeds of the old.
  broadcast(ctx, store, store.notices.splice(0));
  checkImported(store);
  const now = Date.now();
  const seesSecrets = member.role === "gm";
  const greeting = JSON.stringify(hello({ store, origin, seesSecrets, now }, member, since));

  const others = openSockets(ctx, member.id).sort((a, b) => attachmentOf(b).opened - attachmentOf(a).opened);
  dismiss(others.slice(CAMPAIGN_LIMITS.listenersPerMember - 1), CLOSE.crowded);
  const { 0: client, 1: server } = new WebSocketPair();
  ctx.acceptWebSocket(server, [member.id]);
  server.serializeAttachment({ origin, seesSecrets, opened: now } satisfies Attachment);
  server.send(greeting);
  return new Response(null, {
    status: 101,
    webSocket: client,
    headers: protocol ? { "sec-websocket-protocol": protocol } : {},
  });
}

function change(reader: Reader, notices: readonly Notice[]): LiveMessage {
  const { state, entries } = reader.store;
  const written = notices.filter((item) => "stored" in item).sort((a, b) => a.stored.id - b.stored.id);
  const keys = [...new Set(notices.flatMap((item) => ("keys" in item ? item.keys : [])))];
  const characterKeys = keys.filter((key) => isKeyOf("character", key));
  const isWider = keys.length > characterKeys.length || written.some(({ stored }) => stored.kind === "people");
  // A character's day and place follow from the campaign's day, the towns and the map.
  const movesEveryone = keys.some((key) => ["clock", "policy", "towns", "map", "revealed", "hexValues"].includes(key));
  const changed = movesEveryone ? state.characters() : characterKeys.flatMap((key) => state.get(key) ?? []);
  return {
    type: "change",
    head: entries.head,
    entries: written.map(({ stored }) => entryFor(reader, stored)),
    characters: charactersFor(reader, changed),
    pendingTotal: entries.countPending(),
    gone: characterKeys.filter((key) => !state.get(key)).map(idIn),
    overview: isWider ? overviewFor(reader) : undefined,
  };
}

/** Tells listeners what was committed. Each message is built once for all who may see the same things. */
export function broadcast(ctx: DurableObjectState, store: Store, notices: readonly Notice[]): void {
  for (const item of notices) {
    if ("dismissed" in item) dismiss(openSockets(ctx, item.dismissed), item.stays ? CLOSE.roleChanged : CLOSE.wrongKey);
    if ("deleted" in item) dismiss(openSockets(ctx), CLOSE.deleted);
  }
  if (!notices.some((item) => "stored" in item)) return;
  const messages = new Map<string, string>();
  for (const socket of openSockets(ctx)) {
    const { origin, seesSecrets } = attachmentOf(socket);
    const audience = `${seesSecrets} ${origin}`;
    const message =
      messages.get(audience) ?? JSON.stringify(change({ store, origin, seesSecrets, now: Date.now() }, notices));
    messages.set(audience, message);
    socket.send(message);
  }
}
