// What a waiting request shows. It is found by staging the request and then taking that back.
import { isRecord } from "../../engine/records.ts";
import type { Rules } from "../../engine/sheet/amounts.ts";
import type { Change } from "../../engine/sheet/changes.ts";
import { entriesChanged, itemsMoved, type Step } from "../../engine/sheet/difference.ts";
import type { Cost } from "../contract.ts";
import { hashOf } from "../keys.ts";
import { changesIn, type EntryDifference, type RowDifference, stagedDifference } from "../log/difference.ts";
import { type EntryDraft, showsInFull } from "../log/write.ts";
import type { Call } from "../operation.ts";
import { characterKey } from "../state.ts";
import type { CheckedRequest } from "./requests.ts";

export interface RequestPreview {
  readonly entry: EntryDraft & { changes: Change[] };
  readonly costs?: Cost[];
  /** It is the same for as long as the request would do the same thing. */
  readonly digest: string;
}

/** What a step does, without the values that it starts from, so that spending 1 gp doesn't spoil a request for 10. */
function effectOfStep({ ruleset }: Rules, step: Step): unknown {
  switch (step.kind) {
    case "amount":
      return [step.key, step.to - step.from];
    case "items":
      return itemsMoved(step.edits, ruleset.defaultItemKind);
    case "list":
      return [step.field, entriesChanged(step.edits).map(({ from, to }) => [from?.value, to?.value])];
    case "field":
      return step;
  }
}

function effectOfRow(rules: Rules, { key, sheet = [], fields = [], used, banked }: RowDifference): unknown[] {
  const allowance = (used?.allowance ?? 0) + (banked ? banked.from - banked.to : 0);
  const effects = [
    ...sheet.map((step) => effectOfStep(rules, step)),
    ...fields.filter(({ path }) => path[0] !== "schedule").map(({ path, to }) => [path, to]),
    ...(allowance === 0 ? [] : [allowance]),
  ];
  return effects.length > 0 ? [[key, effects]] : [];
}

/** An import can change the order of a record's keys. */
function withSortedKeys(_key: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

function coinsLost(difference: EntryDifference, id: string): number {
  const steps = difference.find(({ key }) => key === characterKey(id))?.sheet ?? [];
  const coins = steps.find((step) => step.kind === "amount" && step.key === "coins");
  return coins?.kind === "amount" ? coins.from - coins.to : 0;
}

export function previewRequest(call: Call, checked: CheckedRequest): RequestPreview {
  const { store } = call;
  const described = checked.describe();
  return store.tentatively(() => {
    (checked.tryOut ?? checked.apply)();
    const difference = stagedDifference(call);
    const changes = [...changesIn(store, difference, showsInFull(described.kind)), ...(described.changes ?? [])];
    const costs = checked.costs?.map((cost) => ({ ...cost, cp: Math.max(cost.cp, coinsLost(difference, cost.id)) }));
    const effects = [
      difference.flatMap((row) => effectOfRow(store, row)),
      described.characters?.map(({ id }) => id),
      costs?.map(({ cp }) => cp),
      checked.restsOn?.(),
    ];
    return { entry: { ...described, changes }, costs, digest: hashOf(JSON.stringify(effects, withSortedKeys)) };
  });
}
