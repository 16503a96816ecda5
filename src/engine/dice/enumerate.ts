import { type DiceSource, type RolledDice, type RollOptions, succeeds } from "./dice.ts";
import { type Distribution, distributionOf } from "./distribution.ts";
import type { Formula } from "./formula.ts";

interface Branch {
  readonly natural: number;
  chance: number;
}

interface Fork {
  readonly branches: readonly Branch[];
  taken: number;
}

const MAX_PATHS = 1_000;

/**
 * Dice that take every path in turn: run the rule, read `chance`, and go on while `advance()` allows.
 * A rule always makes the same rolls after the same results, so a path is just the branches taken.
 */
export class EnumeratingSource implements DiceSource {
  /** There are too many paths to try them all, so the results so far must not be used. */
  overwhelmed = false;
  chance = 1;
  private readonly forks: Fork[] = [];
  /** By notation. Many paths make the same roll. */
  private readonly distributions = new Map<string, Distribution>();
  private depth = 0;
  /** How many paths there would be if all forked as this one has. */
  private breadth = 1;

  /** Dice that are `aside` in one turn may matter to the next. */
  constructor(private readonly repeated: boolean) {}

  cast(formula: Formula, _label: string, options: RollOptions): RolledDice {
    const fork = this.forks[this.depth] ?? this.fork(formula, options);
    const branch = fork.branches[fork.taken] as Branch;
    this.depth++;
    this.chance *= branch.chance;
    this.breadth *= fork.branches.length;
    if (this.breadth > MAX_PATHS) throw this.overwhelm();
    return { faces: [], natural: branch.natural };
  }

  advance(): boolean {
    this.chance = this.breadth = 1;
    this.depth = 0;
    for (let fork = this.forks.at(-1); fork; fork = this.forks.at(-1)) {
      if (++fork.taken < fork.branches.length) return true;
      this.forks.pop();
    }
    return false;
  }

  private fork(formula: Formula, options: RollOptions): Fork {
    const distribution = this.distributions.get(formula.notation) ?? distributionOf(formula);
    if (!distribution || options.byFace) throw this.overwhelm();
    this.distributions.set(formula.notation, distribution);
    const groups = new Map<unknown, Branch>();
    for (const [natural, chance] of distribution) {
      const total = natural + (options.modifier ?? 0);
      const kind = options.group
        ? options.group(total, natural)
        : (succeeds(options.passes, options.dc, total, natural) ?? natural);
      const key = options.aside && !this.repeated ? "aside" : kind;
      const branch = groups.get(key);
      if (branch) branch.chance += chance;
      else groups.set(key, { natural, chance });
    }
    const fork = { branches: [...groups.values()], taken: 0 };
    this.forks.push(fork);
    return fork;
  }

  private overwhelm(): Error {
    this.overwhelmed = true;
    return new RangeError("Too many paths for exact odds.");
  }
}
