import { LIMITS } from "../limits.ts";
import { malformed, orRefusal, pastLimit, Refusal } from "../refusal.ts";
import { grouped, quoted } from "../words.ts";
import { type Advantage, d20 } from "./dice.ts";
import type { Formula } from "./formula.ts";
import { checkLength, formulaOf, parseNotation, plainText } from "./notation.ts";
import { Parser } from "./parser.ts";
import { Scanner } from "./scanner.ts";

/** What a player types to a dice bot, such as "3x 1d20+5 adv arrows". */
export interface Line {
  readonly times: number;
  /** The dice as they are shown, in which a d66 is still "d66". */
  readonly shown: string;
  readonly formula: Formula;
  readonly comment?: string;
}

/** Most lines are a formula and nothing else. */
const BARE_FORMULA = /^(?!.*d66)[\d(d][-+*/()\ddkhlro!]*$/;
// Without the space, "3x1d6" multiplies.
const REPEAT = /^(\d+)(?:[x×] | ?# ?| (?=\d+d\d))(?=[-+(\d]|d[\d%])/i;
const SIGNED_D20 = /^[-+] ?1?d20(?![\dkdp])/i;
const MARKED_COMMENT = /(?:#| ! | \/\/)(?![^[]*\])/;
// The long words also occur in comments, so they count only straight after the dice or after "with".
const ADVANTAGE =
  /(?:(?:(?<=[\d\])]) ?| with )(adv|dis)(?:antage|adv|advantage)?|(?:^| )(adv|dis)(?:adv)?)(?![^ +-])(?![^[]*\])/gi;
const SINGLE_D20 = /(?<!\d)1?d20(?![\w!])(?![^[]*\])/;
const D66 = /(\d*)d66(?!\d)([a-z!]?)(?![^[]*\])/g;
/** Text that was meant to change the roll, and so must not pass as a comment. */
const NOT_A_COMMENT =
  /^[^ ,:]|^ ?(?:[\d<>=!)[.%]|d\d|\(\d|(?:drop|keep) (?:the )?(?:low|high)|reroll|explod)|[ \p{L}][-+] ?\d*d?\d+$/iu;

function fail(line: string, why: string): never {
  throw malformed("bad-notation", `${quoted(line)} ${why}.`, "notation");
}

function withAdvantage(notation: string, sources: readonly Advantage[], line: string): string {
  if (sources.length === 0) return notation;
  if (!SINGLE_D20.test(notation)) fail(line, "has adv or dis, which need a single d20. Write it like 1d20+5 adv");
  return notation.replace(SINGLE_D20, d20(...sources));
}

/** A d66 is a d6 for the tens and a d6 for the units. Stored rolls spell it out, as there "d66" has 66 sides. */
function withD66(notation: string): string {
  return notation.replace(D66, (found, count: string, modifier: string) => {
    if (Number(count || 1) > 1 || modifier)
      fail(notation, "can't be read. A d66 is rolled alone: for two, write 2x d66");
    return found === notation ? "1d6*10+1d6" : "(1d6*10+1d6)";
  });
}

function checkTimes(times: number, { count, extra }: Formula, line: string): void {
  if (times === 0) fail(line, "rolls zero times");
  if (times <= LIMITS.repeatedRolls && times * Math.max(count, extra) <= LIMITS.dice) return;
  const detail = `A roll is repeated at most ${LIMITS.repeatedRolls} times, with ${grouped(LIMITS.dice)} dice in all.`;
  throw pastLimit(detail, "notation");
}

function readLine(line: string): Line {
  const [repeat = "", times = 1] = REPEAT.exec(line) ?? [];
  const body = line.slice(repeat.length);
  if (SIGNED_D20.test(body))
    fail(line, "starts with a sign. For advantage write d20 adv, and for disadvantage d20 dis");
  const mark = MARKED_COMMENT.exec(body);
  const sources: Advantage[] = [];
  const dice = body.slice(0, mark?.index).replace(ADVANTAGE, (_, long?: string, short?: string) => {
    sources.push((long ?? short)?.toLowerCase() === "adv" ? "advantage" : "disadvantage");
    return "";
  });

  const scanner = new Scanner(dice.trim());
  const typed = new Parser(scanner).formula();
  if (NOT_A_COMMENT.test(scanner.rest)) scanner.unexpected();
  const marked = mark ? body.slice(mark.index + mark[0].length).trim() : "";
  const comment = `${scanner.rest.replace(/^[,:]/, "")} ${marked}`.trim();

  const shown = withAdvantage(typed.notation, sources, line);
  const notation = withD66(shown);
  const formula = notation === typed.notation ? typed : formulaOf(notation);
  checkTimes(Number(times), formula, line);
  return { times: Number(times), shown, formula, comment: comment || undefined };
}

export function parseLine(typed: string): Line | Refusal {
  if (!BARE_FORMULA.test(typed)) return checkLength(typed) ?? orRefusal(() => readLine(plainText(typed)));
  const formula = parseNotation(typed);
  return formula instanceof Refusal ? formula : { times: 1, shown: formula.notation, formula };
}
