import { precompile } from "../engine/compiled.ts";
import { orThrow } from "../engine/refusal.ts";
import { readOrder } from "../engine/request.ts";
import { RULESETS } from "../rules/index.ts";
import { answer } from "./answers.ts";
import { exampleRequest } from "./catalogue.ts";

/** Start-up has a second of CPU and may generate code. The first request has 10 ms and may not. */
export function warmUp(): void {
  for (const ruleset of RULESETS) {
    for (const field of Object.values(ruleset.fields)) precompile(field);
    for (const { options } of ruleset.activities) precompile(options);
    for (const activity of ruleset.activities.slice(0, 1)) {
      answer(orThrow(readOrder(ruleset, activity.id, { ...exampleRequest(ruleset, activity), seed: "warm" })), "");
    }
  }
}
