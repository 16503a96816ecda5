import type { ComponentChildren } from "preact";
import { Problem } from "../../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { useGroup } from "../components/group-picker.tsx";
import { OperationForm } from "../components/operation-form.tsx";
import { Panel } from "../components/panel.tsx";
import { fieldsFor, placeSchema } from "../fields.ts";
import type { PageProps } from "../session.ts";
import { useSession } from "../session.ts";
import { whereaboutsInWords } from "../words.ts";

export function DowntimePage({ at: [named] }: PageProps): ComponentChildren {
  const session = useSession();
  const { send, openBoard } = session;
  const { characters, members, picker } = useGroup(named);
  const end = async (): Promise<unknown> => {
    const entry = await send("POST /downtime/end", { characters });
    return entry instanceof Problem ? entry : openBoard();
  };
  return (
    <Panel title="Downtime" class="slim" hint="Opening it replaces whatever time each character had left.">
      <OperationForm
        route="POST /downtime"
        verb="Open downtime"
        show={["days", "place"]}
        dress={{ place: placeSchema(session) }}
        given={{ characters }}
        onDone={openBoard}
      >
        {picker}
        <p class="hint">Now {whereaboutsInWords(members)}.</p>
      </OperationForm>
      {members.some(({ allowance }) => allowance.open) && (
        <div class="row parted">
          <ActionButton work={end}>End downtime</ActionButton>
          <span class="hint">Unspent time is lost.</span>
        </div>
      )}
    </Panel>
  );
}

export function MovePage({ at: [named] }: PageProps): ComponentChildren {
  const session = useSession();
  const { characters, picker } = useGroup(named);
  const place = { ...placeSchema(session), description: "With no town or hex, they are on the road." };
  return (
    <Panel title="Move characters" class="slim" hint="This ends any journey, and leaves their time as it is.">
      <OperationForm
        route="POST /place"
        verb="Move"
        show={["place"]}
        required={[]}
        dress={{ place }}
        given={{ characters, place: {} }}
        onDone={session.openBoard}
      >
        {picker}
      </OperationForm>
    </Panel>
  );
}

export function SessionPage({ at: [named] }: PageProps): ComponentChildren {
  const session = useSession();
  const { characters, members, picker } = useGroup(named);
  const { days = {} } = fieldsFor("POST /downtime", "days");
  const downtime = {
    description: "Give its days to open it straight away.",
    properties: { days: { ...days, default: undefined }, place: { ...placeSchema(session), advanced: true } },
  };
  return (
    <Panel title="End the session" class="slim" hint="It is one entry in the log, so one undo takes it all back.">
      <OperationForm
        route="POST /sessions"
        verb="End the session"
        draft="session"
        show={["xp", "coins", "items", "note", "downtime"]}
        dress={{ downtime }}
        given={{ characters }}
        party={members.map(({ character }) => character)}
        onDone={session.openBoard}
      >
        {picker}
      </OperationForm>
    </Panel>
  );
}
