import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Recap } from "../../../campaign/log/recap.ts";
import { ActionButton } from "../../form/action-button.tsx";
import { Chips } from "../../form/chips.tsx";
import { SchemaForm } from "../../form/index.tsx";
import { TYPING_DELAY_MS } from "../../hooks.ts";
import { Panel } from "../components/panel.tsx";
import { type RequestFor, saveFile } from "../connection/client.ts";
import { useBoard, useRead } from "../context.ts";

const SPANS = [
  { value: 1, title: "Last session" },
  { value: 3, title: "Last three" },
  { value: 0, title: "Other days" },
];

type Span = RequestFor<"GET /recap">;

/** One page of a recap, with a button for the next. `headed` is the date of the last heading so far. */
function Pages({ recap, span, headed }: { recap: Recap; span: Span; headed?: string }): ComponentChildren {
  const { send } = useBoard();
  const [later, setLater] = useState<Recap>();
  const readOn = (): unknown => send("GET /recap", { ...span, after: recap.next }).then(setLater);
  return (
    <>
      {recap.items.map(({ entry, date, title, summary, story, note, findings }, index) => (
        <div key={entry} class="stack tight">
          {date !== (recap.items[index - 1]?.date ?? headed) && <h4 class="eyebrow ruled-off">{date}</h4>}
          <p>
            <b>{title}.</b> {summary}
          </p>
          {note && <p class="aside">“{note}”</p>}
          {[...story, ...findings].map((line, at) => (
            <p key={at} class="hint">
              {line}
            </p>
          ))}
        </div>
      ))}
      {later && <Pages recap={later} span={span} headed={recap.items.at(-1)?.date ?? headed} />}
      {!later && recap.next !== undefined && <ActionButton work={readOn}>Read on</ActionButton>}
    </>
  );
}

/** The story so far, as the players may read it. */
export function RecapPage(): ComponentChildren {
  const { campaign, membership, to } = useBoard();
  const [sessions, setSessions] = useState(1);
  const [days, setDays] = useState<Pick<Span, "from" | "to">>({});
  const span = sessions > 0 ? { sessions } : days;
  const { answer: recap, problem } = useRead("GET /recap", span, sessions > 0 ? 0 : TYPING_DELAY_MS);
  const query = new URLSearchParams(Object.entries(span).map(([key, value]) => [key, `${value}`]));
  return (
    <Panel
      title="Recap"
      class="narrow"
      aside={
        <a class="button quiet" href={to("log")}>
          The whole log
        </a>
      }
    >
      <Chips label="How far back" choices={SPANS} picked={[sessions]} onPick={setSessions} />
      <SchemaForm
        schema={{
          properties: {
            from: { type: "string", title: "From", description: "Leave it empty to start at the beginning." },
            to: { type: "string", title: "To", default: campaign.date },
          },
        }}
        hidden={() => sessions > 0}
        root=""
        value={days}
        onChange={setDays}
        problem={problem}
      />
      {recap && <Pages key={recap} recap={recap} span={span} />}
      {recap?.items.length === 0 && recap.next === undefined && <p>Nothing happened in that time.</p>}
      <div class="row ruled-off">
        <ActionButton work={() => saveFile(membership, `recap.md?${query}`, `${campaign.name} recap.md`)}>
          Download this recap
        </ActionButton>
      </div>
    </Panel>
  );
}
