import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { announce } from "../hooks.ts";

const COPYING = "interlude-copying";
const COPIED_MS = 6_000;

interface Props {
  text: string;
  label?: string;
  class?: string;
}

/** Where the clipboard is out of reach, as on plain HTTP, it shows the text to be copied by hand. */
export function CopyButton({ text, label = "Copy link", ...rest }: Props): ComponentChildren {
  const [last, setLast] = useState<{ text: string; copied: boolean }>();
  const copied = last?.text === text ? last.copied : undefined;
  // The clipboard holds one thing, so only the button that was pressed last may say that it is there.
  useEffect(() => {
    if (!copied) return;
    const forget = (): void => setLast(undefined);
    const timer = setTimeout(forget, COPIED_MS);
    addEventListener(COPYING, forget);
    return () => {
      clearTimeout(timer);
      removeEventListener(COPYING, forget);
    };
  }, [last]);
  const copy = async (): Promise<void> => {
    try {
      dispatchEvent(new Event(COPYING));
      await navigator.clipboard.writeText(text);
      setLast({ text, copied: true });
      announce("Copied.");
    } catch {
      setLast({ text, copied: false });
    }
  };
  return copied === false ? (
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
