import type * as z from "zod";
import { read } from "../engine/input/input.ts";
import { readJson } from "../engine/input/json.ts";
import { findNamed } from "../engine/names.ts";
import { isRecord } from "../engine/records.ts";
import { orRefusal, orThrow, Refusal } from "../engine/refusal.ts";
import { authorize } from "./access.ts";
import { lapseRequests } from "./approvals/lapse.ts";
import type { Member } from "./contract.ts";
import { hashOf } from "./keys.ts";
import type { Call, Caller, Operation } from "./operation.ts";
import { namesSecret } from "./overview/visible.ts";
import { conflict, SECRET_REASON } from "./refusals.ts";
import { operationNamed } from "./registry.ts";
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
  /** For a download: the `next` of the chunk before. */
  readonly cursor?: unknown;
  /** What links start with. */
  readonly origin: string;
  /** Players will see the answer, so it holds no secret even if a GM asks. */
  readonly public?: boolean;
}

/** Who asks, and who will see the answer. */
export type Asker = Pick<CampaignRequest, "caller" | "origin" | "public">;

export function checkImported(store: Store): void {
  if (!store.meta.get("importing")) return;
  throw conflict("importing", "This campaign is still being imported. Send its remaining parts, or delete it.");
}

function inputOf({ body, params }: CampaignRequest): unknown {
  if (!body?.trim()) return params ?? {};
  const input = orThrow(readJson(body));
  return params && isRecord(input) ? { ...input, ...params } : input;
}

/** `read` may take null for "not given", but where a field can be null it means "remove". */
function readInput({ input: schema }: Operation, typed: unknown): z.output<z.ZodObject> {
  const input = orThrow(read(schema, typed));
  for (const [key, value] of Object.entries(typed as z.output<z.ZodObject>)) {
    const field = value === null && findNamed(Object.keys(schema.shape), key);
    if (field && schema.shape[field].safeParse(null).success) input[field] = null;
  }
  return input;
}

/** Runs an operation, and then lets the requests lapse that it has made impossible. */
function runOperation<Answer>(
  call: Call<Member | undefined>,
  operation: Operation<z.ZodObject, Answer>,
  typed: unknown,
  cursor?: unknown,
): Answer {
  const answer = orRefusal(() => operation.run(call, readInput(operation, typed), cursor));
  if (answer instanceof Refusal) {
    // The GM's requests are checked against everything, so a refusal that players will read may name too much.
    const isPublic = call.member?.role === "gm" && !call.seesSecrets;
    throw isPublic && namesSecret(call.store, answer.detail) ? SECRET_REASON : answer;
  }
  if (call.member) lapseRequests(call as Call);
  return answer;
}

export function callFor(
  store: Store,
  request: Asker,
  member: Member | undefined,
  now: number,
  rehearse?: Call["rehearse"],
): Call<Member | undefined> {
  const { caller, origin } = request;
  const perform = <Answer>(inner: Operation<z.ZodObject, Answer>, typed: unknown, stop = rehearse): Answer => {
    const call = callFor(store, request, authorize(store, caller, inner.who), now, stop);
    return store.atomically(() => runOperation(call, inner, typed));
  };
  return {
    store,
    caller,
    member,
    origin,
    now,
    seesSecrets: member?.role === "gm" && !request.public,
    rehearse,
    perform,
    performNamed: (name, typed) => perform(operationNamed(name), typed),
  };
}

/** Checks the caller, runs the operation and writes, in one synchronous transaction. Throws a `Refusal`. */
export function dispatch(store: Store, request: CampaignRequest): unknown {
  const { caller, idempotencyKey, cursor } = request;
  const operation = operationNamed(request.operation);
  const member = authorize(store, caller, operation.who);
  if (!operation.duringImport) checkImported(store);
  const now = Date.now();
  const run = (): unknown => runOperation(callFor(store, request, member, now), operation, inputOf(request), cursor);
  if (operation.reads) return run();

  return store.atomically(() => {
    // Cloudflare bills for each row written. Actions are most of the writes, so they are kept free of this work.
    if (request.operation !== "act") sweepReplies(store, now);
    if (!idempotencyKey) return run();
    const digest = hashOf(JSON.stringify([request.operation, request.params, request.public, request.body]));
    // Everyone who is invited holds the same key, so only what they send tells them apart.
    const whose = "identity" in caller ? caller.identity : (member?.id ?? digest);
    const key = `${whose} ${idempotencyKey}`;
    return answerOnce(store, { key, digest, now, secret: operation.issuesKey }, run);
  });
}
