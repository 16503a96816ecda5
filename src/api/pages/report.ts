import { html } from "hono/html";
import type { Change } from "../../engine/changes.ts";
import type { Roll } from "../../engine/dice.ts";
import { diceOf } from "../../engine/notation.ts";
import { type Markup, page } from "./layout.ts";

export interface ReportView {
  /** Who did what. */
  readonly title: string;
  /** The rule set or campaign. */
  readonly kicker: string;
  readonly url: string;
  readonly report: {
    readonly summary: string;
    readonly outcome?: string;
    readonly story?: readonly string[];
    readonly rolls: readonly Roll[];
    readonly changes?: readonly Change[];
    readonly details?: Readonly<Record<string, unknown>>;
    readonly seed?: string;
  };
  /** Said first, when the result no longer stands as it was. */
  readonly warning?: string;
  /** How far the dice can be trusted. */
  readonly provenance: string;
}

function rollRow(roll: Roll): Markup {
  const { label, by, notation, total, dc, success } = roll;
  const dice = diceOf(roll).map(
    ({ sides, face, kept }) =>
      html`<span class="die d${sides}${kept ? "" : " dropped"}" role="img" aria-label="d${sides}: ${face}${kept ? "" : ", dropped"}">${face}</span>`,
  );
  const verdict = success === undefined ? "" : success ? "success" : "failure";
  return html`<li class="roll ${verdict}"><span class="dice">${dice}</span>
<span class="roll-label">${label} <small>${by && `${by} · `}${notation}${dc === undefined ? "" : ` against DC ${dc}`}</small></span>
<span class="roll-total">${total} <small>${verdict}</small></span></li>`;
}

function section(title: string, kind: string, rows: readonly Markup[] = []): Markup | false {
  return rows.length > 0 && html`<h2>${title}</h2><ul class="${kind}">${rows}</ul>`;
}

function describeRolls(rolls: readonly Roll[]): string {
  const first = rolls
    .slice(0, 6)
    .map(({ label, notation, faces, total }) => `${label} ${notation} [${faces.join(", ")}] = ${total}`);
  return first.join("; ");
}

/** The page behind a roll link or a campaign entry's link. */
export function reportPage({ title, kicker, url, report, warning, provenance }: ReportView): Response {
  const { summary, outcome, story, rolls, changes, seed } = report;
  const body = html`<article class="card result">
<p class="kicker">${kicker}${outcome && ` · ${outcome}`}</p>
<h1>${title}</h1>
${warning && html`<p class="warning" role="note">${warning}</p>`}
<p class="summary">${summary}</p>
${section(
  "Story",
  "story",
  story?.map((line) => html`<li>${line}</li>`),
)}
${section("Dice", "rolls", rolls.map(rollRow))}
${section(
  "Changes",
  "changes",
  changes?.map(({ by, text }) => html`<li><b>${by}</b> ${text}</li>`),
)}
<footer class="provenance">${seed !== undefined && html`<p>Seed: <code>${seed}</code></p>`}<p>${provenance}</p></footer>
</article>`;
  const description = [warning, summary, describeRolls(rolls)].filter(Boolean).join(" ");
  return page({ title, description, url, body });
}
