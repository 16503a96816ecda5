import { admit } from "./access.ts";
import type { CloseCode, LiveMessage, Member } from "./contract.ts";
import { CAMPAIGN_LIMITS } from "./limits.ts";
import { entryFor } from "./log/entry-view.ts";
import type { Reader } from "./operation.ts";
import { campaignFor, characterFor, charactersFor, overviewFor } from "./overview/view.ts";
import { conflict, stop } from "./refusals.ts";
import type { CharacterState } from "./state.ts";
import { readCursor } from "./steps.ts";
import type { Filed } from "./storage/entries.ts";
import type { News, Store } from "./storage/store.ts";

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
function missedSince({ entries }: Store, since: number): { missed: Filed[]; gap: boolean } {
  const limit = Math.max(0, Math.min(entries.head - since, CAMPAIGN_LIMITS.catchUp));
  const fresh = entries.page({ limit }).filed.toReversed();
  const revised = since + fresh.length === entries.head && entries.revisedSince(since, CAMPAIGN_LIMITS.catchUp);
  return { missed: [...(revised || []).map((id) => entries.get(id) as Filed), ...fresh], gap: !revised };
}

function hello(reader: Reader, member: Member, since: number | undefined): LiveMessage {
  const { missed, gap } = since === undefined ? { missed: [], gap: false } : missedSince(reader.store, since);
  const { characters, next } = charactersFor(reader);
  const campaign = campaignFor(reader, member, characters);
  const entries = missed.map((filed) => entryFor(reader, filed));
  return { type: "hello", head: campaign.head, campaign, entries, gap, next };
}

function openSockets(ctx: DurableObjectState, memberId?: string): WebSocket[] {
  return ctx.getWebSockets(memberId).filter((socket) => socket.readyState === WebSocket.OPEN);
}

const attachments = new WeakMap<WebSocket, Attachment>();

function attachmentOf(socket: WebSocket): Attachment {
  if (!attachments.has(socket)) attachments.set(socket, socket.deserializeAttachment());
  return attachments.get(socket) as Attachment;
}

export function listen(ctx: DurableObjectState, store: Store, request: Request): Response {
  const { key, origin, since, protocol }: Listener = JSON.parse(request.headers.get(LISTENER_HEADER) as string);
  const member = admit(store, { key }, "member") as Member;
  // This may be the first use of a new key, which ends the feeds of the old.
  broadcast(ctx, store, store.news.splice(0));
  if (store.meta.get("importing")) stop(conflict("importing", "This campaign is still being imported."));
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

/** Answers a listener who sends back a `next`. */
export function listMore(store: Store, socket: WebSocket, message: unknown): void {
  const [first] = (typeof message === "string" && readCursor(message)) || [];
  // One that was dismissed may go on sending until it closes.
  if (first === undefined || socket.readyState !== WebSocket.OPEN) return;
  const listing = charactersFor({ ...attachmentOf(socket), store, now: Date.now() }, first);
  socket.send(JSON.stringify({ type: "characters", ...listing } satisfies LiveMessage));
}

function change(reader: Reader, news: readonly News[]): LiveMessage {
  const { state, entries } = reader.store;
  const written = news.filter((item) => "filed" in item);
  const keys = [...new Set(news.flatMap((item) => ("keys" in item ? item.keys : [])))];
  const characterKeys = keys.filter((key) => key.startsWith("character:"));
  const wider = keys.length > characterKeys.length || written.some(({ filed }) => filed.entry.kind === "people");
  return {
    type: "change",
    head: entries.head,
    entries: written.map(({ filed }) => entryFor(reader, filed)),
    characters: characterKeys.flatMap((key) =>
      state.get(key) ? characterFor(reader, state.get(key) as CharacterState) : [],
    ),
    gone: characterKeys.filter((key) => !state.get(key)).map((key) => key.slice("character:".length)),
    overview: wider ? overviewFor(reader) : undefined,
  };
}

/** Words each message once for all who may see the same. */
export function broadcast(ctx: DurableObjectState, store: Store, news: readonly News[]): void {
  for (const item of news) {
    if ("dismissed" in item) dismiss(openSockets(ctx, item.dismissed), item.stays ? CLOSE.roleChanged : CLOSE.wrongKey);
    if ("deleted" in item) dismiss(openSockets(ctx), CLOSE.deleted);
  }
  if (!news.some((item) => "filed" in item)) return;
  const messages = new Map<string, string>();
  for (const socket of openSockets(ctx)) {
    const { origin, seesSecrets } = attachmentOf(socket);
    const audience = `${seesSecrets} ${origin}`;
    const message =
      messages.get(audience) ?? JSON.stringify(change({ store, origin, seesSecrets, now: Date.now() }, news));
    messages.set(audience, message);
    socket.send(message);
  }
}
