import type { ComponentChildren } from "preact";
import { capitalised } from "../../../engine/words.ts";
import { Panel } from "../components/panel.tsx";
import { Offers, useMenu } from "../menu/offers.tsx";
import { type PageProps, useSession } from "../session.ts";
import { stashInWords, whereaboutsInWords } from "../words.ts";
import { CharacterRows, groupsOf } from "./table.tsx";

/** One party: where it is, its stash, its members and what can be done with it. */
export function PartyPage({ at: [asked] }: PageProps): ComponentChildren {
  const session = useSession();
  const group = groupsOf(session).find(({ id = "" }) => id === (asked ?? ""));
  const menu = useMenu(group?.id === undefined ? undefined : { party: group.id });
  if (!group) return <p class="notice">That party is no longer in this campaign.</p>;
  return (
    <Panel title={group.name} class="narrow" hint={capitalised(whereaboutsInWords(group.members))}>
      <Offers menu={group.id === undefined && session.isGm ? session.menu : menu} />
      <p>
        <b>Stash:</b> {stashInWords(group.stash, session)}.{" "}
        <span class="hint">The stash is what the members own together.</span>
      </p>
      <CharacterRows views={group.members} />
    </Panel>
  );
}
