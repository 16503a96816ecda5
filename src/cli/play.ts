import { createInterface } from "node:readline";
import { type Button, labelWithHint, type Message, oneLine } from "../present/messages/message.ts";
import { plainText } from "../present/messages/terminal.ts";

const USAGE = `interlude play LINK

Plays a campaign in the terminal. LINK is your own link to its board, which holds your key.
Type the number of a choice, or any command. An empty line shows the menu, and Ctrl-D ends.`;

const BOARD_LINK = /^(https?:\/\/.+?)\/?#\/campaign\/(\w+)\/\w+\/(il_[\w-]+)$/;
const TIMEOUT_MS = 30_000;

function choicesOf({ buttons = [], list }: Message): Button[] {
  return [...buttons, ...(list?.choices ?? [])];
}

function drawn(message: Message): string {
  const numbered = choicesOf(message).map((choice, place) => `${place + 1}. ${labelWithHint(choice)}`);
  const next = message.form ? [`${labelWithHint(message.form.fields[0])}:`] : numbered;
  return [plainText(message), next.join("\n"), message.picture?.url].filter(Boolean).join("\n\n");
}

/** The command that a typed line stands for, where a number picks one of this message's choices. */
function commandFor(line: string, shown: Message): string {
  if (line === "") return "menu";
  if (shown.form) return `${shown.form.command} ${line}`;
  return (/^\d+$/.test(line) && choicesOf(shown)[Number(line) - 1]?.command) || line;
}

async function send(url: string, key: string, text: string): Promise<Message | undefined> {
  const response = await fetch(url, {
    method: "POST",
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: JSON.stringify({ text }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => undefined);
  const answer = await response?.json<{ message?: Message; detail?: string }>().catch(() => undefined);
  if (answer?.message) console.log(`\n${drawn(answer.message)}`);
  else console.error(oneLine(answer?.detail ?? `${new URL(url).origin} did not answer as Interlude does.`));
  return answer?.message;
}

/** Plays a campaign from the menu until the input ends, and gives the exit code. */
export async function play([link = ""]: string[]): Promise<number> {
  const [, server, campaign, key] = BOARD_LINK.exec(link.trim()) ?? [];
  if (!key) {
    console.error(USAGE);
    return 1;
  }
  const url = `${server}/v1/campaigns/${campaign}/command`;
  let shown = await send(url, key, "menu");
  if (!shown) return 1;
  for await (const line of createInterface({ input: process.stdin }))
    shown = (await send(url, key, commandFor(line.trim(), shown))) ?? shown;
  return 0;
}
