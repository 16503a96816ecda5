import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { isRecord } from "../../engine/records.ts";
import { counted } from "../../engine/words.ts";
import type { HouseRuleEntry } from "../../present/catalogue.ts";
import { isAt, pathTo } from "../form/context.ts";
import { SchemaField } from "../form/index.tsx";
import { Select } from "../form/widgets.tsx";
import { withoutBlanks } from "../values.ts";
import { type EditorContext, nameOf, pathOf, rowCount } from "./context.ts";
import { CONTROLS, withEditorHints } from "./controls.tsx";
import { withFieldLabel } from "./describe.ts";
import { Page, useSaveAndClose } from "./page.tsx";
import { TablePageContext } from "./paste.tsx";

export function TablePage({ editor, rule }: { editor: EditorContext; rule: HouseRuleEntry }): ComponentChildren {
  const steps = [rule.id];
  const { finish, problem, clear } = useSaveAndClose(editor, rule, steps);
  const value = editor.drafts[rule.id] ?? editor.value[rule.id] ?? rule.default;
  const [name, schema] = [nameOf(rule), withEditorHints(rule.schema)];
  const hasDefault = rule.mark !== "" || rowCount(rule.default) > 0;
  // A rule that holds several tables shows one at a time.
  const { properties: tables, ...rest } = schema;
  const held = isRecord(value) ? value : {};
  const keys = Object.keys(tables ?? {});
  const [picked, setPicked] = useState(keys.find((key) => key in held) ?? keys[0]);
  const shown = keys.find((key) => isAt(problem, pathTo(pathOf(rule), key))) ?? picked ?? "";
  const pick = (key: string): void => {
    setPicked(key);
    clear();
  };
  const labels = keys.map((key): [string, string] => [
    key,
    `${tables?.[key]?.title} (${counted(rowCount(held[key]), "row")})`,
  ]);
  const save = (): void => {
    if (rule.id in editor.drafts) editor.setDraft(steps, withoutBlanks(value));
    finish(withoutBlanks(value), `Saved: ${name}.`);
  };
  const change = (next: unknown): void => {
    editor.setDraft(steps, next);
    clear();
  };
  return (
    <Page
      editor={editor}
      steps={steps}
      title={name}
      onSave={save}
      problem={problem && withFieldLabel(problem, pathOf(rule), schema, "Row")}
      remove={
        rule.id in editor.value && {
          label: hasDefault ? "Reset to default" : "Remove",
          run: () => finish(undefined, `${hasDefault ? "Back to the default" : "Removed"}: ${name}.`),
        }
      }
    >
      {tables && <Select label="Where" options={labels} value={shown} onChange={pick} hint={rest.description} />}
      <TablePageContext.Provider value={editor.ruleset.id}>
        <SchemaField
          schema={tables ? { ...rest, description: undefined, properties: { [shown]: { ...tables[shown] } } } : schema}
          label={name}
          path={pathOf(rule)}
          value={value}
          onChange={change}
          problem={problem}
          controls={CONTROLS}
          required
          unlabelled
        />
      </TablePageContext.Provider>
    </Page>
  );
}
