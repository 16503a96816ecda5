import { withoutUndefined } from "../../engine/records.ts";
import type { Plan, Resolution, Scene } from "../../engine/run/activity.ts";
import type { Item } from "../../engine/sheet/character.ts";
import { drop, type Effect, gainItem, put } from "../../engine/sheet/effects.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { type Copper, formatMoney, split } from "../../engine/sheet/money.ts";
import { counted, namesOf, verbFor } from "../../engine/words.ts";
import { type House, MAX_DAYS } from "./kit.ts";
import { type FifthEdition, KINDS, type Work } from "./sheet.ts";

type WorkScene = Scene<FifthEdition, { readonly days?: number }, House>;

/** The days that one request puts into a project, and where they leave it. */
export interface Shift extends Plan {
  readonly project: string;
  readonly spends: number;
  /** The project, with the progress of these days added. */
  readonly work: Work;
  readonly finished: boolean;
  /** How many more days it would take at the same pace. */
  readonly daysLeft: number;
}

/** Works at `pace` a day until the work is done, or the days asked for or allowed run out. */
export function shiftOn({ options, allowanceLeft }: WorkScene, work: Work, pace = 1): Shift {
  // Progress is in hundredths, as gp are, so it is divided as whole numbers.
  const needed = Math.max(1, Math.ceil(Math.round((work.goal - work.progress) * 100) / (pace * 100)));
  const spends = Math.min(needed, options.days ?? Math.max(1, Math.min(allowanceLeft, MAX_DAYS)));
  const progress = Math.min(work.goal, Math.round((work.progress + spends * pace) * 100) / 100);
  return {
    project: work.name,
    spends,
    work: { ...work, progress },
    finished: spends === needed,
    daysLeft: needed - spends,
  };
}

/** The first worker keeps the item, and so pays for its materials unless the house rule shares them. */
export function materialCosts({ party, house }: WorkScene, materials: Copper): Copper[] {
  return house.sharedMaterials ? split(materials, party.length) : [materials];
}

/** The rules allow one assistant, and leave more to the GM. */
export function extraAssistants({ party }: WorkScene): string[] {
  return party.length > 2 ? [`${party.length - 1} assistants`] : [];
}

/** The character who holds the project and, if others help, everyone who works on it. */
interface Workers {
  readonly actor: FifthEdition;
  readonly party?: readonly FifthEdition[];
}

/** What finishing gives, and the words for the work. */
interface Completion {
  readonly effects: readonly Effect[];
  /** The words that follow "spends 3 days and", such as "learns Elvish". */
  readonly result: string;
  /** What was paid for at the start of this shift, such as "Materials", and how much. */
  readonly paid?: readonly [what: string, cost: Copper];
}

/** Records a shift on the first worker's sheet. */
export function resolveShift(
  { actor: owner, party: workers = [owner] }: Workers,
  shift: Shift,
  completion: Completion,
): Resolution {
  const { work, finished, spends, daysLeft } = shift;
  const { effects, result, paid: [what, cost] = ["", 0] } = completion;
  return {
    outcome: finished ? "finished" : "progress",
    finished,
    effects: finished ? [drop(owner, "projects", work.name), ...effects] : [put(owner, "projects", work)],
    tell() {
      const spent = `${namesOf(workers)} ${verbFor(workers, "spend")} ${counted(spends, "day")}`;
      const state = finished ? `and ${result}` : `on ${work.name}, with ${counted(daysLeft, "day")} to go`;
      return {
        summary: `${spent} ${state}.${cost > 0 ? ` ${what} cost ${formatMoney(cost)}.` : ""}`,
        details: { progress: work.progress, goal: work.goal, daysLeft },
      };
    },
  };
}

export function productOf({ name, quantity = 1, cost, kind, level }: Work): Item {
  return withoutUndefined({ name, quantity, cost, kind: KINDS.find((itemKind) => itemKind === kind), level });
}

/** Records a shift of work on an item, which goes to the first worker when it is finished. */
export function resolveMaking(workers: Workers, shift: Shift & { readonly materials?: Copper }): Resolution {
  const made = productOf(shift.work);
  return resolveShift(workers, shift, {
    effects: [gainItem(workers.actor, made)],
    result: `${(workers.party?.length ?? 1) === 1 ? "finishes" : "finish"} ${describeItem(made)}`,
    paid: ["Materials", shift.materials ?? 0],
  });
}
