import type { ComponentChildren } from "preact";
import { address } from "../shell/route.ts";
import type { ViewProps } from "../shell/views.ts";
import { houseRulesOf } from "../store/settings.ts";
import { HouseRulesEditor } from "./editor.tsx";

/** The house rules that this browser sends with its rolls. */
export function HouseRulesView({ ruleset, path }: ViewProps): ComponentChildren {
  const kept = houseRulesOf(ruleset.id);
  return (
    <HouseRulesEditor
      ruleset={ruleset}
      value={kept.get()}
      onSave={(houseRules) => kept.update(() => houseRules)}
      at={path}
      addressOf={(...steps) => address("house-rules", ...steps)}
      linkTo={(id) => address("roll", id)}
    >
      These house rules apply to Roll and Travel, and a campaign has its own. They are saved in this browser only, so{" "}
      <a href="#/backup">download a backup</a>.
    </HouseRulesEditor>
  );
}
