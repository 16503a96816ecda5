import type { ComponentChildren } from "preact";
import type { CharacterView } from "../../../campaign/contract/views.ts";
import { Disclosure } from "../../disclosure.tsx";
import { ActionButton } from "../components/action-button.tsx";
import { OperationForm } from "../components/operation-form.tsx";
import { Panel } from "../components/panel.tsx";
import { useSession } from "../session.ts";

const ROUTE = "POST /characters/{characterId}/contacts";

export function Contacts({ view: { id: characterId, character } }: { view: CharacterView }): ComponentChildren {
  const { send } = useSession();
  return (
    <Panel title="Contacts">
      <ul class="plain ledger">
        {character.contacts.map(({ name, attitude, note }) => (
          <li key={name}>
            <Disclosure
              label={
                <>
                  <span class="said">{name}</span>
                  <span class="hint">{[attitude, note].filter(Boolean).join(" · ")}</span>
                </>
              }
            >
              <OperationForm
                route={ROUTE}
                verb="Save the contact"
                class=""
                edits
                show={["rename", "note"]}
                dress={{ rename: { title: "Name" } }}
                initial={{ rename: name, note }}
                given={{ characterId, name }}
              />
              <div class="row">
                <ActionButton
                  class="quiet danger"
                  confirm={`${name} leaves the sheet.`}
                  work={() => send(ROUTE, { characterId, name, drop: true })}
                >
                  Drop
                </ActionButton>
              </div>
            </Disclosure>
          </li>
        ))}
      </ul>
      <Disclosure label="Add a contact">
        <OperationForm
          route={ROUTE}
          verb="Add the contact"
          show={["name", "note", "attitude"]}
          dress={{ name: { description: undefined } }}
          given={{ characterId }}
        />
      </Disclosure>
    </Panel>
  );
}
