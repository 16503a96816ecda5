import type { ComponentChildren } from "preact";
import { isRecord } from "../../engine/records.ts";
import type { HouseRules, SheetInput } from "../../engine/run/ruleset.ts";
import { amountHeld, amountsOf, fieldOf, maxHeld } from "../../engine/sheet/amounts.ts";
import type { Character, Project } from "../../engine/sheet/character.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import { signed } from "../../engine/words.ts";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { describeValue } from "../form/describe.ts";
import { labelOf, shownFields } from "../form/field.tsx";
import { fieldsOf, type Schema, valueSchemaOf } from "../form/schema.ts";
import { sheetDefaultsUnder } from "../house-rules/applied.ts";
import { moneyInWords } from "../words.tsx";

export function Projects({ projects }: { projects: readonly Project[] }): ComponentChildren {
  return projects.map(({ name, progress, goal }) => (
    <label key={name} class="project">
      <span>{name}</span>
      <span class="hint">
        {progress} of {goal}
      </span>
      <progress value={progress} max={goal || 1} />
    </label>
  ));
}

function isBlank(schema: Schema, value: unknown): boolean {
  if (typeof value === "object" && value) return Object.values(value).every((inner) => !inner && !schema.propertyNames);
  return !value && !schema.default;
}

/** An entry's fields besides its name, such as "friend" or "loyalty 2". */
function describeEntry(schema: Schema, entry: SheetInput): string {
  const said = fieldsOf(schema).flatMap(([key, field]) => {
    const value = entry[key];
    if (key === "name" || key === "quantity" || value === undefined || value === false) return [];
    const label = labelOf(key, field).toLowerCase();
    if (field.control === "money") return [moneyInWords(value)];
    if (Array.isArray(value)) return value.map((inner) => inner.name ?? inner);
    return [value === true ? label : typeof value === "number" ? `${label} ${value}` : `${value}`];
  });
  return said.join(", ");
}

function Value({ schema, value }: { schema: Schema; value: unknown }): ComponentChildren {
  if (Array.isArray(value) && isRecord(value[0])) {
    return value.map((entry, at) => (
      <p key={at}>
        {entry.quantity > 1 && `${entry.quantity} × `}
        {entry.name} <span class="hint">{describeEntry(schema.items ?? {}, entry)}</span>
      </p>
    ));
  }
  if (!isRecord(value) || schema.properties) return describeValue(schema, value);
  return Object.entries(value)
    .map(([name, inner]) => `${name}\u00a0${describeValue(valueSchemaOf(schema), inner)}`)
    .join(", ");
}

function Figures({ figures, class: kind }: { figures: [string, unknown][]; class: string }): ComponentChildren {
  return (
    <dl class={`figures ${kind}`}>
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt class="eyebrow">{label}</dt>
          <dd>{`${value}`}</dd>
        </div>
      ))}
    </dl>
  );
}

interface Props {
  ruleset: RulesetEntry;
  sheet: Character;
  houseRules: HouseRules;
}

/** Everything on a sheet but its name, which the caller's heading gives. */
export function SheetView({ ruleset, sheet, houseRules }: Props): ComponentChildren {
  const values: SheetInput = { ...sheetDefaultsUnder(ruleset, houseRules), ...sheet };
  const amounts = amountsOf(ruleset, houseRules).filter(({ form }) => form !== "token" && form !== "worth");
  const shownApart = ["name", "level", "projects", ...amounts.map(fieldOf)];
  const fields = shownFields(ruleset.character, (key) => shownApart.includes(key));
  const [abilitiesKey = "", abilities] = fields.find(([, field]) => field.properties?.dex) ?? [];
  const isModifier = (abilities?.properties?.dex?.minimum ?? 0) < 0;
  const scores = Object.entries(values[abilitiesKey] ?? {});
  const rest = fields.filter(([key, field]) => key !== abilitiesKey && !isBlank(field, values[key]));
  return (
    <div class="stack sheet">
      <Figures
        class="vitals"
        figures={[
          ["Level", sheet.level],
          ...amounts.flatMap((amount): [string, unknown][] => {
            const held = amountHeld(sheet, amount);
            if (amount.form === "purse" || (amount.form === "pool" && held === 0 && maxHeld(sheet, amount) === 0))
              return [];
            return [[amount.title, amount.form === "pool" ? `${held}/${maxHeld(sheet, amount)}` : held]];
          }),
          ["Purse", formatMoney(worth(sheet.coins))],
        ]}
      />
      <Figures
        class="scores"
        figures={scores.map(([key, score]) => [key, isModifier ? signed(Number(score)) : score])}
      />
      <Projects projects={sheet.projects} />
      {rest.length > 0 && (
        <dl class="facts">
          {rest.map(([key, field]) => (
            <div key={key}>
              <dt>{labelOf(key, field)}</dt>
              <dd>
                <Value schema={field} value={values[key] ?? field.default} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}
