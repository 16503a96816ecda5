import { DurableObject } from "cloudflare:workers";
import { orRefusal, Refusal } from "../engine/refusal.ts";
import type { Env } from "../env.ts";
import { afterCommit, onAlarm } from "./announce/index.ts";
import { type CampaignRequest, dispatch, operationNamed } from "./dispatch.ts";
import { broadcast, listen, listMore } from "./live.ts";
import { entryFor } from "./log/entry-view.ts";
import { NO_CAMPAIGN } from "./refusals.ts";
import { migrate, versionOf } from "./storage/migrations.ts";
import { Store } from "./storage/store.ts";

/** A refusal's fields: an instance of a class cannot leave a Durable Object. */
export type Fault = Pick<Refusal, keyof Refusal>;

/** One campaign. */
export class Campaign extends DurableObject<Env> {
  /** Absent before the campaign is founded, and once it is deleted. */
  private store?: Store;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
    const version = versionOf(ctx.storage.sql);
    if (version > 0) this.open(version);
  }

  /** Gives the operation's answer as JSON. */
  async call(request: CampaignRequest): Promise<string | Fault> {
    const founding = operationNamed(request.operation).who === "founder";
    if (founding === Boolean(this.store)) return { ...NO_CAMPAIGN };
    const store = this.store ?? this.open(0);
    const answer = orRefusal(() => dispatch(store, request));
    const deleted = store.news.some((item) => "deleted" in item) || (founding && answer instanceof Refusal);
    if (store.news.length > 0) this.spread(store, request);
    if (deleted) {
      this.store = undefined;
      await this.ctx.storage.deleteAll();
    }
    return answer instanceof Refusal ? { ...answer } : answer;
  }

  /** A WebSocket cannot cross RPC, so listeners come this way. */
  override fetch(request: Request): Response {
    const response = orRefusal(() => (this.store ? listen(this.ctx, this.store, request) : NO_CAMPAIGN));
    return response instanceof Refusal ? Response.json(response, { status: response.status }) : response;
  }

  override webSocketMessage(socket: WebSocket, message: unknown): void {
    if (this.store) listMore(this.store, socket, message);
  }

  override webSocketClose(socket: WebSocket): void {
    socket.close();
  }

  override async alarm(): Promise<void> {
    if (this.store) await onAlarm(this.store);
  }

  private open(version: number): Store {
    migrate(this.ctx.storage, version);
    this.store = new Store(this.ctx.id.toString(), this.ctx.storage);
    return this.store;
  }

  /** The write stands, whatever becomes of the telling. */
  private spread(store: Store, request: CampaignRequest): void {
    const news = store.news.splice(0);
    const reader = { store, origin: request.origin, seesSecrets: false, now: Date.now() };
    try {
      broadcast(this.ctx, store, news);
      afterCommit(store, request, () => news.flatMap((item) => ("filed" in item ? entryFor(reader, item.filed) : [])));
    } catch (error) {
      console.error(error);
    }
  }
}
