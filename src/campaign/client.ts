import { Refusal } from "../engine/refusal.ts";
import type { Env } from "../env.ts";
import type { Campaign, Fault } from "./campaign.ts";
import type { AnswerOf, OperationName } from "./contract.ts";
import type { CampaignRequest } from "./dispatch.ts";
import { NO_CAMPAIGN, stop } from "./refusals.ts";
import { type Piece, pieceOf } from "./steps.ts";

/** An id carries the namespace's signature, so one that was never issued is refused before an object is opened. */
export function stubOf(env: Env, id: string): DurableObjectStub<Campaign> {
  try {
    return env.CAMPAIGNS.get(env.CAMPAIGNS.idFromString(id));
  } catch {
    stop(NO_CAMPAIGN);
  }
}

/** Takes one step of a request. Throws a `RefusalError`. */
export async function step(stub: DurableObjectStub<Campaign>, request: CampaignRequest): Promise<Piece> {
  const answer = await stub.call(request);
  return typeof answer === "string" ? pieceOf(answer) : throwFault(answer);
}

/** Takes all its steps, and gives the answer as JSON. */
export async function send(stub: DurableObjectStub<Campaign>, request: CampaignRequest): Promise<string> {
  const { text, next } = await step(stub, request);
  return next ? text + (await send(stub, { ...request, cursor: next })) : text;
}

export function throwFault({ status, code, detail, field }: Fault): never {
  stop(new Refusal(status, code, detail, field));
}

type Typed<Name> = Omit<CampaignRequest, "operation" | "body" | "params"> & { operation: Name; input?: unknown };

/** For code that reads the answer. Throws a `RefusalError`. */
export async function callCampaign<Name extends OperationName>(
  env: Env,
  id: string,
  request: Typed<Name>,
): Promise<AnswerOf<Name>>;
export async function callCampaign<Answer>(env: Env, id: string, request: Typed<string>): Promise<Answer>;
export async function callCampaign(env: Env, id: string, { input, ...request }: Typed<string>): Promise<unknown> {
  return JSON.parse(await send(stubOf(env, id), { ...request, body: JSON.stringify(input) }));
}
