import { precompile } from "../engine/compiled.ts";
import { readJson } from "../engine/input/json.ts";
import { orThrow } from "../engine/refusal.ts";
import type { Fields } from "../engine/run/activity.ts";
import { oddsOf } from "../engine/run/odds.ts";
import { parseRequest } from "../engine/run/request.ts";
import { play } from "../engine/run/run.ts";
import { nothingUsed } from "../engine/run/watching.ts";
import { exampleRequest } from "../http/catalogue.ts";
import { answer } from "../links/answers.ts";
import { RULESETS } from "../rules/index.ts";
import { bodyOf } from "./result-body.ts";

/**
 * V8 forgets the shape of an object when the last one is collected, and with it all code optimised for that shape.
 * Nothing outlives a request, so without these every full collection would send the rules back to the interpreter.
 */
const specimens: unknown[] = [];

/** Start-up has a second of CPU and may generate code. The first request has 10 ms and may not. */
export function warmUp(): void {
  for (const ruleset of RULESETS) {
    for (const field of Object.values(ruleset.fields)) precompile(field);
    for (const activity of ruleset.activities) {
      precompile(activity.options);
      for (const seed of ["oak", "ash"]) {
        const request = readJson(JSON.stringify(exampleRequest(ruleset, activity), null, 1)) as Fields;
        const order = orThrow(parseRequest(ruleset, activity.id, { ...request, seed }));
        const result = answer(order, "");
        specimens.push(request, order, play(order, order.diceInput, nothingUsed(order.party)), result, bodyOf(result));
        if (seed === "oak") oddsOf(order);
      }
    }
  }
}
