import { Refusal } from "../engine/refusal.ts";

const RETRY_DELAYS_MS = [50, 250];

/** Cloudflare gives these errors no code, only a message: "Exceeded allowed rows written in Durable Objects free tier." */
const QUOTA_ERROR = /Exceeded allowed .* Durable Objects free tier/i;

const QUOTA_SPENT = new Refusal(
  429,
  "daily-quota",
  "This server has used up its free Cloudflare quota for today. The quota resets at 00:00 UTC, so try again then.",
);

interface ObjectError extends Error {
  readonly retryable?: boolean;
  readonly overloaded?: boolean;
}

/**
 * Calls a Durable Object. If Cloudflare says that a failure is temporary, an idempotent call is tried again.
 * `attempt` must get a new stub each time, because a stub that has failed once keeps failing.
 */
export async function callObject<T>(attempt: () => Promise<T>, { idempotent }: { idempotent: boolean }): Promise<T> {
  for (let retries = 0; ; retries++) {
    try {
      return await attempt();
    } catch (error) {
      const { message, retryable, overloaded } = error as ObjectError;
      if (QUOTA_ERROR.test(message)) throw QUOTA_SPENT;
      const delay = RETRY_DELAYS_MS[retries];
      if (!idempotent || !retryable || overloaded || delay === undefined) throw error;
      await new Promise((resolve) => setTimeout(resolve, delay * (1 + Math.random())));
    }
  }
}
