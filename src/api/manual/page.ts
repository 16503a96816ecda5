import { html, raw } from "hono/html";
import type { Endpoint } from "../../http/endpoint.ts";
import type { RulesetEntry } from "../../present/catalogue.ts";
import type { Markup, Page } from "../pages/layout.ts";
import type { Block } from "./blocks.ts";
import { routeBlocks } from "./routes.ts";
import { commonBlocks, rulesetBlocks } from "./rules.ts";

function inline(text: string): (string | Markup)[] {
  return text.split("`").map((part, at) => (at % 2 === 1 ? html`<code>${part}</code>` : part));
}

function render(block: Block): Markup {
  if ("text" in block) return html`<p>${inline(block.text)}</p>`;
  if ("heading" in block) {
    return html`<h${block.level}${block.id && raw(` id="${block.id}"`)}>${inline(block.heading)}</h${block.level}>`;
  }
  const head = block.columns.map((column) => html`<th scope="col">${inline(column)}</th>`);
  const rows = block.rows.map((row) => html`<tr>${row.map((cell) => html`<td>${inline(cell)}</td>`)}</tr>`);
  return html`<div class="scroll" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table></div>`;
}

export function manualPage(catalogue: readonly RulesetEntry[], operations: readonly Endpoint[]): Page {
  const blocks: Block[] = [
    { heading: "Conventions", level: 2, id: "conventions" },
    ...commonBlocks(catalogue, 3),
    ...catalogue.flatMap((ruleset) => rulesetBlocks(ruleset, catalogue, 2)),
    ...routeBlocks(operations),
  ];
  const contents = blocks.map((block) => {
    if (!("heading" in block && block.id)) return false;
    return html`<a class="level-${block.level}" href="#${block.id}">${block.heading}</a> `;
  });
  const description = "Every rule, option and route of Interlude.";
  const body = html`<article class="manual"><h1>Rules and API</h1>
<p>Send <code>character</code> or <code>party</code>, and <code>options</code>, to an activity's route. Add <code>seed</code> or <code>faces</code> to fix the dice, <code>repeat</code> to do it again, and <code>houseRules</code> to change a default. The same is in <a href="/openapi.json">OpenAPI 3.1</a>.</p>
<nav aria-label="Contents">${contents}</nav>${blocks.map(render)}</article>`;
  return { title: "Rules and API", description, body };
}
