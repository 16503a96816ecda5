import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Roll } from "../../engine/dice/dice.ts";
import { diceOf } from "../../engine/dice/notation.ts";
import type { Report } from "../../engine/run/run.ts";
import { rollCaption, verdictOf } from "../../present/roll.ts";
import { untoldStory } from "../../present/story.ts";
import { Disclosure } from "../disclosure.tsx";
import { announce, DOUBLE_TAP_MS } from "../hooks.ts";
import { lazy } from "../shell/lazy.tsx";
import { inUnits, inWords } from "../words.tsx";
import { ShareLink } from "./share.tsx";

function RollLine({ roll }: { roll: Roll }): ComponentChildren {
  const { label, total } = roll;
  const verdict = verdictOf(roll) ?? "";
  return (
    <li class={`roll ${verdict}`}>
      <span class="dice">
        {diceOf(roll).map(({ sides, face, kept }, at) => (
          <span
            key={at}
            class={`die d${sides}${kept ? "" : " dropped"}`}
            role="img"
            aria-label={`${face} on a d${sides}${kept ? "" : ", dropped"}`}
          >
            {face}
          </span>
        ))}
      </span>
      <span class="roll-label">
        {label}
        <span class="hint">{rollCaption(roll)}</span>
      </span>
      <span class="total">{total}</span>
    </li>
  );
}

const LazyChart = lazy(async () => (await import("../map/viewport.tsx")).ChartFigure);

const MAX_UNFOLDED = { rolls: 8, story: 16 };

/** A stateless result, or a campaign's entry. */
export type DisplayedResult = Pick<Report, "summary"> & Partial<Report> & { link?: string | null; linkReason?: string };

interface Props {
  result: DisplayedResult;
  /** The activity's title. */
  title: string;
  /** It has just been rolled here, so the card scrolls into view and announces it. Give the card a `key`. */
  fresh?: boolean;
  /** The caller draws its map. */
  hideMap?: boolean;
  /** More buttons. */
  children?: ComponentChildren;
}

/** Folds its content away only if that is long. */
function Fold(props: { when: boolean; label: string; children: ComponentChildren }): ComponentChildren {
  return props.when ? <Disclosure {...props} /> : props.children;
}

/** Each character's own line, if the story has exactly one for each of them. */
function linesByName(story: readonly string[], names: readonly string[]): Map<string, string> {
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  const lines = story.flatMap((line) => {
    const name = longestFirst.find((each) => line.startsWith(each));
    return name === undefined ? [] : [[name, line] as const];
  });
  const byName = new Map(lines);
  return names.length > 1 && lines.length === names.length && byName.size === names.length ? byName : new Map();
}

/** What changed for each character, beside their line of the story if they have one. */
export function Changes(props: { changes: Report["changes"]; lines?: Map<string, string> }): ComponentChildren {
  const { changes, lines } = props;
  return (
    changes.length > 0 && (
      <ul class="plain lines-by-name" aria-label="What changed">
        {[...new Set(changes.map(({ by }) => by))].map((name) => (
          <li key={name}>
            <p>
              <b>{name}</b>
              {lines?.get(name)?.slice(name.length)}
            </p>
            <p class="changed">{changes.map(({ by, text }, at) => by === name && <span key={at}>{text}</span>)}</p>
          </li>
        ))}
      </ul>
    )
  );
}

export function ResultCard({ result, title, fresh, children, ...props }: Props): ComponentChildren {
  const { summary, outcome, rolls = [], changes = [], time = {}, link } = result;
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!fresh) return;
    announce(summary);
    card.current?.focus({ preventScroll: true });
    card.current?.scrollIntoView({ block: "start", behavior: "instant" });
  }, []);
  // The card scrolls under the finger that tapped Roll, so a second tap must not reach its buttons.
  const [tappable, setTappable] = useState(!fresh);
  useEffect(() => {
    const timer = setTimeout(() => setTappable(true), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, []);

  const took = Object.entries(time).flatMap(([units, count]) => (count ? [inUnits(count, units)] : []));
  const lines = linesByName(result.story ?? [], [...new Set(changes.map(({ by }) => by))]);
  const told = [...lines.values()];
  const story = untoldStory(result).filter((line) => !told.includes(line));
  const rest = told.reduce((text, line) => text.replace(line, ""), summary).trim();
  const chart = props.hideMap ? undefined : result.details?.chart;
  return (
    <article
      ref={card}
      class={`card stack result${tappable ? "" : " untappable"}`}
      tabIndex={-1}
      aria-label={`Result of ${title}`}
    >
      <div class="stack tight">
        <p class="eyebrow">{[title, ...took].join(" · ")}</p>
        {outcome && <h2 class="outcome">{inWords(outcome)}</h2>}
        {lines.size === 0 && <p class="summary">{summary}</p>}
      </div>
      <Changes changes={changes} lines={lines} />
      {lines.size > 0 && <p class="hint">{rest}</p>}
      {result.details?.notes?.map(({ hex, place, text }) => (
        <p key={hex} class="notice lines">
          <b>For the GM, at {place}:</b> {text}
        </p>
      ))}
      {story.length > 0 && (
        <Fold when={story.length > MAX_UNFOLDED.story} label={`The whole story, in ${story.length} lines`}>
          <ol class="story">
            {story.map((line, at) => (
              <li key={at}>{line}</li>
            ))}
          </ol>
        </Fold>
      )}
      {chart && <LazyChart chart={chart} />}
      {rolls.length > 0 && (
        <Fold when={rolls.length > MAX_UNFOLDED.rolls} label={`All ${rolls.length} rolls`}>
          <ul class="rolls">
            {rolls.map((roll, at) => (
              <RollLine key={at} roll={roll} />
            ))}
          </ul>
        </Fold>
      )}
      {result.linkReason && <p class="hint">{result.linkReason}</p>}
      <div class="row">
        {link && <ShareLink link={link} text={summary} />}
        {children}
      </div>
    </article>
  );
}
