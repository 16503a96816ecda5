import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { isRecord } from "../../engine/records.ts";
import { counted } from "../../engine/words.ts";
import type { HouseRuleEntry } from "../../present/catalogue.ts";
import { isAt, pathTo } from "../form/context.ts";
import { withFieldLabel } from "../form/describe.ts";
import { SchemaField } from "../form/index.tsx";
import { withoutBlanks } from "../form/values.ts";
import { Select } from "../form/widgets.tsx";
import { useSubmit } from "../hooks.ts";
import { type EditorContext, pathOf, rowCount, shortTitle } from "./context.ts";
import { CONTROLS, withEditorHints } from "./controls.tsx";
import { closePage, DraftPage } from "./draft-page.tsx";
import { TableEditorContext } from "./paste.tsx";

export function TableEditor({ editor, rule }: { editor: EditorContext; rule: HouseRuleEntry }): ComponentChildren {
  const steps = [rule.id];
  const draft = editor.draftAt(rule.id);
  const value = draft ?? editor.value[rule.id] ?? rule.default;
  const [name, schema] = [shortTitle(rule), withEditorHints(rule.schema)];
  const { form, problem, clear } = useSubmit(async () => {
    if (draft !== undefined) editor.setDraft(steps, withoutBlanks(draft));
    await editor.save(rule, withoutBlanks(value), `Saved: ${name}.`);
    closePage(editor, steps);
  });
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
  const reset = {
    label: hasDefault ? "Reset to default" : "Remove",
    work: () => editor.save(rule, undefined, `${hasDefault ? "Back to the default" : "Removed"}: ${name}.`),
  };
  const change = (next: unknown): void => {
    editor.setDraft(steps, next);
    clear();
  };
  return (
    <DraftPage
      editor={editor}
      steps={steps}
      title={name}
      form={form}
      problem={problem && withFieldLabel(problem, pathOf(rule), schema, "Row")}
      remove={rule.id in editor.value ? reset : undefined}
    >
      {tables && <Select label="Where" options={labels} value={shown} onChange={pick} hint={rest.description} />}
      <TableEditorContext.Provider value={editor.ruleset.id}>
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
      </TableEditorContext.Provider>
    </DraftPage>
  );
}
