import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterView } from "../../../campaign/contract.ts";
import { ActionButton } from "../components/action-button.tsx";
import { NamePicker } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import { useSession } from "../session.ts";

/** The GM says who plays a character, and whether anyone does. */
export function GmControls({ view: { id: characterId, owner, retired } }: { view: CharacterView }): ComponentChildren {
  const { campaign, send } = useSession();
  const [[picked = owner], setPicked] = useState<string[]>([]);
  return (
    <Panel title="For the GM">
      {!retired && <NamePicker label="Played by" among={campaign.members} picked={[picked]} onPicked={setPicked} />}
      <div class="row">
        {!retired && picked !== owner && (
          <ActionButton
            class="primary"
            work={() => send("POST /characters/{characterId}/owner", { characterId, owner: picked })}
          >
            Hand over
          </ActionButton>
        )}
        <ActionButton work={() => send("POST /characters/{characterId}/retire", { characterId, retired: !retired })}>
          {retired ? "Bring back" : "Retire"}
        </ActionButton>
      </div>
    </Panel>
  );
}
