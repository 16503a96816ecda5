import * as z from "zod";
import { malformed, Refusal } from "../../engine/refusal.ts";
import { plainPunctuation } from "../../engine/words.ts";
import { type Term, termsOf } from "../command/terms.ts";
import { COMMAND_LIMITS, checkFileSize } from "../limits.ts";

const user = z.object({ id: z.string(), username: z.string().default(""), global_name: z.string().nullish() });

const option = z.object({
  name: z.string(),
  type: z.number(),
  value: z.union([z.string(), z.number(), z.boolean()]).optional(),
  focused: z.boolean().optional(),
});

export const interaction = z.object({
  type: z.number(),
  id: z.string().default(""),
  application_id: z.string().default(""),
  token: z.string().default(""),
  guild_id: z.string().default(""),
  channel_id: z.string().optional(),
  channel: z.object({ id: z.string(), type: z.number().optional(), parent_id: z.string().nullish() }).optional(),
  member: z.object({ user, nick: z.string().nullish(), permissions: z.string().regex(/^\d+$/).optional() }).optional(),
  user: user.optional(),
  data: z
    .object({
      name: z.string().default(""),
      options: z.array(option.extend({ options: z.array(option).optional() })).default([]),
      resolved: z
        .object({ attachments: z.record(z.string(), z.object({ url: z.string(), size: z.number() })).optional() })
        .optional(),
    })
    .prefault({}),
});

export type Interaction = z.output<typeof interaction>;
type Option = z.output<typeof option>;

/** Discord's numbers for the types of option. */
export const OPTION = { subcommand: 1, string: 3, integer: 4, boolean: 5, number: 10, attachment: 11 } as const;
/** These hold command text, not one value. */
const FREE_TEXT = new Set(["command", "more"]);

/** The words that the picked command stands for, and the options filled in. */
export function picked({ data }: Interaction): { words: string[]; options: Option[] } {
  const sub = data.options.find(({ type }) => type === OPTION.subcommand);
  // `/townroad-2` holds the subcommands that did not fit in `/townroad`.
  const words = [data.name.replace(/-\d+$/, ""), sub?.name ?? ""].filter(
    (word, place) => word && word !== (place === 0 ? "downtime" : "do"),
  );
  return { words, options: sub ? (sub.options ?? []) : data.options };
}

/** An interaction as the terms that would have been typed for it. */
export function termsIn(delivered: Interaction): Term[] {
  const { words, options } = picked(delivered);
  const odds = options.some(({ name, value }) => name === "odds" && value === true);
  const pairs = options.filter(
    ({ name, type }) => name !== "odds" && type !== OPTION.attachment && !FREE_TEXT.has(name),
  );
  return [
    ...(odds ? ["odds", ...words] : words).map((value) => ({ value })),
    ...pairs.map(({ name, value = "" }) => ({ key: name, value: plainPunctuation(`${value}`).trim(), isQuoted: true })),
    ...options.filter(({ name }) => FREE_TEXT.has(name)).flatMap(({ value = "" }) => termsOf(`${value}`)),
  ];
}

export function attachmentIn(delivered: Interaction): { url: string; size: number } | undefined {
  const id = picked(delivered).options.find(({ type }) => type === OPTION.attachment)?.value;
  return Object.entries(delivered.data.resolved?.attachments ?? {}).find(([key]) => key === id)?.[1];
}

const DISCORD_FILE = /^https:\/\/(?:cdn\.discordapp\.com|media\.discordapp\.net)\/(?:ephemeral-)?attachments\//;

function unreachable(): Refusal {
  const detail = "Discord did not hand over that file. Try again, or import it on the campaign's page.";
  return malformed("bad-attachment", detail, "file");
}

export async function download({ url, size }: { url: string; size: number }): Promise<string> {
  checkFileSize(size);
  if (!DISCORD_FILE.test(url)) throw unreachable();
  try {
    const response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(COMMAND_LIMITS.download) });
    if (response.status !== 200) throw unreachable();
    return await response.text();
  } catch (error) {
    throw error instanceof Refusal ? error : unreachable();
  }
}
