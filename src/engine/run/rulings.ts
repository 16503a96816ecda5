import type * as z from "zod";

/** † is a ruling of ours; ‡ comes from public implementations, unchecked against the book. "" is the GM's own material. */
export type Mark = "†" | "‡" | "";

/** A default that `houseRules` can change. */
export interface Ruling<T = unknown> {
  readonly mark: Mark;
  readonly title: string;
  readonly schema: z.ZodType<T>;
  readonly default: T;
}

export type Rulings = Readonly<Record<string, Ruling>>;
export type ValuesOf<R extends Rulings> = { readonly [K in keyof R]: R[K]["default"] };

/** `schema` must give back valid input (so `price`, not `money`): links and campaigns store its output. */
export function ruling<T extends z.ZodType>(
  mark: Mark,
  title: string,
  schema: T,
  defaultValue: z.output<T>,
): Ruling<z.output<T>> {
  return { mark, title, schema: schema as z.ZodType<z.output<T>>, default: defaultValue };
}
