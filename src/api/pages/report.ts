import { html, raw } from "hono/html";
import type { Roll } from "../../engine/dice/dice.ts";
import { diceOf } from "../../engine/dice/notation.ts";
import type { Change } from "../../engine/sheet/changes.ts";
import { counted } from "../../engine/words.ts";
import { CHART_KEY, drawChart } from "../../present/map/svg.ts";
import { describeRoll, rollCaption, verdictOf } from "../../present/roll.ts";
import { untoldStory } from "../../present/story.ts";
import { htmlResponse, type Markup, renderPage } from "./layout.ts";

export interface ReportView {
  /** Who did what. */
  readonly title: string;
  /** The rule set or campaign. */
  readonly kicker: string;
  readonly url: string;
  /** The address of a journey's picture. */
  readonly picture?: string;
  readonly report: {
    readonly summary: string;
    readonly outcome?: string;
    readonly story?: readonly string[];
    readonly rolls: readonly Roll[];
    readonly changes?: readonly Change[];
    readonly details?: Readonly<Record<string, unknown>>;
    readonly seed?: string;
  };
  /** A notice at the top, if the result has changed since it was rolled. */
  readonly warning?: string;
  /** A line for each house rule that the result depended on. */
  readonly houseRules?: readonly string[];
  /** How far the dice can be trusted. */
  readonly provenance: string;
}

/** Later rolls are listed in words, as drawing thousands would take more CPU time than a request has. */
const MAX_DRAWN_ROLLS = 200;

function rollRow(roll: Roll): Markup {
  const { label, total } = roll;
  const dice = diceOf(roll).map(
    ({ sides, face, kept }) =>
      html`<span class="die d${sides}${kept ? "" : " dropped"}" role="img" aria-label="d${sides}: ${face}${kept ? "" : ", dropped"}">${face}</span>`,
  );
  const verdict = verdictOf(roll) ?? "";
  return html`<li class="roll ${verdict}"><span class="dice">${dice}</span>
<span class="roll-label">${label} <small class="hint">${rollCaption(roll)}</small></span>
<span class="total">${total}</span></li>`;
}

function section(title: string, kind: string, rows: readonly Markup[] = []): Markup | false {
  return (
    rows.length > 0 &&
    html`<section class="stack tight"><h2 class="eyebrow">${title}</h2><ul class="${kind}">${rows}</ul></section>`
  );
}

/** The page behind a roll link or a campaign entry's link. */
export function reportPage(view: ReportView): Response {
  const { title, kicker, url, picture, report, warning, houseRules = [], provenance } = view;
  const houseNotice = houseRules.length > 0 && "Rolled under house rules, which whoever made this link supplied.";
  const { summary, outcome, rolls, changes, seed } = report;
  const several = changes?.some(({ by }) => by !== changes[0]?.by || !summary.includes(by));
  const more = rolls.slice(MAX_DRAWN_ROLLS);
  const chart = report.details?.chart;
  const body = html`<article class="card result stack">
<p class="eyebrow">${kicker}${outcome && html` · <span class="outcome">${outcome}</span>`}</p>
<h1>${title}</h1>
${warning && html`<p class="notice" role="note">${warning}</p>`}
${houseNotice && html`<p class="hint" role="note">${houseNotice}</p>`}
<p class="summary">${summary}</p>
${chart && html`<figure class="stack tight"><div class="chart" tabindex="0">${raw(drawChart(chart))}</div><figcaption class="hint">${CHART_KEY}</figcaption></figure>`}
${!chart && picture && html`<img class="map-picture" src="${picture}" alt="Map of the journey">`}
${section(
  "Story",
  "story",
  untoldStory(report).map((line) => html`<li>${line}</li>`),
)}
${section("Dice", "rolls", rolls.slice(0, MAX_DRAWN_ROLLS).map(rollRow))}
${more.length > 0 && html`<details><summary>${counted(more.length, "more roll")}</summary><p class="lines">${more.map((roll) => describeRoll(roll)).join("\n")}</p></details>`}
${section(
  "Changes",
  "changes",
  changes?.map(({ by, text }) => html`<li>${several && html`<b>${by}</b> `}${text}</li>`),
)}
${section(
  "House rules",
  "changes",
  houseRules.map((line) => html`<li>${line}</li>`),
)}
<footer class="hint stack tight">${seed !== undefined && html`<p>Seed: <code>${seed}</code></p>`}<p>${provenance}</p></footer>
</article>`;
  const description = [
    warning,
    houseNotice,
    summary,
    rolls
      .slice(0, 6)
      .map((roll) => describeRoll(roll))
      .join("; "),
  ]
    .filter(Boolean)
    .join(" ");
  return htmlResponse(renderPage({ title, description, url, picture, body }));
}
