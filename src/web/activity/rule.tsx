import type { ComponentChildren } from "preact";
import type { ActivityEntry } from "../../present/catalogue.ts";
import { Prose } from "../words.tsx";

export function FullRule({ activity }: { activity: ActivityEntry }): ComponentChildren {
  const marked = /[†‡]/.test(activity.rules.join());
  return (
    <details class="rule">
      <summary>The rule in full</summary>
      <div class="stack tight">
        {activity.rules.map((text) => (
          <p key={text}>
            <Prose text={text} />
          </p>
        ))}
        {marked && (
          <p class="hint">
            † marks Interlude's own ruling. ‡ marks a rule that comes from public implementations, and has not been
            checked against the book. House rules can change both.
          </p>
        )}
      </div>
    </details>
  );
}
