import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Entry } from "../../../campaign/contract.ts";
import { Problem } from "../../api.ts";
import { useAnswer } from "../../hooks.ts";
import { EntryCard } from "../log/entry.tsx";
import { useSession } from "../session.ts";

/** What was just done here, as it stands now: one that waits turns into its result. Key it by the entry. */
export function LatestEntry({ made }: { made: Entry }): ComponentChildren {
  const { liveEntries, logVersion, send } = useSession();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (made.status === "pending") box.current?.scrollIntoView({ block: "nearest" });
  }, []);
  // After a gap in the feed, what became of it has to be asked.
  const first = useRef(logVersion);
  const { answer } = useAnswer(logVersion === first.current ? undefined : `${logVersion}`, () =>
    send("GET /log/{entry}", { entry: made.id }),
  );
  const live = liveEntries.get(made.id);
  const known = answer instanceof Problem ? made : (answer ?? made);
  // An answer can outrun the feed, and nothing goes back to waiting.
  const entry = live && (live.status !== "pending" || known.status === "pending") ? live : known;
  return (
    <div ref={box}>
      <EntryCard entry={entry} fresh />
    </div>
  );
}
