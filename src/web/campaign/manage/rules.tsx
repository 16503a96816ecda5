import type { ComponentChildren } from "preact";
import { isRecord } from "../../../engine/records.ts";
import type { HouseRules } from "../../../engine/run/ruleset.ts";
import { ActionButton } from "../../form/action-button.tsx";
import { describeValue } from "../../form/describe.ts";
import { changedFields } from "../../form/values.ts";
import { HouseRulesEditor } from "../../house-rules/editor.tsx";
import { houseRulesOf } from "../../store/settings.ts";
import { Panel } from "../components/panel.tsx";
import { type PageProps, useBoard } from "../context.ts";

function RulesInForce(): ComponentChildren {
  const { ruleset, settings } = useBoard();
  const changed = ruleset.houseRules.filter(({ id }) => id in settings.houseRules);
  return (
    <Panel
      title="House rules"
      class="narrow"
      hint="The GM's own tables, and the details of their own activities, are not shown here."
    >
      {changed.length === 0 && <p>No default has been changed.</p>}
      {changed.map(({ id, title, schema }) => (
        <p key={id}>
          <b>{title}:</b> {describeValue(schema, settings.houseRules[id])}
        </p>
      ))}
    </Panel>
  );
}

export function RulesPage({ at }: PageProps): ComponentChildren {
  const { campaign, ruleset, settings, isGm, send, to } = useBoard();
  const own = houseRulesOf(ruleset.id).get();
  if (!isGm) return <RulesInForce />;
  const save = (next: HouseRules): unknown => {
    // A rule with parts, such as the encounter tables, is changed part by part, so a part that is gone is sent as null.
    const houseRules = Object.fromEntries(
      Object.entries(changedFields(settings.houseRules, next)).map(([id, value]) => {
        const before = settings.houseRules[id];
        return [id, isRecord(before) && isRecord(value) ? { ...changedFields(before, value), ...value } : value];
      }),
    );
    return Object.keys(houseRules).length > 0 && send("PATCH /settings", { houseRules });
  };
  const withOwn = { ...settings.houseRules, ...own };
  return (
    <>
      {at.length === 0 && Object.keys(changedFields(settings.houseRules, withOwn)).length > 0 && (
        <div class="notice row spread">
          This browser keeps house rules of its own, for Roll and Travel.
          <ActionButton
            confirm="Where the campaign has set the same rule, this browser's replaces it."
            work={() => save(withOwn)}
          >
            Copy them here
          </ActionButton>
        </div>
      )}
      <HouseRulesEditor
        ruleset={ruleset}
        value={settings.houseRules}
        onSave={save}
        scope={campaign.id}
        at={at}
        addressOf={(...steps) => to("rules", ...steps)}
      >
        These rules apply to everyone in {campaign.name}.
      </HouseRulesEditor>
    </>
  );
}
