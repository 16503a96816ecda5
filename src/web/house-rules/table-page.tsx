import type { ComponentChildren } from "preact";
import type { HouseRuleEntry } from "../../http/catalogue.ts";
import { SchemaField } from "../form/index.tsx";
import type { Schema } from "../form/schema.ts";
import { pruned } from "../values.ts";
import { CONTROLS, dressed } from "./controls.tsx";
import { reworded } from "./describe.ts";
import { type Desk, nameOf, pathOf } from "./desk.ts";
import { Page, useFinish } from "./page.tsx";
import { TablePageContext } from "./paste.tsx";

export function TablePage({ desk, rule }: { desk: Desk; rule: HouseRuleEntry }): ComponentChildren {
  const steps = [rule.id];
  const { finish, problem, clear } = useFinish(desk, rule, steps);
  const value = desk.drafts[rule.id] ?? desk.value[rule.id] ?? rule.default;
  const [name, schema] = [nameOf(rule), rule.schema as Schema];
  const save = (): void => {
    if (rule.id in desk.drafts) desk.setDraft(steps, pruned(value));
    finish(pruned(value), `Saved: ${name}.`);
  };
  const change = (next: unknown): void => {
    desk.setDraft(steps, next);
    clear();
  };
  return (
    <Page
      desk={desk}
      steps={steps}
      title={name}
      onSave={save}
      problem={problem && reworded(problem, pathOf(rule), schema, "Row")}
      remove={
        rule.id in desk.value && {
          label: rule.mark ? "Reset to default" : "Remove",
          run: () => finish(undefined, `${rule.mark ? "Back to the default" : "Removed"}: ${name}.`),
        }
      }
    >
      <TablePageContext.Provider value={desk.ruleset.id}>
        <SchemaField
          schema={dressed(schema)}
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
