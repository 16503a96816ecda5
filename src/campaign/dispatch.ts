import { read } from "../engine/input/input.ts";
import { readJson } from "../engine/input/json.ts";
import { findNamed } from "../engine/names.ts";
import { isRecord } from "../engine/records.ts";
import { orThrow } from "../engine/refusal.ts";
import type { Fields } from "../engine/run/activity.ts";
import { admit } from "./access.ts";
import type { Member } from "./contract.ts";
import { hashOf } from "./keys.ts";
import { CAMPAIGN_LIMITS } from "./limits.ts";
import type { Call, Caller, Operation } from "./operation.ts";
import { OPERATIONS } from "./operations.ts";
import { conflict, stop } from "./refusals.ts";
import type { Cursor } from "./steps.ts";
import { answerOnce, sweepReplies } from "./storage/replies.ts";
import type { Store } from "./storage/store.ts";

export interface CampaignRequest {
  readonly caller: Caller;
  readonly operation: string;
  /** The input, as JSON. It is parsed only once the caller is known. */
  readonly body?: string;
  /** More of the input, from a route's path and query. */
  readonly params?: Readonly<Record<string, string>>;
  readonly idempotencyKey?: string;
  /** For a later step. */
  readonly cursor?: Cursor;
  /** The client asks for each step itself, and so can be told if one fails. */
  readonly stepwise?: boolean;
  /** What links start with. */
  readonly origin: string;
  /** Players will see the answer, so it holds no secret even if a GM asks. */
  readonly public?: boolean;
}

export function operationNamed(name: string): Operation {
  const found = OPERATIONS.get(name);
  if (!found) throw new Error(`A campaign has no operation "${name}".`);
  return found;
}

function inputOf({ body, params }: CampaignRequest, { takesFile }: Operation): unknown {
  if (!body?.trim()) return params ?? {};
  const input = orThrow(
    takesFile
      ? readJson(body, "An import (or each part of a larger one)", CAMPAIGN_LIMITS.importValues)
      : readJson(body),
  );
  return params && isRecord(input) ? { ...input, ...params } : input;
}

/** `read` may take null for "not given", but where a field can be null it means "remove". */
function readInput({ input: schema }: Operation, typed: unknown): Fields {
  const input = orThrow(read(schema, typed));
  for (const [key, value] of Object.entries(typed as Fields)) {
    const field = value === null && findNamed(Object.keys(schema.shape), key);
    if (field && schema.shape[field].safeParse(null).success) input[field] = null;
  }
  return input;
}

function callFor(
  store: Store,
  request: CampaignRequest,
  member: Member | undefined,
  now: number,
): Call<Member | undefined> {
  const { caller, origin, cursor = [] } = request;
  return {
    store,
    caller,
    member,
    cursor,
    stepwise: request.stepwise === true,
    origin,
    now,
    seesSecrets: member?.role === "gm" && !request.public,
    perform(name, typed): never {
      const inner = operationNamed(name);
      const call = callFor(store, request, admit(store, caller, inner.who), now);
      return store.atomically(() => inner.run(call, readInput(inner, typed))) as never;
    },
  };
}

/** Checks the caller, runs the operation and writes, in one synchronous transaction. Throws a `RefusalError`. */
export function dispatch(store: Store, request: CampaignRequest): string {
  const { caller, idempotencyKey, cursor } = request;
  const operation = operationNamed(request.operation);
  const member = admit(store, caller, operation.who);
  if (!operation.duringImport && store.meta.get("importing")) {
    stop(conflict("importing", "This campaign is still being imported. Send its remaining parts, or delete it."));
  }
  const now = Date.now();
  const run = (): string => {
    const answer = operation.run(
      callFor(store, request, member, now),
      readInput(operation, inputOf(request, operation)),
    );
    return typeof answer === "string" ? answer : JSON.stringify(answer);
  };
  if (operation.reads) return run();

  return store.atomically(() => {
    // An action keeps to its few rows, so the sweeping is left to other writes.
    if (request.operation !== "act") sweepReplies(store, now);
    if (!idempotencyKey) return run();
    const digest = hashOf(JSON.stringify([request.operation, request.params, request.public, request.body]));
    // Everyone who is invited holds the same key, so only what they send tells them apart.
    const whose = "identity" in caller ? caller.identity : (member?.id ?? digest);
    const key = `${whose}${cursor ? `:${cursor}` : ""} ${idempotencyKey}`;
    return answerOnce(store, { key, digest, now, secret: operation.issuesKey }, run);
  });
}
