import { dequal } from "dequal/lite";
import type { HouseRules } from "../../engine/run/ruleset.ts";
import { Packs } from "./packs.tsx";
import "./house-rules.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isRecord } from "../../engine/records.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { Problem } from "../api.ts";
import { ProblemNote } from "../form/problem.tsx";
import { announce, useAction } from "../hooks.ts";
import { stored } from "../store/stored.ts";
import { withKey } from "../values.ts";
import { Builder } from "./builder.tsx";
import { check, type EditorContext, kindOf } from "./context.ts";
import { Defaults } from "./defaults.tsx";
import { OwnActivities, Tables } from "./rule-lists.tsx";
import { TablePage } from "./table-page.tsx";

interface Props {
  ruleset: RulesetEntry;
  value: HouseRules;
  /** Gets the whole set, once the API has accepted it. A `Problem` that it gives back is shown. */
  onSave(houseRules: HouseRules): unknown;
  /** Keeps one owner's unsaved work apart from another's, such as a campaign's id. */
  scope?: string;
  /** The open page, as steps fit for a URL. */
  at: readonly string[];
  onGo(steps: string[]): void;
  /** Where a saved activity can be rolled. */
  linkTo?(activity: string): string;
  /** A line on where these rules hold. */
  children: ComponentChildren;
}

/** The title of a built-in activity that one of these custom ones replaces, and that none did before. */
function newlyReplaced(
  ruleset: RulesetEntry,
  before: HouseRules,
  custom: readonly ActivityEntry[],
): string | undefined {
  const saved = before[ruleset.customRule ?? ""];
  const added = custom.filter(({ id }) => !(Array.isArray(saved) && saved.some((old) => old.id === id)));
  return ruleset.activities.find(({ id }) => added.some((own) => own.id === id))?.title;
}

export function HouseRulesEditor(props: Props): ComponentChildren {
  const { ruleset, value, onSave, scope = ruleset.id, at, onGo, linkTo, children } = props;
  const drafts = stored<Fields>(`house-rule-drafts:${scope}`, { empty: {}, isValid: isRecord });
  const [last, setLast] = useState<{ done: string; undo(editor: EditorContext): unknown }>();
  const undoing = useAction();
  // Another rule may be saved while one is being checked.
  const latest = useRef(value);
  latest.current = value;

  const editor: EditorContext = {
    ruleset,
    value,
    async save(rule, next, done) {
      const isDefault = dequal(next, rule.default);
      const checked = await check(ruleset, withKey(value, rule.id, isDefault ? undefined : next));
      if (checked instanceof Problem) return checked;
      const replaced = newlyReplaced(ruleset, value, checked.activities);
      if (replaced && !confirm(`${ruleset.title} has its own ${replaced}. Replace it with yours?`)) {
        return new Problem(`Nothing was saved. To keep both, give your activity another title.`);
      }
      const outcome = await onSave(withKey(latest.current, rule.id, checked.houseRules[rule.id]));
      if (outcome instanceof Problem) return outcome;
      editor.offerUndo(done, (now) => now.save(rule, value[rule.id], "That was undone."));
      return undefined;
    },
    async saveAll(houseRules, done) {
      const outcome = await onSave(houseRules);
      if (outcome instanceof Problem) return outcome;
      editor.offerUndo(done, (now) => now.saveAll(value, "That was undone."));
      return undefined;
    },
    offerUndo(done, undo) {
      setLast({ done, undo });
      announce(done);
    },
    go: (...steps) => onGo(steps),
    drafts: drafts.get(),
    setDraft: (steps, draft) => drafts.update((all) => withKey(all, steps.join("/"), draft)),
  };

  const box = useRef<HTMLDivElement>(null);
  const page = at.join("/");
  const shown = useRef(page);
  useEffect(() => {
    if (shown.current === page) return;
    shown.current = page;
    if (page) setLast(undefined);
    box.current?.focus({ preventScroll: true });
    box.current?.scrollIntoView({ block: "start" });
  }, [page]);

  const rule = ruleset.houseRules.find(({ id }) => id === at[0]);
  const kind = rule && kindOf(rule);
  return (
    <div ref={box} class="house-rules stack" tabIndex={-1}>
      {rule && kind === "table" ? (
        <TablePage key={page} editor={editor} rule={rule} />
      ) : rule && kind === "activities" && at[1] ? (
        <Builder key={page} editor={editor} rule={rule} step={at[1]} />
      ) : (
        <>
          <div class="columns">
            <div class="rule-lists stack">
              <Tables editor={editor} />
              <OwnActivities editor={editor} linkTo={linkTo} />
              <Packs editor={editor} scope={scope} />
              <p class="hint">{children}</p>
            </div>
            <Defaults editor={editor} first={rule?.id} />
          </div>
          {last && (
            <div class="saved notice row spread">
              <span>{last.done}</span>
              <span>
                <button type="button" class="quiet" onClick={() => undoing.run(async () => last.undo(editor))}>
                  Undo
                </button>
                <button type="button" class="quiet" aria-label="Dismiss" onClick={() => setLast(undefined)}>
                  ×
                </button>
              </span>
              <ProblemNote problem={undoing.problem} />
            </div>
          )}
        </>
      )}
    </div>
  );
}
