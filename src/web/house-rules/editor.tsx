import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isRecord } from "../../engine/records.ts";
import type { HouseRules } from "../../engine/run/ruleset.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { Problem } from "../api.ts";
import { ProblemNote } from "../form/problem.tsx";
import { type FormValues, withKey } from "../form/values.ts";
import { announce, useAction } from "../hooks.ts";
import { stored } from "../store/stored.ts";
import { Builder } from "./builder.tsx";
import { checkHouseRules, customActivities, type EditorContext, kindOf } from "./context.ts";
import { Defaults } from "./defaults.tsx";
import { Packs } from "./packs.tsx";
import { OwnActivities, Tables } from "./rule-lists.tsx";
import { TableEditor } from "./table-editor.tsx";

interface Props {
  ruleset: RulesetEntry;
  value: HouseRules;
  /** Gets the whole set, once the API has accepted it. A `Problem` that it throws is shown. */
  onSave(houseRules: HouseRules): unknown;
  /** Keeps one owner's unsaved work apart from another's, such as a campaign's id. */
  scope?: string;
  /** The steps to the page that is open. */
  at: readonly string[];
  /** The address of the page that these steps lead to. */
  addressOf(...steps: string[]): string;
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
  const added = custom.filter(({ id }) => !customActivities(ruleset, before).some((old) => old.id === id));
  return ruleset.activities.find(({ id }) => added.some((own) => own.id === id))?.title;
}

function draftKey(steps: readonly string[]): string {
  return steps.map(encodeURIComponent).join("/");
}

export function HouseRulesEditor(props: Props): ComponentChildren {
  const { ruleset, value, onSave, scope = ruleset.id, at, addressOf, linkTo, children } = props;
  const drafts = stored<FormValues>(`house-rule-drafts:${scope}`, { empty: {}, isValid: isRecord });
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
      const checked = await checkHouseRules(ruleset, withKey(value, rule.id, isDefault ? undefined : next));
      const replaced = newlyReplaced(ruleset, value, checked.activities);
      if (replaced && !confirm(`${ruleset.title} has its own ${replaced}. Replace it with yours?`)) {
        throw new Problem("Nothing was saved. To keep both, give your activity another title.");
      }
      await onSave(withKey(latest.current, rule.id, checked.houseRules[rule.id]));
      editor.offerUndo(done, (now) => now.save(rule, value[rule.id], "That was undone."));
    },
    async saveAll(houseRules, done) {
      await onSave(houseRules);
      editor.offerUndo(done, (now) => now.saveAll(value, "That was undone."));
    },
    offerUndo(done, undo) {
      setLast({ done, undo });
      announce(done);
    },
    go: (...steps) => location.assign(addressOf(...steps)),
    draftAt: (...steps) => drafts.get()[draftKey(steps)],
    setDraft: (steps, draft) => drafts.update((all) => withKey(all, draftKey(steps), draft)),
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
        <TableEditor key={page} editor={editor} rule={rule} />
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
                <button type="button" class="quiet" onClick={() => undoing.run(() => last.undo(editor))}>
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
