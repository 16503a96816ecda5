import { freshSeed } from "../../engine/dice/sources.ts";
import { findHex } from "../../engine/hex/places.ts";
import { fold, hasNamed, lookUp } from "../../engine/names.ts";
import { orThrow, Refusal, refuse } from "../../engine/refusal.ts";
import type { Activity, Options } from "../../engine/run/activity.ts";
import type { Report } from "../../engine/run/run.ts";
import { play } from "../../engine/run/run.ts";
import { costsOf } from "../../engine/run/turn.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import type { Copper } from "../../engine/sheet/money.ts";
import { pricesOf } from "../../engine/sheet/prices.ts";
import { listed } from "../../engine/words.ts";
import type { Applied } from "../approvals/requests.ts";
import { requestKind } from "../approvals/requests.ts";
import { controls } from "../characters/find.ts";
import { signedBanked } from "../characters/goods.ts";
import { activeCharacters, describeGroup } from "../characters/groups.ts";
import { fitResult, roomForResult } from "../log/entry-size.ts";
import type { EntryDraft } from "../log/write.ts";
import type { Call } from "../operation.ts";
import { placesIn, visibleTo } from "../overview/visible.ts";
import { claimsOfDistance, grantTo, sharedPartyOf, stashHolder } from "../parties/stash.ts";
import { SECRET_REASON } from "../refusals.ts";
import type { CharacterState } from "../state.ts";
import { journeyIdOf, refOf } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { revealTrail } from "../travel/fog.ts";
import { companionsOf, journeyAmong, legsOf } from "../travel/journey.ts";
import { hasShop, townlessPlaceOf } from "../travel/whereabouts.ts";
import { projectChanges, stageAftermath } from "./aftermath.ts";
import { splitOptions } from "./owned-options.ts";
import type { Prepared } from "./prepare.ts";
import { isSecret, prepare } from "./prepare.ts";
import { actionTerms } from "./terms.ts";
import { playInSecret } from "./withheld.ts";
import { amendedLines, requestedLines, waitingSummary, withGoalNamed } from "./wording.ts";

function describeAction(
  store: Store,
  { input: { ruleset, activity }, party, typed }: Prepared,
  note: string | undefined,
  remarks: readonly string[],
  secretOptions: readonly string[],
): EntryDraft {
  const characters = party.map(refOf);
  const split = splitOptions(activity, typed, secretOptions);
  return {
    kind: "action",
    title: activity.title,
    summary: [
      waitingSummary(activity, characters, withGoalNamed(store, activity, split.options)),
      ...remarks.map((remark) => `${remark}.`),
    ].join(" "),
    characters,
    note,
    ruleset: ruleset.id,
    activity: activity.id,
    ...split,
  };
}

/** A character who cannot afford an open activity yet is still shown their share, so this asks the rule directly. */
function copperOwed({ input, plan, payment }: Prepared): readonly Copper[] {
  if (payment) return [];
  const { activity, party, options, house } = input;
  const scene = { actor: party[0] as Character, party, options, house, allowanceLeft: Number.POSITIVE_INFINITY };
  const quoted = plan instanceof Refusal && plan.code === "cannot-afford" ? activity.quote?.(scene) : plan;
  return !quoted || quoted instanceof Refusal ? [] : costsOf(quoted);
}

/** Stages a group's loot into its stash. Returns the summary of the result, with what the campaign has added to it. */
function stashLoot({ store }: Call, { party, loot, banked, payment }: Prepared, { summary, changes }: Report): string {
  const added: string[] = [];
  if (loot.length > 0) {
    const holder = stashHolder(store, sharedPartyOf(store, party)?.id);
    grantTo(store, holder, { sums: [], items: loot });
    added.push(`Into ${holder.name}: ${listed(loot.map(describeItem))}.`);
  }
  if (banked) added.push(`${describeGroup(party)}: ${signedBanked(store, banked)}.`);
  if (added.length > 0 && changes.length === 0) return added.join(" ");
  return [summary, ...added, ...(payment ? [`The coins come from ${payment.stash.name}.`] : [])].join(" ");
}

function roll(call: Call, prepared: Prepared, faces: readonly number[] | undefined, room: number): Required<Applied> {
  const { store } = call;
  const dice = faces ? { faces } : { seed: freshSeed() };
  const { played, withheld } = isSecret(prepared)
    ? playInSecret(store, prepared, dice)
    : { played: orThrow(play(prepared.input, dice)), withheld: undefined };
  const { changes: _, ...report } = played.report;
  const halted = prepared.input.activity.journey && journeyAmong(store, prepared.party);
  const sheets = stageAftermath(call, prepared, played);
  const veiled = played.veiled();
  const entry = fitResult({ ...report, summary: stashLoot(call, prepared, played.report), veiled }, room);
  entry.changes = projectChanges(store, prepared);
  if (withheld) entry.withheld = withheld;
  if (halted) entry.earlierLegs = legsOf(store, halted);
  if (report.rolls.length > 0) entry.dice = faces ? "table" : "server";
  if (veiled || report.rolls.some(({ secret }) => secret)) entry.secret = true;
  else revealTrail(store, { details: report.details, earlierLegs: entry.earlierLegs });
  if (prepared.input.activity.findings) entry.findings = [];
  return { entry, sheets };
}

