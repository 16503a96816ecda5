import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Fields } from "../../../engine/run/activity.ts";
import { travelOf } from "../../activity/journey.ts";
import { Problem } from "../../api.ts";
import type { Schema } from "../../form/schema.ts";
import { ActionButton } from "../components/action-button.tsx";
import { EVERYONE, NamePicker, refsOf } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import { RequestForm } from "../components/request-form.tsx";
import { standingFields } from "../fields.ts";
import { type Session, useSession } from "../session.ts";

function placeSchema({ campaign, ruleset, activities }: Session): Schema {
  const town = { type: "string", title: "Town", description: "Leave it empty for the road." };
  const properties: Record<string, Schema> = { town: { ...town, suggestions: campaign.towns.map(({ name }) => name) } };
  if (ruleset.townLevels) {
    properties.townLevel = { type: "integer", minimum: 1, title: "Town level", description: "For a new town." };
  }
  if (travelOf(activities)) properties.hex = { type: "string", title: "Hex", description: "On the map, like 0305." };
  for (const [key, field] of Object.entries(standingFields(activities))) properties[key] = { ...field, advanced: true };
  return { type: "object", title: "Where", properties };
}

/** Who it is for. No list means everyone. */
function useCharacterPicker(): [characters: string[] | undefined, chips: ComponentChildren] {
  const { active } = useSession();
  const [picked, setPicked] = useState<string[]>([]);
  const chips = (
    <NamePicker
      label="For"
      several
      among={[EVERYONE, ...refsOf(active)]}
      picked={picked.length > 0 ? picked : [EVERYONE.id]}
      onPicked={(ids) => setPicked(ids.at(-1) === EVERYONE.id ? [] : ids.filter(Boolean))}
    />
  );
  return [picked.length > 0 ? picked : undefined, chips];
}

export function DowntimePage(): ComponentChildren {
  const session = useSession();
  const { active, send, openBoard } = session;
  const [characters, chips] = useCharacterPicker();
  const back = (answer: unknown): unknown => (answer instanceof Problem ? answer : openBoard());
  const chosen = active.filter(({ id }) => characters?.includes(id) ?? true);
  // Downtime usually goes on where everyone already is.
  const [place, ...others] = new Set(
    chosen.map(({ place: { townLevel: _level, hex: _hex, ...rest } }) => JSON.stringify(rest)),
  );
  return (
    <Panel title="Downtime" class="slim" hint="Opening it replaces whatever time each character had left.">
      <RequestForm
        verb="Open downtime"
        fields={{ days: { type: "integer", minimum: 1, default: 1, title: "Days" }, place: placeSchema(session) }}
        initial={place && place !== "{}" && others.length === 0 ? { place: JSON.parse(place) } : {}}
        submit={async (value) => back(await send("POST /downtime", { ...value, characters }))}
      >
        {chips}
      </RequestForm>
      {chosen.some(({ allowance }) => allowance.open) && (
        <div class="row parted">
          <ActionButton work={async () => back(await send("POST /downtime/end", { characters }))}>
            End downtime
          </ActionButton>
          <span class="hint">Unspent time is lost.</span>
        </div>
      )}
    </Panel>
  );
}

export function MovePage(): ComponentChildren {
  const session = useSession();
  const [characters, chips] = useCharacterPicker();
  const move = async ({ place = {} }: Fields): Promise<unknown> => {
    const entry = await session.send("POST /place", { place, characters });
    return entry instanceof Problem ? entry : session.openBoard();
  };
  return (
    <Panel title="Move characters" class="slim" hint="This ends any journey, and leaves their time as it is.">
      <RequestForm verb="Move" fields={{ place: placeSchema(session) }} submit={move}>
        {chips}
      </RequestForm>
    </Panel>
  );
}
