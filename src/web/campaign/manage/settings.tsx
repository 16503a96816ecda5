import type { ComponentChildren } from "preact";
import type { Accrual, Approval } from "../../../campaign/contract.ts";
import type { Schema } from "../../form/schema.ts";
import { timeOf } from "../../words.tsx";
import { ActionButton } from "../components/action-button.tsx";
import { Panel } from "../components/panel.tsx";
import { RequestForm } from "../components/request-form.tsx";
import { NAME } from "../fields.ts";
import { useSession } from "../session.ts";

const APPROVALS: Record<Approval, string> = { claims: "Sheets and prices", all: "Everything", none: "Nothing" };
const WEEKDAYS: Accrual["weekday"][] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

const GENERAL: Record<string, Schema> = {
  name: { ...NAME, title: "Campaign name" },
  day: { type: "integer", minimum: 0, title: "Day" },
  timeZone: { type: "string", title: "Time zone", suggestions: Intl.supportedValuesOf("timeZone") },
  approval: {
    enum: Object.values(APPROVALS),
    title: "What waits for your approval",
    description: "With Nothing, players can edit their sheets and name their own prices unchecked.",
  },
};

function accrualFields(unit: string): Record<string, Schema> {
  const count = { type: "integer", minimum: 1 };
  return {
    every: { enum: ["day", "week"], title: "Every" },
    amount: { ...count, default: 1, title: "Gain", description: `In ${unit}.` },
    cap: { ...count, title: "Up to", description: "The most they can save." },
    weekday: { enum: WEEKDAYS, default: "monday", title: "If weekly, on" },
  };
}

export function SettingsPage(): ComponentChildren {
  const { campaign, send } = useSession();
  const { name, day, timeZone, accrual } = campaign;
  const { next, ...accruing } = accrual ?? { next: undefined, every: "week" };
  return (
    <div class="stack narrow">
      <Panel title="Settings">
        <RequestForm
          verb="Save the settings"
          edits
          fields={GENERAL}
          required={Object.keys(GENERAL)}
          initial={{ name, day, timeZone, approval: APPROVALS[campaign.approval] }}
          submit={(_, changed) => {
            const [approval] = Object.entries(APPROVALS).find(([, title]) => title === changed.approval) ?? [];
            return send("PATCH /settings", { ...changed, approval });
          }}
        />
      </Panel>
      <Panel
        title="Time that accrues"
        hint={`For an open table: characters gain downtime at midnight, without your opening it. ${next ? `Next: ${timeOf(next)}.` : "It is off."}`}
      >
        <RequestForm
          verb={accrual ? "Save the accrual" : "Turn it on"}
          edits
          root="accrual"
          fields={accrualFields(campaign.unit)}
          required={["every", "cap"]}
          initial={accruing}
          submit={(value) => send("PATCH /settings", { accrual: value })}
        />
        {accrual && (
          <div class="row parted">
            <ActionButton work={() => send("PATCH /settings", { accrual: null })}>Turn it off</ActionButton>
          </div>
        )}
      </Panel>
    </div>
  );
}
