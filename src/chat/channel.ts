import { DurableObject } from "cloudflare:workers";

export interface Link {
  readonly version: 1;
  readonly campaign: string;
  readonly ruleset: string;
}

const KEY = "link";

/** One chat channel's signpost to its campaign. The campaign has the last word on whether they are linked. */
export class Channel extends DurableObject {
  link(): Link | undefined {
    return this.ctx.storage.kv.get<Link>(KEY);
  }

  point(campaign: string, ruleset: string): void {
    this.ctx.storage.kv.put(KEY, { version: 1, campaign, ruleset } satisfies Link);
  }

  /** Unless it has been linked to another since. */
  forget(campaign: string): void {
    if (this.link()?.campaign === campaign) this.ctx.storage.kv.delete(KEY);
  }
}