/** Stages an action that rolls no dice and rests on nothing hidden, so that all that it does can be shown. */
function stageIfCertain(call: Call, prepared: Prepared): void {
  if (prepared.hidden || prepared.input.activity.journey) return;
  const played = play(prepared.input, { faces: [] });
  if (played instanceof Refusal || played.veiled()) return;
  stageAftermath(call, prepared, played);
  stashLoot(call, prepared, played.report);
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** The contacts, items and listed prices that a request's options name. */
function thingsNamed({ store }: Call, { typed, party }: Prepared): unknown[] {
  const names = new Set(textsIn(typed).map(fold));
  const known = [
    ...party.flatMap(({ sheet }) => [...sheet.contacts, ...sheet.items.map(({ quantity: _, ...item }) => item)]),
    ...pricesOf(store.house),
  ];
  return known.filter(({ name }) => names.has(fold(name)));
}

/** The GM can rewrite a custom activity while a request for it waits. */
function customRulesOf({ store }: Call, activity: Activity): readonly string[] {
  return store.ruleset.activities.includes(activity) ? [] : activity.rules;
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

/** Those of the travellers' party who are with them now, and will not be afterwards. */
function leftBehind(call: Call, { input: { activity }, party }: Prepared): CharacterState[] {
  const [leader] = party.toSorted((a, b) => Number(b.where.kind === "journey") - Number(a.where.kind === "journey"));
  if (!activity.journey || !leader) return [];
  const journey = journeyIdOf(leader);
  const others = journey ? activeCharacters(call, { journey }) : companionsOf(call, [leader]);
  return others.filter(({ id }) => !party.some((traveller) => traveller.id === id));
}

/** Names the option that holds a journey's goal, if the GM has typed a place there that players don't know. */
function secretGoalIn({ store }: Call, { journey }: Activity, typedByGm: Options): string[] {
  const goal = journey && lookUp(typedByGm, journey.to);
  if (!journey || typeof goal !== "string") return [];
  const visible = visibleTo({ store, seesSecrets: false });
  const isKnown = hasNamed(visible.towns(), goal) || !(findHex(goal, placesIn(visible), journey.to) instanceof Refusal);
  return isKnown ? [] : [journey.to];
}

export const action = requestKind({
  id: "action",
  terms: actionTerms,
  // Others may have joined an open activity since it was proposed.
  duplicateKey: (terms) => (terms.open ? { ...terms, characters: terms.characters.slice(0, 1) } : terms),
  check(call, by, terms, gmChanges) {
    const prepared = prepare(call, by, terms, gmChanges);
    const { plan, party } = prepared;
    const { activity } = prepared.input;
    // A refusal that rests on the hidden map would give it away, so only the GM gets it, on approving.
    const isUnchecked = plan instanceof Refusal && prepared.hidden && by.role === "player" && !gmChanges;
    // A refusal by the rules is not final while others may still join, or the GM may still change the options.
    const mayChange = !gmChanges && (terms.open || terms.ask) && plan instanceof Refusal && plan.status === 422;
    if (plan instanceof Refusal && prepared.hidden && !isUnchecked && !mayChange && !call.seesSecrets)
      throw SECRET_REASON;
    const { claims = [] } = isUnchecked || mayChange ? {} : orThrow(plan);

    if (isSecret(prepared) && !(plan instanceof Refusal) && plan.project !== undefined && (terms.repeat ?? 1) > 1) {
      const reason = "the number of turns would tell players when the work is finished";
      throw refuse("secret-repeat", `${activity.title} is done one turn at a time, because ${reason}.`, "repeat");
    }
    const owed = copperOwed(prepared);
    const costs = party.map((character, index) => ({ ...refOf(character), cp: owed[index] ?? 0 }));
    const hasStake = (character: CharacterState, index: number): boolean =>
      (activity.who === "party" && !(activity.journey && journeyIdOf(character))) || (owed[index] ?? 0) > 0;
    const staying = leftBehind(call, prepared);
    const leaves = staying.length > 0 ? [`Stays behind: ${describeGroup(staying)}`] : [];
    const secretOptions = secretGoalIn(call, activity, {
      ...(by.role === "gm" && terms.options),
      ...gmChanges?.options,
    });
    const open = (options: Options = {}): Options =>
      Object.fromEntries(Object.entries(options).filter(([key]) => !hasNamed(secretOptions, key)));
    const described = describeAction(call.store, prepared, terms.note, leaves, secretOptions);
    const requested = [
      ...requestedLines(call.store, activity, party, { ...terms, options: open(terms.options) }),
      ...leaves,
    ];
    const isJoined = activity.journey !== undefined && party.some(journeyIdOf) && !party.every(journeyIdOf);
    const amended = amendedLines(activity, terms.options, { options: open(gmChanges?.options) });
    const room = roomForResult([described, requested, amended]);
    const ofPlace = claimsOfPlace(call, prepared);

    return {
      describe: () => described,
      requested,
      claims: [...claims, ...claimsOfPayment(call, prepared), ...(isUnchecked ? [] : ofPlace)],
      gmReasons: [
        ...(terms.ask ? ["the GM was asked"] : []),
        ...(isUnchecked ? [ofPlace[0] ?? "the map"] : []),
        ...(isJoined && by.role === "player" ? ["joining a journey from elsewhere"] : []),
      ],
      consent: party.filter((character, index) => !controls(by, character) && hasStake(character, index)).map(refOf),
      costs,
      open: terms.open,
      tryOut: () => stageIfCertain(call, prepared),
      restsOn: () => [thingsNamed(call, prepared), staying.map(({ id }) => id), ...customRulesOf(call, activity)],
      apply() {
        const { entry, sheets } = roll(call, prepared, gmChanges?.faces ?? terms.faces, room);
        if (amended.length === 0) return { entry, sheets };
        return { entry: { ...entry, amended, summary: `${entry.summary} The GM changed the request.` }, sheets };
      },
    };
  },
});
