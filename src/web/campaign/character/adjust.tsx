import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Fields } from "../../../engine/run/activity.ts";
import { Problem } from "../../api.ts";
import { Chips } from "../../form/chips.tsx";
import { Panel } from "../components/panel.tsx";
import { RequestForm } from "../components/request-form.tsx";
import { fieldsFor } from "../fields.ts";
import type { PageProps } from "../session.ts";
import { useSession } from "../session.ts";
import { belongingsInWords } from "../words.ts";

const ROUTE = "POST /characters/{characterId}/adjust";
const DIRECTIONS = [
  { value: -1, title: "Spend or lose" },
  { value: 1, title: "Gain or heal" },
];

/** A phone's number pad has no minus sign, so the direction is chosen once and the amounts are typed without one. */
function signed({ coins, hp, xp, rations, items, note }: Fields, sign: number): Fields {
  const number = (typed: unknown): unknown => (typeof typed === "number" ? sign * Math.abs(typed) : typed);
  const lines = (items as Fields[] | undefined)?.map(({ quantity = 1, ...item }) => ({
    ...item,
    quantity: number(quantity),
  }));
  const sum = coins === undefined ? undefined : `${sign < 0 ? "-" : ""}${`${coins}`.replace(/^\s*[-+]/, "")}`;
  return { coins: sum, hp: number(hp), xp: number(xp), rations: number(rations), items: lines, note };
}

export function AdjustPage({ at: [characterId = ""] }: PageProps): ComponentChildren {
  const { controlled, send, openBoard } = useSession();
  const [sign, setSign] = useState(-1);
  const sheet = controlled.find(({ id }) => id === characterId)?.character;
  if (!sheet) return <p class="notice">That character is not yours, or is not in play.</p>;
  const fields = Object.entries(fieldsFor(ROUTE, "coins", "hp", "rations", "xp", "items", "note")).map(
    ([key, field]) => [key, { ...field, minimum: 0, description: undefined }],
  );
  const submit = async (value: Fields): Promise<unknown> => {
    const entry = await send(ROUTE, { ...signed(value, sign), characterId });
    return entry instanceof Problem ? entry : openBoard();
  };
  return (
    <Panel
      title={sheet.name}
      class="slim"
      hint={`${sheet.hp.current}/${sheet.hp.max} HP, and ${belongingsInWords(sheet)}.`}
    >
      <RequestForm
        verb={sign < 0 ? "Take it off the sheet" : "Add it to the sheet"}
        fields={Object.fromEntries(fields)}
        party={[sheet]}
        submit={submit}
      >
        <Chips label="What happens" choices={DIRECTIONS} picked={[sign]} onPick={setSign} />
      </RequestForm>
    </Panel>
  );
}
