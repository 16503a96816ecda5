import type { ComponentChildren } from "preact";
import type { Approval } from "../../../campaign/contract/views.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import type { Schema } from "../../form/schema.ts";
import { timeOf } from "../../words.tsx";
import { ActionButton } from "../components/action-button.tsx";
import { OperationForm } from "../components/operation-form.tsx";
import { Panel } from "../components/panel.tsx";
import { RequestForm } from "../components/request-form.tsx";
import { fieldsFor } from "../fields.ts";
import { useSession } from "../session.ts";

const ROUTE = "PATCH /settings";
const APPROVALS: Record<Approval, string> = { claims: "Sheets and prices", all: "Everything", none: "Nothing" };

interface SwitchedProps {
  setting: "accrual" | "calendar";
  title: string;
  hint: string;
  /** What the form starts from, whether the setting is on or off. */
  initial: Fields;
}

/** A setting that is off until its form is filled in. */
function SwitchedSetting({ setting, title, hint, initial }: SwitchedProps): ComponentChildren {
  const { campaign, send } = useSession();
  const { properties = {}, required } = fieldsFor(ROUTE, setting)[setting] as Schema;
  return (
    <Panel title={title} hint={hint}>
      <RequestForm
        verb={campaign[setting] ? `Save the ${setting}` : "Turn it on"}
        edits
        root={setting}
        fields={properties}
        required={required}
        initial={initial}
        submit={(value, _, accepted) => send(ROUTE, { ...accepted, [setting]: value })}
      />
      {campaign[setting] && (
        <div class="row parted">
          <ActionButton work={() => send(ROUTE, { [setting]: null })}>Turn it off</ActionButton>
        </div>
      )}
    </Panel>
  );
}

export function SettingsPage(): ComponentChildren {
  const { name, day, timeZone, approval, accrual, calendar, date, unit } = useSession().campaign;
  const { next, ...accruing } = accrual ?? { next: undefined, every: "week" };
  return (
    <div class="stack narrow">
      <Panel title="Settings">
        <OperationForm
          route={ROUTE}
          verb="Save the settings"
          edits
          show={["name", calendar ? "date" : "day", "timeZone", "approval"]}
          required={["name", calendar ? "date" : "day", "timeZone", "approval"]}
          dress={{
            timeZone: { suggestions: Intl.supportedValuesOf("timeZone") },
            approval: {
              labels: APPROVALS,
              description: "With Nothing, players can edit their sheets and name their own prices unchecked.",
            },
          }}
          initial={{ name, ...(calendar ? { date } : { day }), timeZone, approval }}
        />
      </Panel>
      <SwitchedSetting
        setting="calendar"
        title="Calendar"
        hint={`List your months, and dates show in place of day numbers. It is now ${date}.`}
        initial={{ ...calendar }}
      />
      <SwitchedSetting
        setting="accrual"
        title="Time that accrues"
        hint={`For an open table: characters gain ${unit} at midnight, without your opening downtime. ${next ? `Next: ${timeOf(next)}.` : "It is off."}`}
        initial={accruing}
      />
    </div>
  );
}
