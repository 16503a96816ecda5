import type { ComponentChildren } from "preact";
import { counted } from "../../engine/words.ts";
import type { HouseRuleEntry } from "../../present/catalogue.ts";
import { customActivities, type EditorContext, kindOf, NEW, rowCount, shortTitle } from "./context.ts";
import { Mark } from "./defaults.tsx";

function Unsaved({ editor, steps }: { editor: EditorContext; steps: string[] }): ComponentChildren {
  return editor.draftAt(...steps) !== undefined && <span class="badge">Unsaved changes</span>;
}

function TableItem({ editor, rule }: { editor: EditorContext; rule: HouseRuleEntry }): ComponentChildren {
  const own = editor.value[rule.id];
  const name = shortTitle(rule);
  // Interlude wrote each marked table itself, because the original is lost or may not be reprinted.
  const standIn = !own && rule.mark;
  const rows = rowCount(own ?? rule.default);
  const state = rows > 0 ? `${own ? "Yours" : "The default"}, of ${counted(rows, "row")}.` : "None yet.";
  return (
    <li>
      <div>
        <b>{name}</b>
        <Mark rule={rule} /> <Unsaved editor={editor} steps={[rule.id]} />
        <p class="hint">
          {standIn
            ? "This table is Interlude's own. If you have one, from a book or of your making, paste it in."
            : state}
        </p>
      </div>
      <button
        type="button"
        class={standIn ? "primary" : undefined}
        aria-label={`${own ? "Edit" : "Paste yours"}: ${name}`}
        onClick={() => editor.go(rule.id)}
      >
        {own ? "Edit" : "Paste yours"}
      </button>
    </li>
  );
}

export function Tables({ editor }: { editor: EditorContext }): ComponentChildren {
  const tables = editor.ruleset.houseRules.filter((rule) => kindOf(rule) === "table");
  return (
    <section class="card stack">
      <h2>Tables</h2>
      <ul class="plain rule-list">
        {tables
          .toSorted((a, b) => b.mark.length - a.mark.length)
          .map((rule) => (
            <TableItem key={rule.id} editor={editor} rule={rule} />
          ))}
      </ul>
    </section>
  );
}

export function OwnActivities(props: { editor: EditorContext; linkTo?(id: string): string }): ComponentChildren {
  const { editor, linkTo } = props;
  const rule = editor.ruleset.houseRules.find((each) => kindOf(each) === "activities");
  if (!rule) return null;
  const all = customActivities(editor.ruleset, editor.value);
  return (
    <section class="card stack">
      <h2>Your activities</h2>
      {all.length === 0 && (
        <p class="hint">
          Anything else that characters do with their time: a job, a gamble, a long project. It gets odds, dice and a
          link like the rest.
        </p>
      )}
      {all.length > 0 && (
        <ul class="plain rule-list">
          {all.map(({ id, title, summary }) => (
            <li key={id}>
              <div>
                <b>{title}</b> <Unsaved editor={editor} steps={[rule.id, id]} />
                <p class="hint">
                  {summary}
                  {editor.ruleset.activities.some((builtIn) => builtIn.id === id) && " It replaces the built-in one."}
                </p>
              </div>
              {linkTo && (
                <a class="button quiet" href={linkTo(id)} aria-label={`Try: ${title}`}>
                  Try
                </a>
              )}
              <button type="button" aria-label={`Edit: ${title}`} onClick={() => editor.go(rule.id, id)}>
                Edit
              </button>
            </li>
          ))}
        </ul>
      )}
      <div class="row">
        <button type="button" onClick={() => editor.go(rule.id, NEW)}>
          {editor.draftAt(rule.id, NEW) ? "Go on with your draft" : "Build an activity"}
        </button>
      </div>
    </section>
  );
}
