import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Answers, Ask, Step, Value } from "../../../campaign/menu/contract.ts";
import { OddsChart } from "../../activity/odds.tsx";
import { FullRule } from "../../activity/rule.tsx";
import { asProblem, Problem } from "../../api.ts";
import { FormContext } from "../../form/context.ts";
import { ProblemNote } from "../../form/problem.tsx";
import { withoutBlanks } from "../../form/values.ts";
import { ignoreSecondClick, TYPING_DELAY_MS, useAnswer, useSubmit } from "../../hooks.ts";
import { Loading } from "../../shell/lazy.tsx";
import { useDraftFor } from "../../store/drafts.ts";
import { isUnanswered, RETRY_WINDOW_MS } from "../connection/client.ts";
import { type PageProps, useBoard } from "../context.ts";
import { CHOICES_SHOWN, OfferFields, wholeListOf } from "./ask.tsx";
import { showResult } from "./offers.tsx";

interface Draft {
  answers: Answers;
  /** These answers were sent, and no reply has come. Sent again with the same seal, they count only once. */
  sent?: { at: number; seal: string };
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

/** A question that has only one possible answer starts with that answer picked. */
function soleAnswers(asks: readonly Ask[]): Answers {
  const sole = asks.flatMap(({ field, kind, total, choices: [choice] }) =>
    kind === "one" && total === 1 && choice ? [[field, choice.value]] : [],
  );
  return Object.fromEntries(sole);
}

/** Asks an offer's questions, shows what it would do, and does it. Any offer of the menu works here. */
function OfferForm({ id, blank }: { id: string; blank: Step }): ComponentChildren {
  const board = useBoard();
  const { campaign, activities, version, send, to } = board;
  const { offer } = blank;
  const [kept, setDraft] = useDraftFor<Draft>(campaign.id, `offer:${offer.name}`, `${campaign.you.id} ${id}`);
  const draft = kept?.sent && Date.now() - kept.sent.at > RETRY_WINDOW_MS ? undefined : kept;
  const typed = { ...soleAnswers(offer.asks), ...draft?.answers };
  const answers = withoutBlanks(typed);
  const isBlank = Object.keys(answers).length === 0;
  const askStep = (): Promise<Step> => send("POST /menu/step", { offer: id, answers, limit: CHOICES_SHOWN });
  // The preview follows the campaign, but not while the answers are being sent, which often ends the offer.
  const asked = useRef<string>(undefined);
  if (!draft?.sent) asked.current = isBlank ? undefined : JSON.stringify([answers, version]);
  const { answer, problem: failure, stale } = useAnswer(asked.current, askStep, TYPING_DELAY_MS);
  const step = asked.current === undefined ? blank : answer;
  const { needed, optional } = useQuestions([blank, step]);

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

  /** The seal of what these answers would do now. It throws if they are refused, or if one is missing. */
  const currentSeal = async (): Promise<string> => {
    const { problem: refusal, question, preview } = isBlank ? blank : (!stale && step) || (await askStep());
    if (refusal || !preview) throw new Problem(refusal ?? `${question?.title} is needed.`, question?.field);
    return preview.seal;
  };
  const { form, busy, problem, clear } = useSubmit(async () => {
    const sent = draft?.sent ?? { seal: await currentSeal(), at: Date.now() };
    setDraft({ answers, sent });
    try {
      showResult(board, await send("POST /menu/take", { offer: id, answers, seal: sent.seal }));
      setDraft(undefined);
    } catch (error) {
      if (!isUnanswered(asProblem(error))) setDraft({ answers });
      throw error;
    }
  });

  const foreseen = draft && !stale && step?.problem ? new Problem(step.problem, step.question?.field) : undefined;
  const fault = problem ?? foreseen ?? failure;
  const faultyField = [...needed, ...optional].find(({ field }) => field === fault?.field)?.field;
  const folded = optional.filter((ask) => !ask.first && !wholeListOf(offer, needed, ask));
  const foldedAnswers = step?.answered.filter(({ field }) => folded.some((ask) => ask.field === field)) ?? [];
  const activity = activities.find((each) => each.id === offer.activity);
  const preview = step?.problem ? undefined : step?.preview;
  return (
    <form {...form} class="card stack slim activity" aria-label={offer.title}>
      <div class="stack tight">
        {offer.about && <p class="eyebrow">{offer.about.name}</p>}
        <h2>{offer.title}</h2>
        {offer.description && <p>{offer.description}</p>}
      </div>
      <FormContext.Provider
        value={{ problem: faultyField ? fault : undefined, party: board.active.map(({ character }) => character) }}
      >
        <OfferFields
          offer={offer}
          needed={needed}
          optional={optional}
          folded={folded}
          answers={typed}
          onAnswer={change}
        />
      </FormContext.Provider>
      <div class="stack tight launch">
        {foldedAnswers.length > 0 && (
          <p class="hint">Also set: {foldedAnswers.map(({ title, label }) => `${title}: ${label}`).join("; ")}.</p>
        )}
        {(preview || offer.warning) && (
          <div class="notice preview" aria-busy={!isBlank && stale}>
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
      {activity && <FullRule activity={activity} />}
      {activity && (
        <a class="button quiet back" href={to("act", id)}>
          Open the full form
        </a>
      )}
    </form>
  );
}

/** Draws the offer that the address names, as it is before any answer. */
export function WithOffer(props: { id: string; children(blank: Step): ComponentChildren }): ComponentChildren {
  const { id, children } = props;
  const { send } = useBoard();
  const { answer, problem, stale } = useAnswer(id, () => send("POST /menu/step", { offer: id, limit: CHOICES_SHOWN }));
  if (stale) return <Loading />;
  return answer ? children(answer) : <p class="notice">{problem?.detail}</p>;
}

export function OfferPage({ at: [id = ""] }: PageProps): ComponentChildren {
  return <WithOffer id={id}>{(blank) => <OfferForm id={id} blank={blank} />}</WithOffer>;
}
