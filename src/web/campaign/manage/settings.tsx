import type { ComponentChildren } from "preact";
import type { Approval } from "../../../campaign/contract/views.ts";
import { sameName } from "../../../engine/names.ts";
import { asProblem, Problem } from "../../api.ts";
import { ActionButton } from "../../form/action-button.tsx";
import { type Schema, variantOf } from "../../form/schema.ts";
import type { FormValues } from "../../form/values.ts";
import { announce } from "../../hooks.ts";
import { timeOf } from "../../words.tsx";
import { Panel } from "../components/panel.tsx";
import { OperationForm, RequestForm } from "../components/request-form.tsx";
import { saveFile } from "../connection/client.ts";
import { ROUTES } from "../connection/routes.build.ts";
import { useBoard } from "../context.ts";
import { forgetMemberships } from "../memberships.ts";

function ExportAndDelete(): ComponentChildren {
  const { campaign, membership, send } = useBoard();
  const remove = async (name: string): Promise<void> => {
    if (!sameName(name, campaign.name)) throw new Problem(`To delete it, type its name: ${campaign.name}`, "name");
    const answer = await send("DELETE /").catch(asProblem);
    if (answer instanceof Problem && answer.code !== "unknown-campaign") throw answer;
    announce(`${campaign.name} is deleted.`);
    forgetMemberships((other) => other.campaign === campaign.id);
  };
  return (
    <>
      <Panel
        title="Export"
        hint="The whole campaign with its secrets, and no keys. Import it from your list of campaigns."
      >
        <div class="row">
          <ActionButton class="primary" work={() => saveFile(membership, "export", `${campaign.name}.json`)}>
            Download the campaign
          </ActionButton>
        </div>
      </Panel>
      <Panel
        title="Delete the campaign"
        hint="This deletes its sheets, log and links for everyone, and can't be undone. Export it first."
      >
        <RequestForm
          verb="Delete it for good"
          class="danger"
          fields={{ name: { type: "string", title: "Type its name" } }}
          submit={({ values }) => remove(`${values.name ?? ""}`)}
        />
      </Panel>
    </>
  );
}

const ROUTE = "PATCH /settings";
const APPROVAL_FIELD: Schema = {
  labels: { claims: "What the rules can't check", all: "Everything", none: "Nothing" } satisfies Record<
    Approval,
    string
  >,
  description: "With Nothing, players can edit their sheets and name their own prices unchecked.",
};

interface SwitchedProps {
  setting: "accrual" | "calendar";
  title: string;
  hint: string;
  /** What the form starts from, whether the setting is on or off. */
  initial: FormValues;
}

/** A setting that is off until its form is filled in. */
function SwitchedSetting({ setting, title, hint, initial }: SwitchedProps): ComponentChildren {
  const { campaign, send } = useBoard();
  const { properties = {}, required } = variantOf(ROUTES[ROUTE]?.fields[setting] ?? {}, {});
  return (
    <Panel title={title} hint={hint}>
      <RequestForm
        verb={campaign[setting] ? `Save the ${setting}` : "Turn it on"}
        root={setting}
        fields={properties}
        required={required}
        saved={initial}
        submit={({ values, accepted }) => send(ROUTE, { ...accepted, [setting]: values })}
      />
      {campaign[setting] && (
        <div class="row ruled-off">
          <ActionButton work={() => send(ROUTE, { [setting]: null })}>Turn it off</ActionButton>
        </div>
      )}
    </Panel>
  );
}

export function SettingsPage(): ComponentChildren {
  const { campaign } = useBoard();
  const { name, day, timeZone, approval, accrual, calendar, date, unit } = campaign;
  const { next, ...accruing } = accrual ?? { next: undefined, every: "week" };
  return (
    <div class="stack narrow">
      <Panel title="Settings">
        <OperationForm
          route={ROUTE}
          verb="Save the settings"
          fields={{
            name: {},
            ...(calendar ? { date: {} } : { day: {} }),
            timeZone: { suggestions: Intl.supportedValuesOf("timeZone") },
            approval: APPROVAL_FIELD,
          }}
          saved={{ name, ...(calendar ? { date } : { day }), timeZone, approval }}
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
      <ExportAndDelete />
    </div>
  );
}
