import type { Context } from "hono";
import { send, stubOf } from "../../campaign/client.ts";
import type { App } from "../../env.ts";
import { envelopeOf, PRIVATE, queryOf } from "./requests.ts";
import type { FILES } from "./routes.ts";

const encoder = new TextEncoder();

/** Asks for each piece as the last is taken, so neither side ever holds the whole file. */
export async function streamFile(c: Context<App>, id: string, file: (typeof FILES)[number]): Promise<Response> {
  const stub = stubOf(c.env, id);
  const request = envelopeOf(c, file.name);
  const { character } = queryOf(c);
  // The first is awaited here, so that a refusal gets its own status.
  let piece: string | undefined = await send(stub, { ...request, body: JSON.stringify({ character }) });
  let body = "";
  const stream = new ReadableStream({
    async pull(controller): Promise<void> {
      const text = piece ?? (await send(stub, { ...request, body }));
      const end = text.indexOf("\n");
      [piece, body] = [undefined, text.slice(0, end)];
      controller.enqueue(encoder.encode(text.slice(end + 1)));
      if (body === "null") controller.close();
    },
  });
  const disposition = `attachment; filename="${file.saveAs}"`;
  return new Response(stream, {
    headers: { "content-type": file.type, "content-disposition": disposition, ...PRIVATE },
  });
}
