import { Lexer, type Token } from "marked";
import { LIMITS } from "../../engine/limits.ts";
import { withoutWikiLinks } from "../../engine/words.ts";
import { singleSpaced } from "../text.ts";

const ENTITIES = new Map(
  Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " ", emsp: " ", ensp: " ", times: "×" }),
)
  .set("ndash", "–")
  .set("mdash", "—")
  .set("rsquo", "’");
/** Past this many marks, a text is not formatted prose, and reading it as Markdown would be slow. */
const MAX_MARKS = 60;

function decoded(entity: string, name: string): string {
  if (!name.startsWith("#")) return ENTITIES.get(name) ?? entity;
  const code = Number(name.replace(/^#x/i, "0x").replace("#", ""));
  return code === 10 || (code >= 32 && code <= 0x10ffff) ? String.fromCodePoint(code) : entity;
}

/** Replaces standard entities, such as `&amp;` and `&#39;`, with their characters. */
export function withoutEntities(text: string): string {
  return text.replace(/&(#?\w{2,8});/g, decoded);
}

function tokenText(token: Token): string {
  if (token.type === "image") return "";
  if (token.type === "br") return " ";
  if (token.type === "html") return /^<\/?(?:br|p|div|li|td)\b/i.test(token.raw) ? " " : "";
  // Obsidian's dice roller is written `dice: 2d6`.
  if (token.type === "codespan") return token.text.replace(/^dice: ?/i, "").replaceAll("\\*", "*");
  if ("tokens" in token && token.tokens) return token.tokens.map(tokenText).join("");
  return "text" in token ? token.text : token.raw;
}

/** A cell or a line of Markdown or HTML, as it reads on screen. */
export function plainText(typed: string): string {
  const marks = typed.match(/[*_`[<\\&]|~~/g)?.length ?? 0;
  if (marks === 0 || marks > MAX_MARKS || typed.length > 2 * LIMITS.text) return singleSpaced(typed);
  // In "1d6*10 or 2d6*5" the asterisks multiply.
  const tokens = Lexer.lexInline(withoutWikiLinks(typed).replace(/(?<=\d)\*(?=\d)/g, "\\*"));
  return singleSpaced(withoutEntities(tokens.map(tokenText).join("")));
}
