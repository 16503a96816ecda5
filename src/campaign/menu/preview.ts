import { read } from "../../engine/input/input.ts";
import { orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import type { Time } from "../../engine/run/activity.ts";
import type { Allowance } from "../../engine/run/allowance.ts";
import type { Odds } from "../../engine/run/odds.ts";
import { play, type Report } from "../../engine/run/run.ts";
import { formatMoney } from "../../engine/sheet/money.ts";
import { counted, listed, namesOf } from "../../engine/words.ts";
import { act, actionRequest, odds as getOdds } from "../actions/operations.ts";
import { prepare } from "../actions/prepare.ts";
import { sayHiddenGoal } from "../actions/wording.ts";
import { describeCost } from "../approvals/costs.ts";
import { sayWhatLapses } from "../approvals/lapse.ts";
import type { Waiting } from "../contract/entries.ts";
import { hashOf } from "../keys.ts";
import type { EntryDraft } from "../log/write.ts";
import type { Call, Operation } from "../operation.ts";
import type { Preview, Wait } from "./contract.ts";

const MAX_CHANGES = 8;

/** It is thrown to stop an operation just before it writes its entry. */
class Stopped {
  constructor(
    readonly entry: EntryDraft,
    readonly losses: readonly string[] = [],
  ) {}
}

/** The entry that a request would write, and what it would make lapse. Throws its refusal, if it has one. */
function rehearse(call: Call, operation: Operation, input: unknown): Stopped {
  const stop = (entry: EntryDraft): never => {
    throw new Stopped(entry, sayWhatLapses(call, entry.characters));
  };
  try {
    call.store.tentatively(() => call.perform(operation, input, stop));
    return new Stopped({ kind: "settings", title: "Go ahead", summary: `${operation.summary}.` });
  } catch (thrown) {
    if (thrown instanceof Stopped) return thrown;
    throw thrown;
  }
}

export function waitOf({ gm, consent, open, players = [] }: Waiting): Wait {
  const whom = [
    open && "others to join",
    consent.length > 0 && `${players.length > 0 ? namesOf(players) : "the GM"} to agree`,
    gm.length > 0 && `the GM (${listed(gm)})`,
  ];
  return { gm, consent, text: `This waits for ${listed(whom.filter((who) => who !== false))}.` };
}

/** "1 activity and 7 days". The days of an activity that rolls for them are its average. */
function describeTime({ unit, unitSingular }: Allowance, time: Time, odds: Odds): string | undefined {
  const varies = (odds.distributions.days?.length ?? 0) > 1;
  const spans = Object.entries(time).flatMap(([key, amount]) => {
    if (key === "days" && varies) return `about ${counted(Math.round(odds.expected.days ?? 0), "day")}`;
    return amount ? counted(amount, key === unit ? unitSingular : key.slice(0, -1), key) : [];
  });
  return listed(spans) || undefined;
}

interface Forecast extends Pick<Preview, "cost" | "time" | "odds"> {
  readonly rolls: boolean;
  /** The result, if no die has a say in it. */
  readonly report?: Report;
}

/** What an action costs and takes. A reader who may not have its odds learns only what it costs. */
function forecast(call: Call, input: unknown, { characters = [] }: EntryDraft): Forecast {
  const request = orThrow(read(actionRequest, input));
  const terms = { ...request, characters: characters.map(({ id }) => id), leave: undefined };
  const prepared = orRefusal(() => prepare(call, call.member, terms));
  const odds = orRefusal(() => call.perform(getOdds, input));
  if (prepared instanceof Refusal || prepared.plan instanceof Refusal) return { rolls: true };
  if (odds instanceof Refusal) {
    return { rolls: true, cost: [prepared.plan.cost ?? 0].flat().reduce((sum, share) => sum + share, 0) };
  }
  const { report } = orThrow(play(prepared.input, { seed: "preview" }));
  const rolls = Boolean(odds.dice?.length);
  const time = describeTime(call.store.ruleset.allowance, report.time, odds);
  if (rolls) return { rolls, time, cost: odds.cost, odds };
  // A purchase is not paid before the rule runs, so the odds don't count it as a cost.
  return { rolls, time, cost: Math.max(odds.cost, -odds.expected.cp), report };
}

/** The entry of a plain roll already holds a result, which is thrown away. */
function describeRoll({ rolls = [], secret }: EntryDraft, roller: string): string {
  return `${roller} rolls ${listed([...new Set(rolls.map(({ notation }) => notation))])}${secret ? " in secret" : ""}.`;
}

/** What a request would do, with nothing rolled or changed. Throws its refusal, if it has one. */
export function previewOf(call: Call, operation: Operation, input: unknown, title?: string): Preview {
  const { entry, losses } = rehearse(call, operation, input);
  const waits = entry.waiting && waitOf(entry.waiting);
  const isRoll = entry.kind === "roll";
  const { rolls, report, cost, time, odds }: Forecast =
    operation === act ? forecast(call, input, entry) : { rolls: isRoll };
  const isHidden = entry.secret && !call.seesSecrets && !isRoll;
  const { summary, changes = [] } = isHidden ? { summary: `${entry.title}.` } : entry;
  const shares = entry.waiting?.costs?.filter(({ cp }) => cp > 0) ?? [];
  const opening = isRoll ? describeRoll(entry, call.member.name) : (report?.summary ?? summary);
  const terms = [
    call.seesSecrets && sayHiddenGoal(call.store, entry),
    ...losses,
    cost && !report && `It costs ${formatMoney(cost)}.`,
    shares.length > 1 && `${listed(shares.map(describeCost))}.`,
    time && `It takes ${time}.`,
    ...(entry.amended ?? []),
    waits?.text,
  ].filter((line) => typeof line === "string");
  const shown = changes.length > MAX_CHANGES ? [] : changes.map(({ by, text }) => `${by}: ${text}`);
  const isNewRequest = waits && entry.id === call.store.entries.head + 1;
  const verb = rolls ? "Roll" : (title ?? entry.title);
  return {
    button: isNewRequest ? "Send the request" : `${verb}${cost && !waits ? ` for ${formatMoney(cost)}` : ""}`,
    lines: [opening, ...shown, ...terms],
    cost: cost || undefined,
    time,
    odds,
    waits,
    // The changes are left out, because they show balances, which other play may move meanwhile.
    seal: hashOf(JSON.stringify([input, opening, cost, terms])).slice(0, 12),
  };
}
