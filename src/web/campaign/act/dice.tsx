import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Entry } from "../../../campaign/contract.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import { facesOf } from "../../activity/attempt.ts";
import { Problem } from "../../api.ts";
import type { Schema } from "../../form/schema.ts";
import { Panel } from "../components/panel.tsx";
import { RequestForm } from "../components/request-form.tsx";
import { fieldsFor } from "../fields.ts";
import { useSession } from "../session.ts";
import { LatestEntry } from "./latest.tsx";

const DEFAULT_NOTATION = "1d20";
const { notation: dice, ...others } = fieldsFor("POST /roll", "notation", "note", "secret");
const FIELDS: Record<string, Schema> = { notation: { ...dice, default: DEFAULT_NOTATION }, ...others };
const FACES: Schema = {
  type: "string",
  title: "Dice rolled by hand",
  description: "Each die in the order rolled, like 14 3 6.",
  advanced: true,
};

/** Any dice, into the log. */
export function AnyDice(): ComponentChildren {
  const { isGm, send } = useSession();
  const [made, setMade] = useState<Entry>();
  const [last, setLast] = useState<Fields>({});
  const roll = async ({ notation = DEFAULT_NOTATION, faces, ...rest }: Fields): Promise<unknown> => {
    const entry = await send("POST /roll", { ...rest, notation: `${notation}`, faces: facesOf(faces) });
    if (entry instanceof Problem) return entry;
    // The form goes back to these, so that a second tap can't roll a secret in the open.
    setLast({ ...rest, notation });
    return setMade(entry);
  };
  const fields = isGm ? { ...FIELDS, faces: FACES } : FIELDS;
  return (
    <>
      <Panel title="Any dice">
        <RequestForm verb="Roll the dice" class="" fields={fields} initial={last} submit={roll} />
      </Panel>
      {made && <LatestEntry key={made.id} made={made} />}
    </>
  );
}
