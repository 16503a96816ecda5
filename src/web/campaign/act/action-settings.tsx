import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Fields } from "../../../engine/run/activity.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import { Disclosure } from "../../disclosure.tsx";
import { SchemaForm } from "../../form/index.tsx";
import type { Schema } from "../../form/schema.ts";
import { NOTE } from "../fields.ts";
import { useSession } from "../session.ts";

export const FREE: Schema = {
  type: "boolean",
  title: "Free",
  description: "It takes no time, and can be done anywhere.",
};
const OPEN: Schema = { type: "boolean", title: "Let others join first" };
const ASK: Schema = { type: "boolean", title: "Ask the GM first", description: "They can grant a bonus or set a DC." };

interface ActionSettings {
  terms: Fields;
  fields: ComponentChildren;
  clear(): void;
}

/** What a campaign adds to an activity's own options. */
export function useActionSettings(activity: ActivityEntry, joinable: boolean): ActionSettings {
  const { isGm } = useSession();
  const [typed, setTyped] = useState<Fields>({});
  const first: Record<string, Schema> = joinable ? { open: OPEN } : {};
  const [label, own] = !isGm
    ? ["Add a note, or ask the GM", { ask: ASK }]
    : activity.gm
      ? ["Add a note", {}]
      : ["Add a note, or make it free", { free: FREE }];
  const tucked = { note: NOTE, ...own };
  const form = (properties: Record<string, Schema | undefined>): ComponentChildren => (
    <SchemaForm schema={{ properties } as Schema} root="" value={typed} onChange={setTyped} />
  );
  return {
    terms: Object.fromEntries(Object.keys({ ...first, ...tucked }).map((key) => [key, typed[key] || undefined])),
    fields: (
      <div class="stack tight">
        {joinable && form(first)}
        <Disclosure label={label}>{form(tucked)}</Disclosure>
      </div>
    ),
    clear: () => setTyped({}),
  };
}
