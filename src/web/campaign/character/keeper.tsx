import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterView } from "../../../campaign/contract.ts";
import { Do } from "../parts/do.tsx";
import { Panel } from "../parts/panel.tsx";
import { Choose } from "../parts/pick.tsx";
import { useSession } from "../session.ts";

/** The GM says who plays a character, and whether anyone does. */
export function Keeper({ view: { id: characterId, owner, retired } }: { view: CharacterView }): ComponentChildren {
  const { campaign, send } = useSession();
  const [[picked = owner], setPicked] = useState<string[]>([]);
  return (
    <Panel title="For the GM">
      {!retired && <Choose label="Played by" among={campaign.members} picked={[picked]} onPicked={setPicked} />}
      <div class="row">
        {!retired && picked !== owner && (
          <Do class="primary" work={() => send("POST /characters/{characterId}/owner", { characterId, owner: picked })}>
            Hand over
          </Do>
        )}
        <Do work={() => send("POST /characters/{characterId}/retire", { characterId, retired: !retired })}>
          {retired ? "Bring back" : "Retire"}
        </Do>
      </div>
    </Panel>
  );
}
