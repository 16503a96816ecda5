import * as z from "zod";
import { freeRollRequest } from "../../engine/run/free-roll.ts";
import type { Endpoint } from "../../http/endpoint.ts";
import { packRequest } from "../../rules/packs.ts";

const tag = "General";

/** The stateless routes that are not one built-in activity's. */
export const generalEndpoints: readonly Endpoint[] = [
  {
    method: "post",
    path: "/v1/{ruleset}/{activity}",
    tag,
    summary: "Do an activity, built in or from `houseRules.activities`",
    body: z.looseObject({}),
    answer: "A Result, with `character` or `party` updated.",
    answerSchema: "Result",
  },
  {
    method: "post",
    path: "/v1/{ruleset}/{activity}/odds",
    tag,
    summary: "The chances of the same request, without rolling it",
    body: z.looseObject({}),
    answer: "Odds.",
    answerSchema: "Odds",
  },
  {
    method: "post",
    path: "/v1/roll",
    tag,
    summary: "Roll dice notation",
    body: freeRollRequest,
    example: { notation: "2d20kh1+3", seed: "oak" },
    answer: "A FreeRoll.",
    answerSchema: "FreeRoll",
  },
  {
    method: "get",
    path: "/v1/rulesets",
    tag,
    summary: "The catalogue",
    answer: "Each rule set with its sheet, sample party, house rules and activities, as JSON Schema with defaults.",
  },
  {
    method: "post",
    path: "/v1/rulesets/{ruleset}/house-rules",
    tag,
    summary: "Check a set of house rules",
    body: z.looseObject({}),
    answer: "`houseRules` as they were read, and their custom `activities` as the catalogue would list them.",
  },
  {
    method: "get",
    path: "/v1/rulesets/{ruleset}/packs",
    tag,
    summary: "List the packs that come with a rule set",
    answer: "`packs`, each as its file.",
  },
  {
    method: "post",
    path: "/v1/rulesets/{ruleset}/packs",
    tag,
    summary: "Add a pack to a set of house rules",
    body: packRequest,
    answer: "The pack's `title`, what it `adds` and `replaces`, and the `houseRules` with it added. Nothing is stored.",
  },
  {
    method: "get",
    path: "/r/{token}",
    tag,
    summary: "Replay a roll link",
    answer: "A page or, with `Accept: application/json`, the Result. Its sheets hold only what the roll depended on.",
    answerSchema: "Result",
  },
];
