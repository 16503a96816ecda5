import { CUT_SHORT } from "../../campaign/backup/file.ts";
import { send } from "../../campaign/client.ts";
import type { CampaignRequest } from "../../campaign/dispatch.ts";
import type { Operation } from "../../campaign/operation.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Env } from "../../env.ts";
import { PRIVATE } from "./requests.ts";

/** workerd ends a failed stream as it does a whole one, so the file itself has to say that it failed. */
function failureNotice(error: unknown): Uint8Array {
  if (!(error instanceof Refusal)) console.error(error);
  const reason = error instanceof Refusal ? error.message : "Try again.";
  return new TextEncoder().encode(`${CUT_SHORT} ${reason}\n`);
}

/** Streams a file. Each chunk is fetched when the one before has been read, so nobody holds the whole file. */
export async function download(
  env: Env,
  id: string,
  request: CampaignRequest,
  { type, fileName }: NonNullable<Operation["download"]>,
): Promise<Response> {
  // The first chunk is fetched before the answer begins, so that a refusal gets its own status.
  let chunk = await send(env, id, request);
  const stream = new ReadableStream({
    start: (controller): void => controller.enqueue(chunk.body),
    async pull(controller): Promise<void> {
      if (!chunk.next) return controller.close();
      chunk = await send(env, id, { ...request, cursor: chunk.next }).catch((error) => ({
        body: failureNotice(error),
      }));
      controller.enqueue(chunk.body);
    },
  });
  return new Response(stream, {
    headers: { "content-type": type, "content-disposition": `attachment; filename="${fileName}"`, ...PRIVATE },
  });
}
