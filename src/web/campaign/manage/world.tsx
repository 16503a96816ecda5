import type { ComponentChildren } from "preact";
import { travelOf } from "../../activity/journey.ts";
import type { Schema } from "../../form/schema.ts";
import { Panel } from "../components/panel.tsx";
import { RequestForm } from "../components/request-form.tsx";
import type { RequestFor } from "../connection/client.ts";
import type { Board } from "../context.ts";
import { useBoard } from "../context.ts";
import { fieldsFor, standingFields } from "../fields.ts";

type TownRow = NonNullable<RequestFor<"PATCH /settings">["towns"]>[number];

function townsSchema({ ruleset, activities }: Board): Schema {
  const { name = {}, level = {}, hex = {} } = fieldsFor("PATCH /settings", "towns").towns?.items?.properties ?? {};
  const properties: Record<string, Schema> = {
    name,
    ...(ruleset.townLevels && { level }),
    ...(travelOf(activities) && { hex: { ...hex, anyOf: undefined, type: "string" } }),
  };
  return { type: "array", title: "Towns", items: { type: "object", properties, required: ["name"] } };
}

export function WorldPage(): ComponentChildren {
  const board = useBoard();
  const { campaign, settings, activities, send } = board;
  // A row remembers the name that it had, so that a new name is a renaming and its people stay in the town.
  const rows = campaign.towns.map((town) => ({ ...town, was: town.name }));
  return (
    <div class="stack narrow">
      <Panel title="Towns" hint="A change holds at once for everyone who is there.">
        <RequestForm
          verb="Save the towns"
          edits
          fields={{ towns: townsSchema(board) }}
          initial={{ towns: rows }}
          submit={({ towns = [] }) =>
            send("PATCH /settings", { towns: (towns as TownRow[]).map((town) => ({ hex: null, ...town })) })
          }
        />
      </Panel>
      <Panel
        title="Defaults for rolls"
        hint="Set these once, and every roll that has the option uses them, unless a place has its own. Players don't see them."
      >
        <RequestForm
          verb="Save the defaults"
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
