import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Answers, Ask, Step, Value } from "../../../campaign/menu/contract.ts";
import { OddsChart } from "../../activity/odds.tsx";
import { Rule } from "../../activity/rule.tsx";
import { Problem } from "../../api.ts";
import { SchemaField } from "../../form/index.tsx";
import { ProblemNote } from "../../form/problem.tsx";
import type { Schema } from "../../form/schema.ts";
import { ignoreSecondClick, useAction, useAnswer } from "../../hooks.ts";
import { Loading } from "../../shell/lazy.tsx";
import { useDraftFor } from "../../store/drafts.ts";
import { withoutBlanks } from "../../values.ts";
import { isUnanswered, RETRY_WINDOW_MS } from "../connection/client.ts";
import { type PageProps, useBoard } from "../context.ts";
import { INPUTS } from "../inputs.build.ts";
import { AskField, CHOICES_SHOWN } from "./ask.tsx";
import { showResult } from "./offers.tsx";

const STEP_DELAY_MS = 200;

interface Draft {
  answers: Answers;
  /** These answers were sent, and no reply has come. Sent again with the same seal, they count only once. */
  sent?: { at: number; seal?: string };
}

/** Every question that the steps so far have named, in order. A step leaves out those that are answered. */
function useQuestions(steps: readonly (Step | undefined)[]): { needed: Ask[]; optional: Ask[] } {
  const { needed, optional } = useRef({ needed: new Map<string, Ask>(), optional: new Map<string, Ask>() }).current;
  for (const step of steps) {
    for (const ask of step?.offer.asks ?? []) if (!ask.later || !needed.has(ask.field)) needed.set(ask.field, ask);
    for (const ask of step?.extras ?? []) optional.set(ask.field, ask);
  }
  return { needed: [...needed.values()], optional: [...optional.values()].filter(({ field }) => !needed.has(field)) };
}

