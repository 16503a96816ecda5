import { findHex } from "../../engine/hex/places.ts";
import { fold, hasNamed, lookUp } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Activity, Options } from "../../engine/run/activity.ts";
import { pricesOf } from "../../engine/sheet/prices.ts";
import { requestKind } from "../approvals/requests.ts";
import { activeCharacters, describeGroup } from "../characters/groups.ts";
import { roomForResult } from "../log/entry-size.ts";
import type { EntryDraft } from "../log/write.ts";
import type { Call } from "../operation.ts";
import { placesIn, visibleTo } from "../overview/visible.ts";
import { type CharacterState, journeyIdOf, refOf } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { companionsOf } from "../travel/journey.ts";
import { splitOptions } from "./gm-options.ts";
import { isSecret, type Prepared, prepare } from "./prepare.ts";
import { rollAction, stageIfCertain } from "./roll.ts";
import { actionTerms } from "./terms.ts";
import { reasonsToWait, stakesOf } from "./waiting.ts";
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

function checkSecretRepeat(prepared: Prepared): void {
  const { plan, input } = prepared;
  if (!isSecret(prepared) || plan instanceof Refusal || plan.project === undefined || (input.repeat ?? 1) === 1) return;
  const reason = "the number of turns would tell players when the work is finished";
  throw refuse("secret-repeat", `${input.activity.title} is done one turn at a time, because ${reason}.`, "repeat");
}

export const action = requestKind({
  id: "action",
  terms: actionTerms,
  // Others may have joined an open activity since it was proposed.
  duplicateKey: (terms) => (terms.open ? { ...terms, characters: terms.characters.slice(0, 1) } : terms),
  check(call, by, terms, gmChanges) {
    const prepared = prepare(call, by, terms, gmChanges);
    const { party } = prepared;
    const { activity } = prepared.input;
    const reasons = reasonsToWait(call, by, prepared, terms, gmChanges);
    checkSecretRepeat(prepared);

    const staying = leftBehind(call, prepared);
    const remarks = staying.length > 0 ? [`Stays behind: ${describeGroup(staying)}`] : [];
    const typedByGm = { ...(by.role === "gm" && terms.options), ...gmChanges?.options };
    const secretOptions = secretGoalIn(call, activity, typedByGm);
    const withoutSecrets = (options: Options = {}): Options =>
      Object.fromEntries(Object.entries(options).filter(([key]) => !hasNamed(secretOptions, key)));
    const described = describeAction(call.store, prepared, terms.note, remarks, secretOptions);
    const openTerms = { ...terms, options: withoutSecrets(terms.options) };
    const requested = [...requestedLines(call.store, activity, party, openTerms), ...remarks];
    const amended = amendedLines(activity, terms.options, { options: withoutSecrets(gmChanges?.options) });
    const room = roomForResult([described, requested, amended]);

    return {
      ...reasons,
      ...stakesOf(by, prepared),
      describe: () => described,
      requested,
      open: terms.open,
      tryOut: () => stageIfCertain(call, prepared),
      restsOn: () => [thingsNamed(call, prepared), staying.map(({ id }) => id), ...customRulesOf(call, activity)],
      apply() {
        const { entry, sheets } = rollAction(call, prepared, gmChanges?.faces ?? terms.faces, room);
        if (amended.length === 0) return { entry, sheets };
        return { entry: { ...entry, amended, summary: `${entry.summary} The GM changed the request.` }, sheets };
      },
    };
  },
});
