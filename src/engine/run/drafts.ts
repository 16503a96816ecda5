import type { Refusal } from "../refusal.ts";
import type { Rules } from "../sheet/amounts.ts";
import { apply } from "../sheet/apply.ts";
import type { Character } from "../sheet/character.ts";
import { type Difference, differenceBetween } from "../sheet/difference.ts";
import type { Effect } from "../sheet/effects.ts";
import { asSupply } from "../sheet/goods.ts";
import { overflow } from "../sheet/overflow.ts";
import { pricesOf } from "../sheet/prices.ts";
import { type UsedFields, watched } from "./watching.ts";

/** Copies of the sheets for one turn, and what has been done to them so far. */
export class Drafts {
  readonly sheets: readonly Character[];
  /** The same sheets, as the rule sees them. */
  readonly party: readonly Character[];
  readonly effects: Effect[] = [];
  /** A sentence for each effect that did not fit on its sheet. */
  readonly overflows: string[] = [];

  constructor(
    private readonly rules: Rules,
    party: readonly Character[],
    private readonly used?: UsedFields,
  ) {
    this.sheets = party.map((sheet) => ({ ...sheet }));
    this.party = used
      ? this.sheets.map((sheet, index) => watched(sheet, used.sheets[index] as Set<string>))
      : this.sheets;
  }

  /** Applies effects in order. One that does not fit is refused, unless dice have been rolled. */
  applyAll(effects: readonly Effect[], { rolled }: { readonly rolled: boolean }): Refusal | undefined {
    const { ruleset, house } = this.rules;
    for (const given of effects) {
      const index = this.party.indexOf(given.who);
      const sheet = this.sheets[index] as Character;
      const effect = asSupply(given, sheet, this.rules);
      const refusal = apply(effect, sheet, ruleset, pricesOf(house));
      if (refusal && !rolled) return refusal;
      if (refusal) this.overflows.push(overflow(effect, sheet, ruleset));
      // Gaining an item that fits gives the same result whatever else is carried, which keeps packs out of links.
      if (refusal || effect.kind !== "item") this.used?.sheets[index]?.add(effect.field);
      this.effects.push(effect);

      const sequel = ruleset.follow?.(effect);
      const sequelRefusal = sequel && this.applyAll([sequel], { rolled });
      if (sequelRefusal) return sequelRefusal;
    }
    return undefined;
  }

  /**
   * Works out what secret effects would do, without doing it. Only projects change, because the next turn has to go on
   * from where this one got to.
   */
  withhold(effects: readonly Effect[]): { sheets: Character[]; withheld: Difference[] } {
    const before = this.sheets.map((sheet) => ({ ...sheet }));
    const told = this.overflows.length;
    this.applyAll(effects, { rolled: true });
    this.overflows.length = told;
    const pairs = this.sheets.map((after, index) => {
      const open = { ...(before[index] as Character), projects: after.projects };
      return { open, difference: differenceBetween(this.rules, open, after) };
    });
    return { sheets: pairs.map(({ open }) => open), withheld: pairs.map(({ difference }) => difference) };
  }
}
