import * as z from "zod";
import { text } from "../../engine/input/fields.ts";
import { orThrow, refuse } from "../../engine/refusal.ts";
import { freeRoll } from "../../engine/run/free-roll.ts";
import { oddsOf } from "../../engine/run/odds.ts";
import { findActivity } from "../../engine/run/request.ts";
import { submit } from "../approvals/proposals.ts";
import { findParty, onlyCharacter } from "../characters/find.ts";
import { checkLogHasRoom, record } from "../log/ledger.ts";
import { type Call, operation } from "../operation.ts";
import { forbidden, stop } from "../refusals.ts";
import { action, actionFields, gmChangeFields } from "./action.ts";
import { checkOnlyGm } from "./permission.ts";
import { type ActionTerms, prepare } from "./prepare.ts";

/** Known from the stateless API, so its refusal can say why. */
function barred(detail: string): z.ZodType {
  const params = { status: 403, code: "fair-dice" };
  return z
    .unknown()
    .refine((value) => value == null, { message: detail, params })
    .optional()
    .meta({ description: `Refused. ${detail}` });
}

const seed = barred("In a campaign the server draws every seed.");

const request = z.compile(
  z.strictObject({
    ...actionFields,
    characters: actionFields.characters.optional().meta({ description: "The first leads. Default: your only one." }),
    seed,
    houseRules: barred("In a campaign the house rules are among the GM's settings."),
  }),
);

function termsOf(
  call: Call,
  { characters, seed: _seed, houseRules: _rules, ...rest }: z.output<typeof request>,
): ActionTerms {
  const party = characters ? findParty(call, characters) : [onlyCharacter(call, "characters")];
  return { ...rest, characters: party.map(({ id }) => id) };
}

const example = { activity: "carouse", characters: ["Mira"], options: { spend: 100 } };

export const act = operation({
  who: "member",
  route: "POST /actions",
  summary: "Do an activity",
  answer: "Its entry, done or pending, and the sheets as it left them.",
  input: request,
  example,
  run(call, input) {
    const { ruleset, house } = call.store;
    const activity = input.open ? orThrow(findActivity(ruleset, house, input.activity)) : undefined;
    if (activity && activity.who !== "party") stop(refuse("one-character", `Others cannot join ${activity.title}.`));
    return submit(call, action, termsOf(call, input));
  },
});

export const odds = operation({
  who: "member",
  route: "POST /odds",
  summary: "Get the odds of an action",
  answer: "The chances under the campaign's rules, with nothing rolled.",
  input: request,
  example,
  reads: true,
  run(call, input) {
    const { input: activityInput, hidden } = prepare(call, call.member, termsOf(call, input));
    if (hidden && !call.seesSecrets) {
      stop(forbidden("secret", "These odds would give away the GM's map, or where the party really is."));
    }
    return orThrow(oddsOf(activityInput));
  },
});

export const roll = operation({
  who: "member",
  route: "POST /roll",
  summary: "Roll dice into the log",
  answer: "Its entry.",
  input: z.strictObject({
    notation: z.string(),
    note: text.optional(),
    secret: z.boolean().optional().meta({ description: "Only the GM sees the dice, until they are revealed." }),
    faces: gmChangeFields.faces,
    seed,
  }),
  example: { notation: "2d20kh1+3" },
  run(call, input) {
    const { notation, note, faces } = input;
    checkOnlyGm(call.member, input, ["faces"]);
    checkLogHasRoom(call);
    const result = orThrow(freeRoll({ notation, faces }));
    const secret = input.secret || undefined;
    const rolls = result.rolls.map((made) => ({ ...made, secret }));
    return record(call, {
      kind: "roll",
      title: "Roll",
      summary: `${call.member.name} rolls: ${result.summary}`,
      details: { total: result.total },
      rolls,
      seed: result.seed,
      dice: faces ? "table" : "server",
      secret,
      note,
    });
  },
});
