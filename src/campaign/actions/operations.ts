import { dequal } from "dequal";
import * as z from "zod";
import { read } from "../../engine/input/input.ts";
import { malformed, orRefusal, orThrow, refuse } from "../../engine/refusal.ts";
import type { Activity } from "../../engine/run/activity.ts";
import { freeRoll } from "../../engine/run/free-roll.ts";
import { oddsOf } from "../../engine/run/odds.ts";
import { findActivity } from "../../engine/run/request.ts";
import { advance, findPending, ownAmong, type Pending } from "../approvals/agreement.ts";
import { submit } from "../approvals/requests.ts";
import { charactersMatching, findActive, findCharacter, onlyCharacter, ownCharacters } from "../characters/find.ts";
import { activeCharacters, findGroup, findNamedCharacters, groupFields, partyMeantBy } from "../characters/groups.ts";
import { checkLogHasRoom, noteField, writeEntry } from "../log/write.ts";
import { type Call, operation } from "../operation.ts";
import { forbidden } from "../refusals.ts";
import { type CharacterState, characterKey, journeyIdOf } from "../state.ts";
import { companionsOf, knownGoalIn, travellersWith } from "../travel/journey.ts";
import { action } from "./action.ts";
import { isGmOption } from "./gm-options.ts";
import { checkOnlyGm } from "./permission.ts";
import { isSecret, type Prepared, prepare } from "./prepare.ts";
import { type ActionTerms, actionFields, actionTerms, gmChangeFields } from "./terms.ts";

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
  const ownCount = ownCharacters(call, 2).length;
  if (isGm && activity.impersonal && ownCount !== 1) return [];
  if (isGm && activity.journey && ownCount !== 1) {
    const [journey, another] = new Set(call.store.state.cards().flatMap((card) => card.journey ?? []));
    return journey && !another ? activeCharacters(call, { journey }) : findGroup(call, {});
  }
  if (isGm && (activity.gm || (activity.who === "party" && ownCount === 0))) return findGroup(call, {});
  const own = [onlyCharacter(call, "characters")];
  return activity.journey ? [...own, ...companionsOf(call, own)] : own;
}

/** At a halt, the name of a party stands only for those who are on the journey. Anyone else joins by their own name. */
function withoutAbsentMembers(call: Call, found: CharacterState[], typed: readonly string[] = []): CharacterState[] {
  if (!found.some(journeyIdOf)) return found;
  const singled = typed.filter((one) => !partyMeantBy(call, one)).flatMap((one) => charactersMatching(call, one));
  return found.filter((character) => journeyIdOf(character) || singled.some(({ id }) => id === character.id));
}

/** The ids of those who stay behind. */
function stayingOf(call: Call, going: readonly CharacterState[], typed: readonly string[]): string[] {
  const travellers = travellersWith(call, going, []).map(({ id }) => id);
  const staying = findNamedCharacters(call, typed);
  const stranger = staying.find(({ id }) => !travellers.includes(id));
  if (stranger) throw malformed("invalid-value", `${stranger.sheet.name} is not one of the travellers.`, "leave");
  return staying.map(({ id }) => id);
}

function termsOf(
  call: Call,
  { characters, party, leave, seed: _seed, houseRules: _rules, ...rest }: z.output<typeof actionRequest>,
): ActionTerms {
  const activity = orThrow(findActivity(call.store.ruleset, call.store.house, rest.activity));
  if (rest.open && activity.who !== "party") throw refuse("one-character", `Others cannot join ${activity.title}.`);
  if (leave?.length && !activity.journey) {
    throw malformed("invalid-value", `${activity.title} is no journey, so nobody can stay behind.`, "leave");
  }
  const named = characters !== undefined || party !== undefined;
  const found = named
    ? findGroup(call, { characters, party }, activity.gm ? findCharacter : findActive)
    : defaultParty(call, activity);
  const going = activity.journey ? withoutAbsentMembers(call, found, characters) : found;
  const staying = leave && stayingOf(call, going, leave);
  const goal = call.member.role === "player" ? knownGoalIn(call.store, activity, rest.options) : undefined;
  return { ...rest, characters: going.map(({ id }) => id), leave: staying, goal };
}

/** Another member's waiting request for the same characters to make the same move, if there is one. */
function sameMove(call: Call, terms: ActionTerms): Pending | undefined {
  const { ruleset, house, entries } = call.store;
  const activity = orThrow(findActivity(ruleset, house, terms.activity));
  if (!activity.journey || call.member.role === "gm" || !entries.hasPending()) return undefined;
  const moveOf = ({ party, input }: Prepared): unknown => [party.map(({ id }) => id).sort(), input.options];
  const wanted = moveOf(prepare(call, call.member, terms));
  const twin = entries.pendingWith(terms.characters.map(characterKey)).find((entry) => {
    const sender = call.store.members.get(entry.by.id);
    if (entry.activity !== activity.id || !sender || sender.id === call.member.id) return false;
    return dequal(
      wanted,
      orRefusal(() => moveOf(prepare(call, sender, orThrow(read(actionTerms, entry.request?.terms))))),
    );
  });
  return twin && findPending(call, twin.id);
}

const example = { activity: "carouse", characters: ["Mira"], options: { spend: 100 } };

export const act = operation({
  who: "member",
  route: "POST /actions",
  summary: "Do an activity",
  answer: "Its entry, done or pending, and the sheets as it left them.",
  input: actionRequest,
  example,
  run(call, input) {
    const terms = termsOf(call, input);
    const twin = sameMove(call, terms);
    if (!twin) return submit(call, action, terms);
    return advance(call, twin, { agreeing: ownAmong(call, call.member, twin.stored.characters) });
  },
});

/** What players would learn from the odds of an action, if it is something that they may not know. */
function secretInOdds(prepared: Prepared): string | undefined {
  const { activity } = prepared.input;
  if (isSecret(prepared)) return "the outcomes of a secret activity";
  if (prepared.hidden) return "the GM's map, or where the party really is";
  const tellsDanger = activity.journey ? prepared.hasRollDefaults : isGmOption(activity, "danger");
  return tellsDanger ? "how dangerous the place is" : undefined;
}

export const odds = operation({
  who: "member",
  route: "POST /odds",
  summary: "Get the odds of an action",
  answer: "The chances under the campaign's rules, with nothing rolled.",
  input: actionRequest,
  example,
  reads: true,
  run(call, input) {
    const prepared = prepare(call, call.member, termsOf(call, input));
    const { input: activityInput, plan } = prepared;
    const secret = !call.seesSecrets && secretInOdds(prepared);
    if (secret) throw forbidden("secret", `These odds would give away ${secret}. Only the GM gets them, in private.`);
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
    return writeEntry(call, {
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
