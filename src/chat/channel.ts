import { DurableObject } from "cloudflare:workers";
import type { Outgoing } from "../campaign/announce/post.ts";
import { attempt } from "./outgoing.ts";

/** Calls that a busy platform has yet to take, in the order in which to make them. */
interface Outbox {
  readonly calls: readonly Outgoing[];
  /** Failed tries at the first call. */
  readonly tries: number;
}

/** The `response_url` of someone's latest slash command. */
interface ReplyAddress {
  readonly url: string;
  readonly expires: number;
  readonly usesLeft: number;
}

const FIRST_RETRY_MS = 500;
/** With doubling waits, these take about as long as the 15 minutes for which Discord accepts a reply. */
const MAX_TRIES = 11;
const MAX_WAITING_CALLS = 100;
/** Mattermost allows 30 minutes. The last one is left for the reply to arrive. */
const REPLY_ADDRESS = { lasts: 29 * 60_000, uses: 5 };

/** One chat channel: which campaign it plays, and the replies that are still on their way to it. */
export class Channel extends DurableObject {
  private readonly kv = this.ctx.storage.kv;

  /** The id of the campaign that this channel points to. That campaign may have unlinked the channel since. */
  link(): string | undefined {
    return this.kv.get<{ campaign: string }>("link")?.campaign;
  }

  point(campaign: string): void {
    this.kv.put("link", { campaign });
  }

  /** Does nothing if the channel has been linked to another campaign since. */
  forget(campaign: string): void {
    if (this.link() === campaign) this.kv.delete("link");
  }

  keepReplyAddress(user: string, url: string): void {
    const { lasts, uses } = REPLY_ADDRESS;
    this.kv.put<ReplyAddress>(`reply:${user}`, { url, expires: Date.now() + lasts, usesLeft: uses });
  }

  /** The address of the user's latest command, unless it has expired or been used up. */
  replyAddress(user: string): ReplyAddress | undefined {
    const kept = this.kv.get<ReplyAddress>(`reply:${user}`);
    return kept && kept.usesLeft > 0 && kept.expires >= Date.now() ? kept : undefined;
  }

  /** Returns that address, and counts one use of it. */
  takeReplyAddress(user: string): string | undefined {
    const kept = this.replyAddress(user);
    if (kept) this.kv.put<ReplyAddress>(`reply:${user}`, { ...kept, usesLeft: kept.usesLeft - 1 });
    return kept?.url;
  }

  /** A platform can ask for a longer wait than a Worker lives, so the alarm makes these calls. */
  async sendLater(calls: readonly Outgoing[], wait = FIRST_RETRY_MS): Promise<void> {
    const outbox = this.outbox();
    this.kv.put<Outbox>("outbox", { ...outbox, calls: [...outbox.calls, ...calls].slice(0, MAX_WAITING_CALLS) });
    await this.ctx.storage.setAlarm(Date.now() + wait);
  }

  override async alarm(): Promise<void> {
    const [call] = this.outbox().calls;
    if (!call) return;
    const result = await attempt(call);
    // More calls may have been added meanwhile.
    const { calls, tries } = this.outbox();
    if (result.is === "busy" && tries < MAX_TRIES) {
      this.kv.put<Outbox>("outbox", { calls, tries: tries + 1 });
      return this.ctx.storage.setAlarm(Date.now() + (result.wait ?? FIRST_RETRY_MS * 2 ** tries));
    }
    this.kv.put<Outbox>("outbox", { calls: calls.slice(1), tries: 0 });
    if (calls.length > 1) await this.ctx.storage.setAlarm(Date.now());
  }

  private outbox(): Outbox {
    return this.kv.get<Outbox>("outbox") ?? { calls: [], tries: 0 };
  }
}
