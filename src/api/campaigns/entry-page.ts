import type { Context } from "hono";
import { callCampaign } from "../../campaign/client.ts";
import type { Entry } from "../../campaign/contract.ts";
import type { CampaignRequest } from "../../campaign/dispatch.ts";
import { readToken } from "../../campaign/log/link.ts";
import type { LinkedEntry } from "../../campaign/log/operations.ts";
import { BROKEN_LINK } from "../../campaign/refusals.ts";
import { Refusal } from "../../engine/refusal.ts";
import { listed } from "../../engine/words.ts";
import type { App } from "../../env.ts";
import { originOf } from "../../links/answers.ts";
import { trimToken } from "../../links/envelope.ts";
import { noticePage, wantsJson } from "../pages/layout.ts";
import { reportPage } from "../pages/report.ts";
import { jsonAnswer } from "./requests.ts";

const WARNINGS: Partial<Record<Entry["status"], string>> = {
  pending: "This waits for approval. Nothing has been rolled or changed.",
  declined: "This was declined, and changed nothing.",
  undone: "The GM has undone this.",
};

function provenanceOf({ entry: { dice, secret, revealed, id, day }, imported }: LinkedEntry): string {
  const rolled =
    dice === "table"
      ? "The GM entered dice rolled at the table."
      : "The server rolled these dice, and no player could choose them.";
  return [
    `Entry ${id} of the campaign's log, day ${day}.`,
    imported ? "It was imported from a file, so this server cannot vouch for it." : dice && rolled,
    secret && !revealed && "Part of it is for the GM only.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Asks the campaign that a public link names. Returns undefined if the link is broken. */
export async function followLink<T>(
  c: Context<App>,
  ask: (
    campaignId: string,
    token: { code: string; entry: number },
    request: Pick<CampaignRequest, "caller" | "origin">,
  ) => Promise<T>,
): Promise<T | undefined> {
  const token = readToken(trimToken(c.req.param("token") ?? ""));
  if (!token) return undefined;
  const { campaignId, ...rest } = token;
  try {
    return await ask(campaignId, rest, { caller: { stranger: true }, origin: originOf(c.req.raw, c.env) });
  } catch (error) {
    if (error instanceof Refusal && error.status !== 429) return undefined;
    throw error;
  }
}

/** An entry's short link. */
export async function entryPage(c: Context<App>): Promise<Response> {
  const linked = await followLink(c, (campaignId, input, request) =>
    callCampaign(c.env, campaignId, { ...request, operation: "linkedEntry", input }),
  );
  const json = wantsJson(c.req.raw);
  if (!linked && json) throw BROKEN_LINK;
  if (!linked) return noticePage("This link does not work", BROKEN_LINK.detail, 404);
  const { entry, campaign } = linked;
  if (json) return jsonAnswer(JSON.stringify(entry));
  const who = entry.characters.length > 6 ? "" : listed(entry.characters.map(({ name }) => name));
  const story = [...linked.storySoFar, ...(entry.findings ?? []), ...(entry.note ? [entry.note] : [])];
  return reportPage({
    title: who ? `${who}: ${entry.title}` : entry.title,
    kicker: campaign,
    url: entry.link,
    picture: entry.picture,
    report: { ...entry, story },
    warning: WARNINGS[entry.status],
    provenance: provenanceOf(linked),
  });
}
