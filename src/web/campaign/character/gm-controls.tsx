import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterView, Life } from "../../../campaign/contract/views.ts";
import { worth } from "../../../engine/sheet/money.ts";
import { ActionButton } from "../components/action-button.tsx";
import { NamePicker } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import { useSession } from "../session.ts";

/** The GM says who plays a character, and whether they are in play. */
export function GmControls({
  view: { id: characterId, owner, life, character },
}: {
  view: CharacterView;
}): ComponentChildren {
  const { campaign, send } = useSession();
  const [[picked = owner], setPicked] = useState<string[]>([]);
  const setLife = (next: Life) => (): unknown =>
    send("POST /characters/{characterId}/life", { characterId, life: next });
  if (life !== "active") {
    const carries = worth(character.coins) + character.items.length + character.rations > 0;
    return (
      <Panel title="For the GM">
        <div class="row">
          <ActionButton work={setLife("active")}>Bring back</ActionButton>
          {carries && (
            <ActionButton work={() => send("POST /gifts", { from: characterId, to: "stash", everything: true })}>
              Move their gear to the stash
            </ActionButton>
          )}
        </div>
      </Panel>
    );
  }
  return (
    <Panel title="For the GM">
      <NamePicker label="Played by" among={campaign.members} picked={[picked]} onPicked={setPicked} />
      <div class="row">
        {picked !== owner && (
          <ActionButton
            class="primary"
            work={() => send("POST /characters/{characterId}/owner", { characterId, owner: picked })}
          >
            Hand over
          </ActionButton>
        )}
        <ActionButton work={setLife("retired")}>Retire</ActionButton>
        <ActionButton
          class="danger"
          confirm={`${character.name} leaves play. You can bring them back.`}
          work={setLife("dead")}
        >
          Mark as dead
        </ActionButton>
      </div>
    </Panel>
  );
}
