import { DurableObject } from "cloudflare:workers";
import { fieldsOfRefusal, orRefusal, Refusal, type RefusalFields } from "../engine/refusal.ts";
import type { Env } from "../env.ts";
import { afterCommit, onAlarm } from "./announce/queue.ts";
import { importExport } from "./backup/import.ts";
import { type Asker, type CampaignRequest, dispatch } from "./dispatch.ts";
import { broadcast, listen } from "./live.ts";
import { entryFor } from "./log/entry-view.ts";
import type { Chunk, Operation } from "./operation.ts";
import { NO_CAMPAIGN } from "./refusals.ts";
import { operationNamed } from "./registry.ts";
import { migrate, versionOf } from "./storage/migrations.ts";
import { Store } from "./storage/store.ts";

/** An answer as UTF-8. A string could take twice the space in the call, which is limited to 32 MiB. */
export interface Reply {
  readonly body: Uint8Array;
  /** For a download that has more to come: the cursor of its next chunk. */
  readonly next?: object;
}

function replyOf({ download }: Operation, answer: unknown): Reply {
  const { text, next } = download ? (answer as Chunk<object>) : { text: JSON.stringify(answer), next: undefined };
  return { body: new TextEncoder().encode(text), next };
}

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

  async call(request: CampaignRequest): Promise<Reply | RefusalFields> {
    const operation = operationNamed(request.operation);
    const founding = operation.who === "founder";
    if (founding === Boolean(this.store)) return fieldsOfRefusal(NO_CAMPAIGN);
    const store = this.store ?? this.open(0);
    const answer = orRefusal(() => dispatch(store, request));
    const deleted = store.notices.some((item) => "deleted" in item) || (founding && answer instanceof Refusal);
    if (store.notices.length > 0) this.notify(store, request);
    if (deleted) await this.erase();
    return answer instanceof Refusal ? fieldsOfRefusal(answer) : replyOf(operation, answer);
  }

  /** Fills a new object from an export. Nobody else knows its id until this returns, so no request can interleave. */
  async restore(file: ReadableStream<Uint8Array>): Promise<Reply | RefusalFields> {
    try {
      const store = this.open(0);
      return { body: new TextEncoder().encode(JSON.stringify(await importExport(store, file))) };
    } catch (error) {
      await this.erase();
      if (error instanceof Refusal) return fieldsOfRefusal(error);
      throw error;
    }
  }

  /** A WebSocket cannot cross RPC, so listeners come this way. */
  override fetch(request: Request): Response {
    const response = orRefusal(() => (this.store ? listen(this.ctx, this.store, request) : NO_CAMPAIGN));
    return response instanceof Refusal
      ? Response.json(fieldsOfRefusal(response), { status: response.status })
      : response;
  }

  override webSocketClose(socket: WebSocket): void {
    socket.close();
  }

  override async alarm(): Promise<void> {
    if (this.store) await onAlarm(this.store);
  }

  /** Does work that is made of several operations, such as a chat command, as one transaction. */
  protected transact<Answer>(request: Asker, work: (store: Store) => Answer): Answer | RefusalFields {
    const { store } = this;
    if (!store) return fieldsOfRefusal(NO_CAMPAIGN);
    const answer = orRefusal(() => store.atomically(() => work(store)));
    if (store.notices.length > 0) this.notify(store, request);
    return answer instanceof Refusal ? fieldsOfRefusal(answer) : answer;
  }

  private async erase(): Promise<void> {
    this.store = undefined;
    await this.ctx.storage.deleteAll();
  }

  private open(version: number): Store {
    const store = new Store(this.ctx.id.toString(), this.ctx.storage);
    migrate(store, version);
    this.store = store;
    return store;
  }

  /** Tells listeners and the webhook. The write is already committed, so a failure here is only logged. */
  private notify(store: Store, request: Asker): void {
    const notices = store.notices.splice(0);
    const reader = { store, origin: request.origin, seesSecrets: false, now: Date.now() };
    try {
      broadcast(this.ctx, store, notices);
      afterCommit(store, request, () =>
        notices.flatMap((item) => ("stored" in item ? entryFor(reader, item.stored) : [])),
      );
    } catch (error) {
      console.error(error);
    }
  }
}
