import type { ComponentChildren } from "preact";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import { isRouteOption, isTownOption, travelOf } from "../../activity/options.ts";
import { fieldsOf, type Schema } from "../../form/schema.ts";
import { Panel } from "../components/panel.tsx";
import { RequestForm } from "../components/request-form.tsx";
import type { RequestFor } from "../connection/client.ts";
import { ROUTES } from "../connection/routes.build.ts";
import { type Board, useBoard } from "../context.ts";

type TownRow = NonNullable<RequestFor<"PATCH /settings">["towns"]>[number];

function townsSchema({ ruleset, activities }: Board): Schema {
  const { name = {}, level = {}, hex = {} } = ROUTES["PATCH /settings"]?.fields.towns?.items?.properties ?? {};
  const properties: Record<string, Schema> = {
    name,
    ...(ruleset.townLevels && { level }),
    ...(travelOf(activities) && { hex: { ...hex, anyOf: undefined, type: "string" } }),
  };
  return { type: "array", title: "Towns", items: { type: "object", properties, required: ["name"] } };
}

/** The GM's options that can hold for everyone. They lose their own defaults, so that each can be left unset. */
function rollDefaultFields(activities: readonly ActivityEntry[]): Record<string, Schema> {
  const fields: Record<string, Schema> = {};
  for (const [key, { default: _, ...field }] of activities.flatMap(({ gm, options }) =>
    gm ? [] : fieldsOf(options),
  )) {
    if (!field.gm || isTownOption(field) || isRouteOption(key, field)) continue;
    fields[key] ??= { ...field, advanced: field.advanced || field.type === "boolean" };
  }
  return fields;
}

export function WorldPage(): ComponentChildren {
  const board = useBoard();
  const { campaign, settings, activities, send } = board;
  // Each row keeps its old name in `was`, so that the characters in a town stay there when it is renamed.
  const rows = campaign.towns.map((town) => ({ ...town, was: town.name }));
  return (
    <div class="stack narrow">
      <Panel title="Towns" hint="A change applies at once to everyone in that town.">
        <RequestForm
          verb="Save the towns"
          fields={{ towns: townsSchema(board) }}
          saved={{ towns: rows }}
          submit={({ values: { towns = [] } }) =>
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
          root="standing"
          fields={rollDefaultFields(activities)}
          saved={settings.standing}
          submit={({ changed }) => send("PATCH /settings", { standing: changed })}
        />
      </Panel>
    </div>
  );
}
