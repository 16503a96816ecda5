import * as z from "zod";
import { orThrow, refuse } from "../../engine/refusal.ts";
import type { Activity } from "../../engine/run/activity.ts";
import { freeRoll } from "../../engine/run/free-roll.ts";
import { oddsOf } from "../../engine/run/odds.ts";
import { findActivity } from "../../engine/run/request.ts";
import { submit } from "../approvals/proposals.ts";
import { findActive, findCharacter, onlyCharacter, ownCharacters } from "../characters/find.ts";
import { activeCharacters, findGroup, findNamedCharacters, groupFields } from "../characters/groups.ts";
import { checkLogHasRoom, noteField, record } from "../log/ledger.ts";
import { type Call, operation } from "../operation.ts";
import { forbidden } from "../refusals.ts";
import type { CharacterState } from "../state.ts";
import { withCompanions } from "../travel/journey.ts";
import { journeyIdOf } from "../travel/whereabouts.ts";
import { action } from "./action.ts";
import { checkOnlyGm } from "./permission.ts";
import { prepare } from "./prepare.ts";
import type { ActionTerms } from "./terms.ts";
import { actionFields, gmChangeFields } from "./terms.ts";

/** Known from the stateless API, so its refusal can say why. */
function barred(detail: string): z.ZodOptional {
  const params = { status: 403, code: "fair-dice" };
  return z
    .unknown()
    .refine((value) => value == null, { message: detail, params })
    .optional()
    .meta({ description: `Refused. ${detail}` });
}

const seed = barred("In a campaign the server draws every seed.");

export const actionRequest = z.strictObject({
  ...actionFields,
  characters: groupFields.characters.meta({
    description: "The first leads. Default: your only one, with their party on a journey.",
  }),
  party: groupFields.party,
  seed,
  houseRules: barred("In a campaign the house rules are among the GM's settings."),
});

/** Who does an activity when the request names nobody. */
function defaultParty(call: Call, activity: Activity): CharacterState[] {
  const isGm = call.member.role === "gm";
  const hasNoCharacter = ownCharacters(call).length === 0;
  if (isGm && activity.impersonal && ownCharacters(call).length !== 1) return [];
  if (isGm && activity.journey && ownCharacters(call).length !== 1) {
    const travellers = activeCharacters(call, ({ journey }) => journey !== undefined);
    return new Set(travellers.map(journeyIdOf)).size === 1 ? travellers : findGroup(call, {});
  }
  if (isGm && (activity.gm || (activity.who === "party" && hasNoCharacter))) return findGroup(call, {});
  const own = [onlyCharacter(call, "characters")];
  return activity.journey ? withCompanions(call, own) : own;
}

function termsOf(
  call: Call,
  { characters, party, leave, seed: _seed, houseRules: _rules, ...rest }: z.output<typeof actionRequest>,
): ActionTerms {
  const activity = orThrow(findActivity(call.store.ruleset, call.store.house, rest.activity));
  if (rest.open && activity.who !== "party") throw refuse("one-character", `Others cannot join ${activity.title}.`);
  const named = characters !== undefined || party !== undefined;
  const found = named
    ? findGroup(call, { characters, party }, activity.gm ? findCharacter : findActive)
    : defaultParty(call, activity);
  const staying = leave && findNamedCharacters(call, leave).map(({ id }) => id);
  return { ...rest, characters: found.map(({ id }) => id), leave: staying };
}

const example = { activity: "carouse", characters: ["Mira"], options: { spend: 100 } };

export const act = operation({
  who: "member",
  route: "POST /actions",
  summary: "Do an activity",
  answer: "Its entry, done or pending, and the sheets as it left them.",
  input: actionRequest,
  example,
  run: (call, input) => submit(call, action, termsOf(call, input)),
});

export const odds = operation({
  who: "member",
  route: "POST /odds",
  summary: "Get the odds of an action",
  answer: "The chances under the campaign's rules, with nothing rolled.",
  input: actionRequest,
  example,
  reads: true,
  run(call, input) {
    const { input: activityInput, hidden, plan } = prepare(call, call.member, termsOf(call, input));
    if (hidden && !call.seesSecrets) {
      throw forbidden("secret", "These odds would give away the GM's map, or where the party really is.");
    }
    orThrow(plan);
    return orThrow(oddsOf({ ...activityInput, diceInput: input.faces && { faces: input.faces } }));
  },
});

export const roll = operation({
  who: "member",
  route: "POST /roll",
  summary: "Roll dice into the log",
  answer: "Its entry.",
  input: z.strictObject({
    notation: z.string().meta({ title: "Dice", description: "Such as 2d20kh1+3.", control: "notation" }),
    note: noteField.meta({ title: "What for" }),
    secret: z
      .boolean()
      .optional()
      .meta({ title: "Secret", description: "Only the GM sees the dice, until they are revealed." }),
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
