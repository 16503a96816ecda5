import { Refusal, type RefusalFields } from "../engine/refusal.ts";
import type { Env } from "../env.ts";
import type { Reply } from "./campaign.ts";
import type { CampaignRequest } from "./dispatch.ts";
import { NO_CAMPAIGN } from "./refusals.ts";
import { type AnswerOf, type OperationName, operationNamed, type RequestOf } from "./registry.ts";
import { callObject } from "./retry.ts";

/** An id carries the namespace's signature, so one that was never issued is refused before an object is opened. */
export function stubOf(env: Env, id: string): ReturnType<Env["CAMPAIGNS"]["get"]> {
  try {
    return env.CAMPAIGNS.get(env.CAMPAIGNS.idFromString(id));
  } catch {
    throw NO_CAMPAIGN;
  }
}

export function refusalOf({ status, code, detail, field, suggestion }: RefusalFields): Refusal {
  return new Refusal(status, code, detail, field, suggestion);
}

/** Runs an operation, and returns its answer unparsed. */
export async function send(env: Env, id: string, request: CampaignRequest): Promise<Reply> {
  const idempotent = Boolean(operationNamed(request.operation).reads || request.idempotencyKey);
  const reply = await callObject<Reply | RefusalFields>(async () => await stubOf(env, id).call(request), {
    idempotent,
  });
  if ("code" in reply) throw refusalOf(reply);
  return reply;
}

/** Creates a campaign from an export, which the new object reads as it arrives. */
export async function sendExport({ CAMPAIGNS }: Env, file: ReadableStream): Promise<Reply> {
  const attempt = async (): Promise<Reply | RefusalFields> =>
    await CAMPAIGNS.get(CAMPAIGNS.newUniqueId()).restore(file);
  const reply = await callObject(attempt, { idempotent: false });
  if ("code" in reply) throw refusalOf(reply);
  return reply;
}

interface TypedRequest<Name extends OperationName> extends Omit<CampaignRequest, "body" | "params" | "cursor"> {
  readonly operation: Name;
  readonly input: RequestOf<Name>;
}

/** Runs an operation for code that reads the answer. Throws a `Refusal`. */
export async function callCampaign<Name extends OperationName>(
  env: Env,
  id: string,
  { input, ...request }: TypedRequest<Name>,
): Promise<AnswerOf<Name>> {
  const { body } = await send(env, id, { ...request, body: JSON.stringify(input) });
  return JSON.parse(new TextDecoder().decode(body));
}
