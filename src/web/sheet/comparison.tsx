import { dequal } from "dequal/lite";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import "./sheet.css";
import type { ComponentChildren } from "preact";
import type { Fields } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { Purse } from "../../engine/sheet/money.ts";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { labelOf } from "../form/field.tsx";
import { fieldsOf, type Schema } from "../form/schema.ts";
import { describe } from "../house-rules/describe.ts";

type Difference = [label: string, here: string, inFile: string];

/** The entries of a list that the other list lacks. */
function onlyIn(schema: Schema, list: unknown, other: unknown): string {
  const others = (other ?? []) as unknown[];
  return ((list ?? []) as unknown[])
    .filter((entry) => !others.some((each) => dequal(each, entry)))
    .map((entry) => describe(schema.items ?? {}, entry))
    .join("; ");
}

function differences(schema: Schema, here: Fields = {}, inFile: Fields = {}, prefix = ""): Difference[] {
  return fieldsOf(schema).flatMap(([key, field]): Difference[] => {
    const [mine, theirs, label] = [here[key], inFile[key], prefix + labelOf(key, field)];
    if (dequal(mine, theirs)) return [];
    if (key === "coins") return [["Purse", formatMoney(worth(mine as Purse)), formatMoney(worth(theirs as Purse))]];
    if (field.properties) return differences(field, mine as Fields, theirs as Fields, `${label}: `);
    if (field.type === "array") return [[label, onlyIn(field, mine, theirs), onlyIn(field, theirs, mine)]];
    return [[label, describe(field, mine), describe(field, theirs)]];
  });
}

interface Props {
  ruleset: RulesetEntry;
  here: Character;
  inFile: Character;
}

/** Shows how a file differs from a sheet, and explains the two ways to import it. */
export function SheetComparison({ ruleset, here, inFile }: Props): ComponentChildren {
  const rows = differences(ruleset.character as Schema, { ...here }, { ...inFile }).filter(([, a, b]) => a !== b);
  if (rows.length === 0) return <p>The file is the same as the sheet.</p>;
  return (
    <>
      <table class="comparison" aria-label="Differences">
        <thead>
          <tr>
            <td />
            <th scope="col">Here</th>
            <th scope="col">In the file</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([label, mine, theirs]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td>{mine || "—"}</td>
              <td>{theirs || "—"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        <b>Replace</b> takes everything from the file. <b>Update</b> takes what has changed in the file, and keeps the
        XP and items gained here, with the coins, contacts and projects.
      </p>
    </>
  );
}

export type ImportMode = "Replace" | "Update";

/** The recommended mode comes first. Only Interlude's own files hold everything that happened in downtime. */
export function importModesFor(format: string): ImportMode[] {
  return format === "interlude" ? ["Replace", "Update"] : ["Update", "Replace"];
}
