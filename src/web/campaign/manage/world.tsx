import type { ComponentChildren } from "preact";
import type { Schema } from "../../form/schema.ts";
import { Panel } from "../components/panel.tsx";
import { RequestForm } from "../components/request-form.tsx";
import { NAME, standingFields } from "../fields.ts";
import { useSession } from "../session.ts";

const TOWNS: Schema = {
  type: "array",
  items: {
    type: "object",
    properties: { name: NAME, level: { type: "integer", minimum: 1 } },
    required: ["name", "level"],
  },
};

export function WorldPage(): ComponentChildren {
  const { campaign, settings, activities, send } = useSession();
  return (
    <div class="stack narrow">
      <Panel title="Towns and their levels" hint="A town's level holds at once for everyone who is there.">
        <RequestForm
          verb="Save the towns"
          edits
          fields={{ towns: TOWNS }}
          initial={{ towns: campaign.towns }}
          submit={({ towns = [] }) => send("PATCH /settings", { towns })}
        />
      </Panel>
      <Panel
        title="Standing values"
        hint="Your options, for every roll that takes them. A place's own values come first. Players don't see this list."
      >
        <RequestForm
          verb="Save the values"
          edits
          root="standing"
          fields={standingFields(activities)}
          initial={settings.standing}
          submit={(_, standing) => send("PATCH /settings", { standing })}
        />
      </Panel>
    </div>
  );
}
