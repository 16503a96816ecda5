import { Refusal } from "../../engine/refusal.ts";
import { costsOf, sceneOf } from "../../engine/run/quote.ts";
import type { Copper } from "../../engine/sheet/money.ts";
import type { CheckedRequest } from "../approvals/requests.ts";
import { controls } from "../characters/find.ts";
import type { Member } from "../contract.ts";
import type { Call } from "../operation.ts";
import { claimsOfDistance } from "../parties/stash.ts";
import { SECRET_REASON } from "../refusals.ts";
import { type CharacterState, journeyIdOf, refOf } from "../state.ts";
import { hasShop, townlessPlaceOf } from "../travel/whereabouts.ts";
import type { Prepared } from "./prepare.ts";
import type { ActionTerms, GmChanges } from "./terms.ts";

/** A character who cannot afford an open activity yet is still shown their share, so this asks the rule directly. */
function copperOwed({ input, plan, payment }: Prepared): readonly Copper[] {
  if (payment) return [];
  const isShort = plan instanceof Refusal && plan.code === "cannot-afford";
  const quoted = isShort ? input.activity.quote?.(sceneOf({ ...input, allowances: undefined })) : plan;
  return !quoted || quoted instanceof Refusal ? [] : costsOf(quoted);
}

/** Why a player's request waits whatever its options are, because it lets time pass or is made where there is no shop. */
function claimsOfPlace({ store }: Call, { input: { activity }, party }: Prepared): string[] {
  const [actor] = party;
  if (activity.shop && actor && !hasShop(store, actor)) {
    const place = townlessPlaceOf(store, actor);
    return [
      place ? `trade at ${place}, which has no shop until the GM makes it a town` : "trade where there is no shop",
    ];
  }
  const inDowntime = party.every(
    (character) =>
      character.where.kind !== "journey" && (character.schedule.downtime?.open || store.state.get("policy").accrual),
  );
  if (activity.asksGm === undefined || (activity.asksGm === "outside-downtime" && inDowntime)) return [];
  return [activity.journey ? "a journey" : "time that passes"];
}

function claimsOfPayment(call: Call, { payment, party: [actor] }: Prepared): string[] {
  return payment && actor ? ["paying from the stash", ...claimsOfDistance(call, actor, payment.party)] : [];
}

/** Why an action waits for the GM. It throws the rule's refusal, unless that has to wait for the GM too. */
export function reasonsToWait(
  call: Call,
  by: Member,
  prepared: Prepared,
  terms: ActionTerms,
  gmChanges: GmChanges | undefined,
): Pick<CheckedRequest, "claims" | "gmReasons"> {
  const { plan, party, hidden, input } = prepared;
  const isRefused = plan instanceof Refusal;
  // A refusal that rests on the hidden map would give it away, so only the GM gets it, on approving.
  const isUnchecked = isRefused && hidden && by.role === "player" && !gmChanges;
  // A refusal by the rules is not final while others may still join, or the GM may still change the options.
  const mayChange = isRefused && plan.status === 422 && !gmChanges && (terms.open || terms.ask);
  if (isRefused && !isUnchecked && !mayChange) throw hidden && !call.seesSecrets ? SECRET_REASON : plan;

  const ofRule = isRefused ? [] : (plan.claims ?? []);
  const ofPlace = claimsOfPlace(call, prepared);
  const joinsJourney = input.activity.journey && party.some(journeyIdOf) && !party.every(journeyIdOf);
  return {
    claims: [...ofRule, ...claimsOfPayment(call, prepared), ...(isUnchecked ? [] : ofPlace)],
    gmReasons: [
      ...(terms.ask ? ["the GM was asked"] : []),
      ...(isUnchecked ? [ofPlace[0] ?? "the map"] : []),
      ...(joinsJourney && by.role === "player" ? ["joining a journey from elsewhere"] : []),
    ],
  };
}

/** What each character pays, and those of other members whose time or coins are at stake. */
export function stakesOf(by: Member, prepared: Prepared): Pick<CheckedRequest, "consent" | "costs"> {
  const { party, input } = prepared;
  const owed = copperOwed(prepared);
  const spendsTime = (character: CharacterState): boolean =>
    input.activity.who === "party" && !(input.activity.journey && journeyIdOf(character));
  const atStake = party.filter((character, index) => spendsTime(character) || (owed[index] ?? 0) > 0);
  return {
    consent: atStake.filter((character) => !controls(by, character)).map(refOf),
    costs: party.map((character, index) => ({ ...refOf(character), cp: owed[index] ?? 0 })),
  };
}
