import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Fields } from "../../../engine/run/activity.ts";
import { Problem } from "../../api.ts";
import type { Schema } from "../../form/schema.ts";
import { NamePicker, refsOf } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import { RequestForm } from "../components/request-form.tsx";
import { NAME, NOTE } from "../fields.ts";
import { type PageProps, useSession } from "../session.ts";

const PURSE = { id: "purse", name: "Party purse" };
const NOBODY = "nobody";

const COINS: Schema = { type: "string", control: "money", title: "Coins", description: "Like 10 gp 5 sp." };
const GOODS: Record<string, Schema> = {
  rations: { type: "number", minimum: 0, title: "Rations" },
  items: {
    type: "array",
    control: "sheet:items",
    items: {
      type: "object",
      properties: { name: NAME, quantity: { type: "integer", minimum: 1, default: 1 } },
      required: ["name"],
    },
  },
};

export function GivePage({ at: [giver] }: PageProps): ComponentChildren {
  const { active, controlled, isGm, send, openBoard } = useSession();
  const givers = [...refsOf(controlled), PURSE, ...(isGm ? [{ id: NOBODY, name: "Out of nowhere" }] : [])];
  const [[from = ""], setFrom] = useState<string[]>([giver ?? (isGm ? NOBODY : (controlled[0] ?? PURSE).id)]);
  const takers = [PURSE, { id: NOBODY, name: "Nobody: it is spent" }, ...refsOf(active)].filter(
    ({ id }) => id !== from,
  );
  const [[wanted], setTo] = useState<string[]>([]);
  const to = takers.find(({ id }) => id === wanted)?.id;
  const coinsOnly = from === PURSE.id || to === PURSE.id;

  const give = async ({ coins, note, ...goods }: Fields): Promise<unknown> => {
    if (!to) return new Problem("Pick who gets it.");
    const [source, target] = [from, to].map((id) => (id === NOBODY ? undefined : id));
    const entry = await send("POST /gifts", { from: source, to: target, coins, note, ...(!coinsOnly && goods) });
    return entry instanceof Problem ? entry : openBoard();
  };
  return (
    <Panel title="Give or spend" class="slim">
      <RequestForm
        verb={to === NOBODY ? "Spend" : "Give"}
        fields={{ coins: COINS, ...(!coinsOnly && GOODS), note: NOTE }}
        party={active.filter(({ id }) => id === from).map(({ character }) => character)}
        submit={give}
      >
        <NamePicker label="From" among={givers} picked={[from]} onPicked={setFrom} />
        <NamePicker label="To" among={takers} picked={to ? [to] : []} onPicked={setTo} />
      </RequestForm>
    </Panel>
  );
}
