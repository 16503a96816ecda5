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
import { describeCost } from "../approvals/costs.ts";
import { hashOf } from "../keys.ts";
import type { EntryDraft } from "../log/ledger.ts";
import type { Call, Operation } from "../operation.ts";
import type { Preview, Wait } from "./contract.ts";
import { rehearse } from "./rehearsal.ts";

const MAX_CHANGES = 8;

export function waitOf({ status, waiting }: EntryDraft): Wait | undefined {
  if (status !== "pending" || !waiting) return undefined;
  const { gm, consent, open } = waiting;
  const whom = [
    open && "others to join",
    consent.length > 0 && `the ${consent.length > 1 ? "players" : "player"} of ${namesOf(consent)}`,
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
  return rolls ? { rolls, time, cost: odds.cost, odds } : { rolls, time, cost: odds.cost, report };
}

/** What a request would do, with nothing rolled or changed. Throws its refusal, if it has one. */
export function previewOf(call: Call, operation: Operation, input: unknown, title?: string): Preview {
  const entry = orThrow(rehearse(call, operation, input));
  const waits = waitOf(entry);
  const isAction = operation === act;
  const { rolls, report, cost, time, odds }: Forecast = isAction
    ? forecast(call, input, entry)
    : { rolls: entry.kind === "roll" };
  const mayRoll = entry.kind === "action" || entry.kind === "roll";
  const isHidden = entry.secret && !call.seesSecrets;
  const { summary, changes = [] } =
    report ??
    (mayRoll || isHidden
      ? { summary: `${namesOf(entry.characters ?? []) || call.member.name}: ${entry.title}.` }
      : entry);
  const shares = entry.waiting?.costs?.filter(({ cp }) => cp > 0) ?? [];
  const price = [
    cost && `It costs ${formatMoney(cost)}.`,
    shares.length > 1 && `${listed(shares.map(describeCost))}.`,
    time && `It takes ${time}.`,
    waits?.text,
  ].filter((line) => typeof line === "string");
  const shown = changes.length > MAX_CHANGES ? [] : changes.map(({ by, text }) => `${by}: ${text}`);
  const verb = waits ? "Ask" : rolls ? "Roll" : (title ?? entry.title);
  return {
    button: cost ? `${verb} for ${formatMoney(cost)}` : verb,
    lines: [summary, ...shown, ...price],
    cost: cost || undefined,
    time,
    odds,
    waits,
    // The changes are left out, because they show balances, which other play may move meanwhile.
    seal: hashOf(JSON.stringify([input, summary, price])).slice(0, 12),
  };
}
