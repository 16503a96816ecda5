import type { Message } from "./message.ts";
import { writeMessage } from "./writing.ts";

const same = (text: string): string => text;

/** Plain text with nothing left out, and no control characters but its own line ends. */
export function plainText(message: Message): string {
  const sections = message.sections?.map(({ heading, lines }) => ({ heading, lines }));
  return writeMessage(
    { ...message, sections },
    { room: Number.MAX_SAFE_INTEGER, escaped: same, bold: same, link: (_, url) => url },
  );
}
