import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Fields } from "../../engine/run/activity.ts";
import { type FieldProps, pathTo } from "../form/context.ts";
import { FieldList, labelOf } from "../form/field.tsx";
import { Group } from "../form/labelled.tsx";
import { fieldsOf, type Schema } from "../form/schema.ts";

const STARTS: Record<string, unknown> = { boolean: true, array: [undefined] };

/** An object of many fields, most of them empty. An advanced one shows once it is filled in or asked for. */
export function SparseInput(props: FieldProps<Fields>): ComponentChildren {
  const { schema, label, path, required, onChange } = props;
  const value = props.value ?? {};
  const box = useRef<HTMLDivElement>(null);
  const [asked, setAsked] = useState<string[]>([]);
  const [offering, setOffering] = useState(false);
  const fields = fieldsOf(schema);
  const isShown = ([key, field]: [string, Schema]): boolean =>
    !field.advanced || (value[key] ?? field.default) !== field.default || asked.includes(key);
  const shown = fields
    .filter(isShown)
    .map(([key, field]): [string, Schema] => [
      key,
      { ...field, advanced: false, ...(field.type === "boolean" && { default: false }) },
    ]);
  const rest = fields.filter((entry) => !isShown(entry));
  const offer = shown.length > 0 ? "More" : "Choose";

  const change = (next: Fields): void => {
    // A field must not vanish as it is emptied to be typed anew.
    setAsked([...new Set([...asked, ...Object.keys(value), ...Object.keys(next)])]);
    onChange(required || Object.keys(next).length > 0 ? next : undefined);
  };
  const ask = (key: string, { type = "" }: Schema): void => {
    if (STARTS[type]) change({ ...value, [key]: STARTS[type] });
    else setAsked([...asked, key]);
    setOffering(false);
    setTimeout(() => box.current?.querySelector<HTMLElement>(`[name^="${pathTo(path, key)}"]`)?.focus(), 50);
  };
  return (
    <Group {...props} steps={shown.map(([key]) => key)}>
      <div ref={box} class="stack tight">
        <FieldList {...props} schema={{ ...schema, properties: Object.fromEntries(shown) }} onChange={change} />
        {rest.length > 0 && (
          <div class="offers chips">
            <button
              type="button"
              class="quiet"
              aria-label={`${offer} for ${label}`}
              aria-expanded={offering}
              onClick={() => setOffering(!offering)}
            >
              {offer}
              {offering ? ":" : "…"}
            </button>
            {offering &&
              rest.map(([key, field]) => (
                <button key={key} type="button" onClick={() => ask(key, field)}>
                  {labelOf(key, field)}
                </button>
              ))}
          </div>
        )}
      </div>
    </Group>
  );
}
