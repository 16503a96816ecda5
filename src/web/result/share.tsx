import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { announce } from "../hooks.ts";

const COPIED_MS = 6_000;

/** The clipboard holds one thing, so only the button for that may say that it is copied. */
const onClipboard = signal<string | undefined>(undefined);
let forgetting: ReturnType<typeof setTimeout> | undefined;

interface Props {
  text: string;
  label?: string;
  class?: string;
}

/** Where the clipboard is out of reach, as on plain HTTP, it shows the text to be copied by hand. */
export function CopyButton({ text, label = "Copy link", ...rest }: Props): ComponentChildren {
  const [hasFailed, setFailed] = useState(false);
  const copied = onClipboard.value === text;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      onClipboard.value = text;
      clearTimeout(forgetting);
      forgetting = setTimeout(() => {
        onClipboard.value = undefined;
      }, COPIED_MS);
      announce("Copied.");
    } catch {
      setFailed(true);
    }
  };
  return hasFailed ? (
    <input readOnly aria-label={label} value={text} ref={(input) => input?.select()} />
  ) : (
    <button type="button" class={rest.class} onClick={copy}>
      {copied ? label.replace(/^Copy/, "Copied") : label}
    </button>
  );
}

export function ShareLink({ link, text }: { link: string; text: string }): ComponentChildren {
  const shares = "share" in navigator;
  // Closing the share sheet rejects, and that is no fault.
  const share = (): unknown => navigator.share({ text, url: link }).catch(() => undefined);
  return (
    <>
      {shares && (
        <button type="button" class="primary" onClick={share}>
          Share
        </button>
      )}
      <CopyButton text={link} class={shares ? undefined : "primary"} />
      <a class="button" href={link} target="_blank" rel="noreferrer">
        Open
      </a>
    </>
  );
}
