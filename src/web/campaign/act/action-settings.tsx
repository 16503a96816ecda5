import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Fields } from "../../../engine/run/activity.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import { Disclosure } from "../../disclosure.tsx";
import { SchemaForm } from "../../form/index.tsx";
import type { Schema } from "../../form/schema.ts";
import { fieldsFor } from "../fields.ts";
import { useSession } from "../session.ts";

const { free, open, ask, note } = fieldsFor("POST /actions", "free", "open", "ask", "note");

interface ActionSettings {
  terms: Fields;
  fields: ComponentChildren;
  clear(): void;
}

/** What a campaign adds to an activity's own options. */
export function useActionSettings(activity: ActivityEntry, joinable: boolean): ActionSettings {
  const { isGm } = useSession();
  const [typed, setTyped] = useState<Fields>({});
  const first: Record<string, Schema | undefined> = joinable ? { open } : {};
  const [label, own] = !isGm
    ? ["Add a note, or ask the GM", { ask }]
    : activity.gm
      ? ["Add a note", {}]
      : ["Add a note, or make it free", { free }];
  const tucked = { note, ...own };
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
