import type { ComponentChildren } from "preact";
import type { Options } from "../../engine/run/activity.ts";
import type { Odds } from "../../engine/run/odds.ts";
import type { HouseRuleEntry } from "../../present/catalogue.ts";
import { OddsChart } from "../activity/odds.tsx";
import { asProblem, Problem, post } from "../api.ts";
import { pathTo } from "../form/context.ts";
import { describeValue, withFieldLabel } from "../form/describe.ts";
import type { FormValues } from "../form/values.ts";
import { TYPING_DELAY_MS, useAnswer } from "../hooks.ts";
import { checkHouseRules, customActivities, type EditorContext, pathOf } from "./context.ts";

const SAMPLE_FUNDS = 2_000_000;

interface Props {
  editor: EditorContext;
  rule: HouseRuleEntry;
  definition: FormValues;
}

interface PreviewData {
  rules: readonly string[];
  /** The values that its odds assume. */
  inputs?: Options;
  odds: Odds | Problem;
}

async function fetchPreview({ editor: { ruleset, value }, rule, definition }: Props): Promise<PreviewData> {
  const checked = await checkHouseRules(ruleset, { [rule.id]: [definition] });
  const { id = "", rules = [], example } = checked.activities[0] ?? {};
  // The requirements are dropped and the sample character is made rich, so that any activity has odds to show.
  const open = customActivities(ruleset, checked.houseRules).map(({ requires: _, uses: __, ...rest }) => rest);
  const character = { ...ruleset.sample[0], coins: { gp: SAMPLE_FUNDS } };
  const request = { character, options: example, houseRules: { ...value, [rule.id]: open } };
  return {
    rules,
    inputs: example,
    odds: await post<Odds>(`/v1/${ruleset.id}/${encodeURIComponent(id)}/odds`, request).catch(asProblem),
  };
}

/** The activity as players will read it, and its odds, following the form. */
export function ActivityPreview(props: Props): ComponentChildren {
  const { editor, rule, definition } = props;
  const { answer, problem, stale } = useAnswer(
    definition.title ? JSON.stringify(definition) : undefined,
    () => fetchPreview(props),
    TYPING_DELAY_MS,
  );
  const schema = rule.schema.items ?? {};
  const unready = (refusal: Problem): ComponentChildren => (
    <p>{withFieldLabel(refusal, pathTo(pathOf(rule), 0), schema, "The activity").detail}</p>
  );
  return (
    <section class="notice stack trial" aria-label="How it plays">
      <h3>How it plays</h3>
      {!answer && !problem && <p class="hint">Give it a title, and its rule and odds appear here.</p>}
      {problem && unready(problem)}
      {answer && (
        <>
          {answer.rules.map((paragraph, at) => (
            <p key={at}>{paragraph}</p>
          ))}
          {answer.odds instanceof Problem ? (
            unready(answer.odds)
          ) : (
            <div class="odds stack tight" aria-busy={stale}>
              <h4 class="eyebrow">{`Odds for ${editor.ruleset.sample[0]?.name}`}</h4>
              <OddsChart odds={answer.odds} />
              {Object.keys(answer.inputs ?? {}).length > 0 && (
                <p class="hint">
                  With {describeValue({}, answer.inputs)}. Give an input a default to try another value.
                </p>
              )}
              {(definition.requires || definition.uses) && (
                <p class="hint">These odds ignore what it requires and uses up.</p>
              )}
            </div>
          )}
        </>
      )}
    </section>
  );
}
