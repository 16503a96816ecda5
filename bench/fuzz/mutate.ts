import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

const PIECES = [
  ...`"',;|\t\n\r :=.-+*/\\()[]{}<>%&#@!?_~xdk0129\0\ufeff\u00a0\u200b\u2028\u202e\u0301\ufffd–—’“”…×İßﬁ٣🎲`,
  "\ud83c",
  "\r\n",
  "\n\n",
  ..."__proto__ constructor toString null true NaN Infinity 1e309 -0 00 0.5 1,200 1.200 999999999 9007199254740993".split(
    " ",
  ),
  ..."gp sp cp xp kh kl d% 1d6 3-5 14+ 96-00 5-Mar ``` <b> =1+1 @everyone repeat= seed= faces= odds help".split(" "),
];

const VALUES: readonly unknown[] = [
  ...[null, true, false, 0, 1, -1, 2, 0.5, 100, 101, 1e9, 1e9 + 1, -1e9, 2 ** 53, 1e308],
  ...["", " ", "0", "3", "-1", "yes", "1d6", "5 gp", "__proto__", "constructor", "\ud83c", "x".repeat(121)],
  ...[[], [[]], [null], [{}], [0], [""], {}, { name: "" }, { name: "Ann" }, { toString: 0 }, { length: 1e9 }],
  JSON.parse('{ "__proto__": { "name": "Ann" } }'),
];

type Holder = Record<string, unknown>;
const isHolder = (value: unknown): value is Holder => typeof value === "object" && value !== null;

/** Makes small seeded changes to valid input. */
export class Mutator {
  private readonly generator;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    this.generator.jump();
  }

  below(end: number): number {
    return end <= 1 ? 0 : uniformInt(this.generator, 0, end - 1);
  }

  pick<T>(list: readonly T[]): T {
    return list[this.below(list.length)] as T;
  }

  /** One to four edits, some of which splice in part of one of `others`. */
  text(sample: string, others: readonly string[] = [sample]): string {
    let text = sample;
    for (let edits = 1 + this.below(4); edits > 0; edits--) {
      const from = this.below(text.length + 1);
      const to = from + this.below(this.pick([2, 4, 20]));
      text = text.slice(0, from) + this.instead(text.slice(from, to), others) + text.slice(to);
    }
    return text.slice(0, 20_000);
  }

  private instead(cut: string, others: readonly string[]): string {
    switch (this.below(7)) {
      case 0:
        return "";
      case 1:
        return cut.toUpperCase();
      case 2:
        // Long runs are what make a pattern backtrack.
        return cut.repeat(this.below(40) === 0 ? 500 : 2 + this.below(3));
      case 3: {
        const other = this.pick(others);
        const from = this.below(other.length);
        return other.slice(from, from + this.below(40));
      }
      case 4:
        return cut + this.pick(PIECES);
      case 5:
        return cut + this.below(30);
      default:
        return this.pick(PIECES);
    }
  }

  /** JSON with up to `most` of its values or keys changed, still well formed. */
  json(sample: string, most = 3): string {
    const root: unknown = JSON.parse(sample);
    const places: [Holder, string][] = [];
    const visit = (holder: unknown): void => {
      if (!isHolder(holder)) return;
      for (const key of Object.keys(holder)) {
        places.push([holder, key]);
        visit(holder[key]);
      }
    };
    visit(root);
    if (places.length === 0) return JSON.stringify(this.pick(VALUES));
    for (let edits = 1 + this.below(most); edits > 0; edits--) this.edit(this.pick(places), this.pick(places));
    return JSON.stringify(root);
  }

  private edit([holder, key]: [Holder, string], [elsewhere, otherKey]: [Holder, string]): void {
    const value = holder[key];
    const copy = (of: unknown): unknown => JSON.parse(JSON.stringify(of ?? null));
    const list = Array.isArray(holder) ? holder : undefined;
    switch (this.below(7)) {
      case 0:
        if (list) list.splice(Number(key), 1);
        else delete holder[key];
        break;
      case 1:
        if (list) list.push(copy(value));
        else {
          delete holder[key];
          holder[this.pick([key.toUpperCase(), otherKey, this.text(key)])] = value;
        }
        break;
      case 2:
        holder[key] = copy(elsewhere[otherKey]);
        break;
      case 3:
      case 4:
        if (typeof value === "string") holder[key] = this.text(value);
        else if (typeof value === "number")
          holder[key] = this.pick([`${value}`, -value, value + 1, value - 1, value * 1000]);
        else holder[key] = [value];
        break;
      default:
        holder[key] = copy(this.pick(VALUES));
    }
  }
}
