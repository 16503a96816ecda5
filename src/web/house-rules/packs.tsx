import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { HouseRules } from "../../engine/run/ruleset.ts";
import { listed } from "../../engine/words.ts";
import type { CheckedHouseRules } from "../../present/catalogue.ts";
import type { PackPreview, RulePack } from "../../rules/packs.ts";
import { FullRule } from "../activity/rule.tsx";
import { post } from "../api.ts";
import { Disclosure } from "../disclosure.tsx";
import { download } from "../download.ts";
import { ActionButton } from "../form/action-button.tsx";
import { describeValue } from "../form/describe.ts";
import { ProblemNote } from "../form/problem.tsx";
import { withKey } from "../form/values.ts";
import { ChooseFile } from "../form/widgets.tsx";
import { useAnswer } from "../hooks.ts";
import { stored } from "../store/stored.ts";
import { checkHouseRules, customActivities, type EditorContext } from "./context.ts";

interface OpenedPack {
  /** What adding it to these house rules does. */
  preview: PackPreview;
  /** What it holds. */
  contents: CheckedHouseRules;
}

async function openPack({ ruleset, value }: EditorContext, pack: unknown): Promise<OpenedPack> {
  const addTo = (houseRules: HouseRules): Promise<PackPreview> =>
    post(`/v1/rulesets/${ruleset.id}/packs`, { pack, houseRules });
  const [preview, alone] = await Promise.all([addTo(value), addTo({})]);
  return { preview, contents: await checkHouseRules(ruleset, alone.houseRules) };
}

/** The house rules without the pack's activities, and without each rule that still has the pack's value. */
function withoutPack({ ruleset, value }: EditorContext, pack: CheckedHouseRules): HouseRules {
  const rules = Object.entries(value).filter(([id, held]) => !dequal(held, pack.houseRules[id]));
  const kept = customActivities(ruleset, value).filter(({ id }) => !pack.activities.some((each) => each.id === id));
  return withKey(Object.fromEntries(rules), ruleset.customRule ?? "", kept.length > 0 ? kept : undefined);
}

interface Props {
  editor: EditorContext;
  /** A pack's file, or the title of one that comes with the rule set. */
  pack: unknown;
  onClose(change?: "added" | "removed"): void;
}

function Pack({ editor, pack, onClose }: Props): ComponentChildren {
  // The preview follows the house rules, so that adding never brings back an older set.
  const { answer, problem, stale } = useAnswer(JSON.stringify([pack, editor.value]), () => openPack(editor, pack));
  if (!answer || stale) return !stale && <ProblemNote problem={problem} />;
  const { preview, contents } = answer;
  const { ruleset, value } = editor;
  const rest = withoutPack(editor, contents);
  const save = async (houseRules: HouseRules, change: "added" | "removed"): Promise<void> => {
    await editor.saveAll(houseRules, `The pack ${preview.title} is ${change}.`);
    onClose(change);
  };
  const isWhole = dequal(preview.houseRules, value);
  return (
    <section class="notice stack tight" aria-label={preview.title}>
      <h3>{preview.title}</h3>
      {contents.activities.map((activity) => (
        <div key={activity.id}>
          <b>{activity.title}.</b> {activity.summary}
          <FullRule activity={activity} />
        </div>
      ))}
      {ruleset.houseRules.map(
        ({ id, title, schema }) =>
          id !== ruleset.customRule &&
          id in contents.houseRules && (
            <p key={id}>
              <b>{title}:</b> {describeValue(schema, contents.houseRules[id])}
            </p>
          ),
      )}
      {!isWhole && preview.replaces.length > 0 && (
        <p>
          <b>Adding it replaces {listed(preview.replaces)}.</b>
        </p>
      )}
      <div class="row">
        {!isWhole && (
          <ActionButton class="primary" work={() => save(preview.houseRules, "added")}>
            Add the pack
          </ActionButton>
        )}
        {!dequal(rest, value) && (
          <ActionButton class="danger" work={() => save(rest, "removed")}>
            Remove the pack
          </ActionButton>
        )}
        <button type="button" class="quiet" onClick={() => onClose()}>
          Close
        </button>
      </div>
    </section>
  );
}

/** Shows, adds and removes packs, and downloads these house rules as one. */
export function Packs({ editor, scope }: { editor: EditorContext; scope: string }): ComponentChildren {
  const { ruleset, value } = editor;
  // The files that were added are kept, so that they can be looked at and removed later.
  const files = stored<RulePack[]>(`packs:${scope}`, { empty: [], isValid: (all) => all.every(({ title }) => title) });
  const [pack, setPack] = useState<RulePack | string>();
  const [title, setTitle] = useState("");
  const close = (change?: "added" | "removed"): void => {
    if (change === "added" && typeof pack === "object") {
      files.update((all) => [...all.filter((other) => other.title !== pack.title), pack]);
    }
    setPack(undefined);
  };
  const open = async ([file]: [File, ...File[]]): Promise<void> =>
    setPack(await new Response(file).json().catch(() => ({})));
  const share = (): void => {
    const file: RulePack = {
      format: "interlude-pack",
      version: 1,
      ruleset: ruleset.id,
      title: title.trim() || "House rules",
      houseRules: value,
    };
    download(`${file.title}.json`, JSON.stringify(file, undefined, 2));
  };
  const known = [
    ...ruleset.packs.map((shipped) => ({ ...shipped, source: shipped.title })),
    ...files.get().map((file) => ({ ...file, source: file })),
  ];
  return (
    <section class="card stack" aria-label="Packs">
      <h2>Packs</h2>
      <p class="hint">A pack is a file of activities, tables and changed defaults, to share with other GMs.</p>
      {known.map((each) => (
        <div key={each.title} class="row spread">
          <p>
            <b>{each.title}.</b> {each.description}
          </p>
          <button type="button" onClick={() => setPack(each.source)}>
            Look at {each.title}
          </button>
        </div>
      ))}
      {pack !== undefined && <Pack editor={editor} pack={pack} onClose={close} />}
      <div class="row">
        <ChooseFile accept=".json" onFiles={open}>
          Open a pack
        </ChooseFile>
      </div>
      {Object.keys(value).length > 0 && (
        <Disclosure label="Share these rules as a pack">
          <label class="field">
            Name of the pack
            <input placeholder="House rules" value={title} onInput={(event) => setTitle(event.currentTarget.value)} />
          </label>
          <div class="row">
            <button type="button" onClick={share}>
              Download the pack
            </button>
          </div>
        </Disclosure>
      )}
    </section>
  );
}
