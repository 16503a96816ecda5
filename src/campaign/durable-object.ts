import { DurableObject } from "cloudflare:workers";
import type { Env } from "../env.ts";
import type { Campaign as Implementation } from "./campaign.ts";

type Method = Exclude<keyof Implementation, keyof DurableObject>;
type Arguments<Name extends keyof Implementation> = Implementation[Name] extends (...args: infer A) => unknown
  ? A
  : never;

/**
 * The runtime needs this class at start-up, but most requests need no campaign. So it only forwards to campaign.ts,
 * which it loads on first use.
 */
export class Campaign extends DurableObject<Env> implements Record<Method, unknown> {
  #campaign?: Implementation;

  async #load(): Promise<Implementation> {
    const { Campaign } = await import("./campaign.ts");
    this.#campaign ??= new Campaign(this.ctx, this.env);
    return this.#campaign;
  }

  async call(...args: Arguments<"call">): ReturnType<Implementation["call"]> {
    return (await this.#load()).call(...args);
  }

  override async fetch(request: Request): Promise<Response> {
    return (await this.#load()).fetch(request);
  }

  async restore(...args: Arguments<"restore">): ReturnType<Implementation["restore"]> {
    return (await this.#load()).restore(...args);
  }

  /** Listeners send nothing but "ping", which the runtime answers by itself. */
  override webSocketMessage(): void {}

  override async webSocketClose(...args: Arguments<"webSocketClose">): Promise<void> {
    return (await this.#load()).webSocketClose(...args);
  }

  override async alarm(): Promise<void> {
    return (await this.#load()).alarm();
  }
}
