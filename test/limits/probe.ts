// No test runner is imported in the cases: the benchmark sends them too.
import { grouped } from "../../src/engine/words.ts";

export const times = (length, make) => Array.from({ length }, (_, at) => make(at));
export const letters = (length) => "a".repeat(length);
export const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
export const keyed = (count, value = 0) => Object.fromEntries(times(count, (at) => [`k${at.toString(36)}`, value]));
export const kilobytes = (bytes) => `${grouped(bytes / 1024)} KB`;

export const post = (path, body, more = {}) => ({
  method: "POST",
  path,
  body: typeof body === "string" ? body : JSON.stringify(body),
  ...more,
});

/** `request(size)` is at the limit when `size` is `most`. `says` is how a refusal names the limit. */
export const limit = (name, most, request, says = grouped(most)) => ({ name, most, far: most * 100, request, says });

const CHUNK = 64 * 1024;
const chunksOf = (bytes) =>
  times(Math.ceil(bytes.length / CHUNK), (at) => bytes.subarray(at * CHUNK, (at + 1) * CHUNK));

/** Sends a case. One with `inCampaign` goes to a new campaign, as its GM; `ready` runs just before the request. */
export async function probe(origin, { method, path, body, headers, unmeasured, inCampaign }, ready = () => {}) {
  const made =
    inCampaign &&
    (await (await fetch(`${origin}/v1/campaigns`, post("", { name: "Fallow", ruleset: "townroad" }))).json());
  const bytes = body && Buffer.from(body);
  const request = new Request(origin + (made ? `/v1/campaigns/${made.id}` : "") + path, {
    method,
    headers: { ...headers, ...(made && { authorization: `Bearer ${made.gmKey}` }) },
    body: unmeasured ? ReadableStream.from(chunksOf(bytes)) : bytes,
    duplex: "half",
  });
  await ready();
  const response = await fetch(request);
  const text = await response.text();
  return { status: response.status, text, problem: response.ok ? undefined : JSON.parse(text) };
}