/** Asks an offer's questions, shows what it would do, and does it. Any offer of the menu works here. */
function OfferForm({ id, blank }: { id: string; blank: Step }): ComponentChildren {
  const board = useBoard();
  const { campaign, activities, version, send, to } = board;
  const { offer } = blank;
  const [kept, setDraft] = useDraftFor<Draft>(campaign.id, `offer:${offer.name}`, `${campaign.you.id} ${id}`);
  const draft = kept?.sent && Date.now() - kept.sent.at > RETRY_WINDOW_MS ? undefined : kept;
  const answers = withoutBlanks(draft?.answers ?? {});
  const askStep = (): Promise<Step | Problem> => send("POST /menu/step", { offer: id, answers, limit: CHOICES_SHOWN });
  // The preview follows the campaign, but not while the answers are being sent, which often ends the offer.
  const asked = useRef<string>(undefined);
  if (!draft?.sent) asked.current = draft && JSON.stringify([answers, version]);
  const { answer, problem: failure, stale } = useAnswer(asked.current, askStep, STEP_DELAY_MS);
  const step = asked.current === undefined ? blank : answer;
  const { needed, optional } = useQuestions([blank, step]);
  const { run, busy, problem, clear } = useAction();

  const change = (field: string, value: Value | undefined, isPicked: boolean): void => {
    // Another choice, such as another party, starts the rest of the form afresh.
    const at = needed.findIndex((ask) => ask.field === field);
    const startsAfresh = isPicked && needed[at]?.kind === "one" && field in answers;
    const stays = (key: string): boolean =>
      key !== field && (!startsAfresh || needed.slice(0, at).some((ask) => ask.field === key));
    const others = Object.entries(draft?.answers ?? {}).filter(([key]) => stays(key));
    setDraft({ answers: Object.fromEntries(value === undefined ? others : [...others, [field, value]]) });
    clear();
  };

  const take = async (): Promise<unknown> => {
    let { sent } = draft ?? {};
    if (!sent) {
      const latest = draft && (stale || !step) ? await askStep() : (step ?? blank);
      if (latest instanceof Problem) return latest;
      const { question, preview } = latest;
      if (latest.problem || !preview)
        return new Problem(latest.problem ?? `${question?.title} is needed.`, question?.field);
      sent = { at: Date.now(), seal: preview.seal };
    }
    setDraft({ answers, sent });
    const taken = await send("POST /menu/take", { offer: id, answers, seal: sent.seal });
    if (taken instanceof Problem) {
      if (!isUnanswered(taken)) setDraft({ answers });
      return taken;
    }
    showResult(board, taken);
    return setDraft(undefined);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    run(take);
  };

  const foreseen = draft && !stale && step?.problem ? new Problem(step.problem, step.question?.field) : undefined;
  const fault = problem ?? foreseen ?? failure;
  const faultyField = [...needed, ...optional].find(({ field }) => field === fault?.field)?.field;
  // Chat asks for one line of an optional list, such as loot. Here there is room for the whole list.
  const wholeListOf = (ask: Ask): Schema | undefined => {
    const [list = "", line] = ask.field.split(".");
    const isOptionalList = line === "0" && !needed.some(({ field }) => field.startsWith(`${list}.`));
    return isOptionalList ? INPUTS[`${offer.method} ${offer.path}`]?.properties[list] : undefined;
  };
  const fieldFor = (ask: Ask): ComponentChildren => {
    const isNeeded = needed.includes(ask);
    if (ask.later && !(ask.field in answers) && ask.kind === "one") return null;
    const [list = ""] = ask.field.split(".");
    const schema = wholeListOf(ask);
    if (schema) {
      return (
        optional.find(({ field }) => field.startsWith(`${list}.`)) === ask && (
          <SchemaField
            key={list}
            schema={schema}
            label={schema.title ?? ask.title}
            path={list}
            value={draft?.answers[list]}
            onChange={(rows) => change(list, Array.isArray(rows) && rows.length > 0 ? rows : undefined, false)}
            party={board.active.map(({ character }) => character)}
          />
        )
      );
    }
    return (
      <AskField
        key={ask.field}
        offer={id}
        ask={ask}
        answers={answers}
        isNeeded={isNeeded}
        problem={ask.field === faultyField ? fault?.detail : undefined}
        onAnswer={(value, isPicked) => change(ask.field, value, isPicked)}
      />
    );
  };
  const folded = optional.filter((ask) => !ask.first && !wholeListOf(ask));
  const foldedAnswers = step?.answered.filter(({ field }) => folded.some((ask) => ask.field === field)) ?? [];
  const activity = activities.find((each) => each.id === offer.activity);
  const preview = step?.problem ? undefined : step?.preview;
  return (
    <form class="card stack slim activity" aria-label={offer.title} onSubmit={submit}>
      <div class="stack tight">
        {offer.about && <p class="eyebrow">{offer.about.name}</p>}
        <h2>{offer.title}</h2>
        {offer.description && <p>{offer.description}</p>}
      </div>
      <div class="fields">
        {needed.map(fieldFor)}
        {optional.filter((ask) => !folded.includes(ask)).map(fieldFor)}
        {folded.length > 0 && (
          <details class="fold">
            <summary>More options</summary>
            <div class="fields">{folded.map(fieldFor)}</div>
          </details>
        )}
      </div>
      <div class="stack tight launch">
        {foldedAnswers.length > 0 && (
          <p class="hint">Also set: {foldedAnswers.map(({ title, label }) => `${title}: ${label}`).join("; ")}.</p>
        )}
        {(preview || offer.warning) && (
          <div class="notice preview" aria-busy={draft && stale}>
            {preview?.lines.map((line) => (
              <p key={line}>{line}</p>
            ))}
            {offer.warning && !preview?.lines.includes(offer.warning) && <b>{offer.warning}</b>}
          </div>
        )}
        {(!faultyField || folded.some(({ field }) => field === faultyField)) && <ProblemNote problem={fault} />}
        {draft?.sent && !busy && !problem && (
          <p class="notice">You sent this, and no answer came. If you send it again, it still counts only once.</p>
        )}
        <button type="submit" class="primary go" aria-busy={busy} onClick={ignoreSecondClick}>
          {preview?.button ?? offer.title.split(":")[0]}
        </button>
      </div>
      {preview?.odds && (
        <section class="odds stack tight" aria-label="Odds">
          <h3 class="eyebrow">Odds</h3>
          <OddsChart odds={preview.odds} />
        </section>
      )}
      {activity && <Rule activity={activity} />}
      {activity && (
        <a class="button quiet back" href={to("act", id)}>
          Open the full form
        </a>
      )}
    </form>
  );
}

/** Draws the offer that the address names, as it is before any answer. */
export function WithOffer({
  id,
  children,
}: {
  id: string;
  children(blank: Step): ComponentChildren;
}): ComponentChildren {
  const { send } = useBoard();
  const { answer, problem, stale } = useAnswer(id, () => send("POST /menu/step", { offer: id, limit: CHOICES_SHOWN }));
  if (stale) return <Loading />;
  return answer ? children(answer) : <p class="notice">{problem?.detail}</p>;
}

export function OfferPage({ at: [id = ""] }: PageProps): ComponentChildren {
  return <WithOffer id={id}>{(blank) => <OfferForm id={id} blank={blank} />}</WithOffer>;
}
