import type { Context } from "hono";
import { callCampaign } from "../../campaign/client.ts";
import type { Entry } from "../../campaign/contract.ts";
import { readToken } from "../../campaign/log/link.ts";
import { BROKEN_LINK, type LinkedEntry } from "../../campaign/log/operations.ts";
import { RefusalError } from "../../engine/refusal.ts";
import { listed } from "../../engine/words.ts";
import type { App } from "../../env.ts";
import { problem } from "../../http/problem.ts";
import { originOf } from "../../links/answers.ts";
import { noticePage, reportPage, wantsJson } from "../pages/index.ts";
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

async function lookUp(c: Context<App>): Promise<LinkedEntry | undefined> {
  const token = readToken(c.req.param("token") ?? "");
  if (!token) return undefined;
  const { campaignId, ...input } = token;
  const origin = originOf(c.req.raw, c.env);
  try {
    return await callCampaign<LinkedEntry>(c.env, campaignId, {
      caller: { stranger: true },
      operation: "linkedEntry",
      input,
      origin,
    });
  } catch (error) {
    if (error instanceof RefusalError) return undefined;
    throw error;
  }
}

/** An entry's short link. */
export async function entryPage(c: Context<App>): Promise<Response> {
  const linked = await lookUp(c);
  const json = wantsJson(c.req.raw);
  if (!linked) return json ? problem(BROKEN_LINK) : noticePage("This link does not work", BROKEN_LINK.detail, 404);
  const { entry, campaign } = linked;
  if (json) return jsonAnswer(JSON.stringify(entry));
  const who = entry.characters.length > 6 ? "" : listed(entry.characters.map(({ name }) => name));
  const story = [...(entry.story ?? []), ...(entry.findings ?? []), ...(entry.note ? [entry.note] : [])];
  return reportPage({
    title: who ? `${who}: ${entry.title}` : entry.title,
    kicker: campaign,
    url: entry.link,
    report: { ...entry, story },
    warning: WARNINGS[entry.status],
    provenance: provenanceOf(linked),
  });
}
